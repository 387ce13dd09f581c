using System.Diagnostics;
using Microsoft.CodeAnalysis;

namespace Headroom.Speed;

/// <summary>How the time of analysis and of Fix All grows with ten times the files, and with ten times the findings in one file or method.</summary>
internal static class Scaling
{
    private const double Limit = 12;

    public static async Task MeasureAsync(Targets targets)
    {
        string[] rules = [.. DenseCode.Rules];
        await CompareAsync("the files", rules, 2, copies => [.. DenseCode.Blocks(rules, copies)], targets);
        await CompareAsync("the findings in one file", rules, 2, copies => [string.Concat(DenseCode.Blocks(rules, copies))], targets);
        await CompareAsync("the guards in one method", ["HR1001"], 200, count => [Method(count, i => $"if (d.ContainsKey({i})) sum += d[{i}];")], targets);
        await CompareAsync("the loops in one method", ["HR4005"], 100, count => [Method(count, i => $"for (int i = 0; i < a.Length; i++) a[i] = {i};")], targets);
    }

    private static string Method(int count, Func<int, string> statement) =>
        $"public static class C\n{{\n    public static int F(Dictionary<int, int> d, int[] a)\n    {{\n        int sum = 0;\n"
        + string.Concat(Enumerable.Range(0, count).Select(i => $"        {statement(i)}\n")) + "        return sum;\n    }\n}\n";

    private static async Task CompareAsync(string what, string[] rules, int size, Func<int, string[]> write, Targets targets)
    {
        Solution Load(int count) => Workspaces.Load(new("") { IsWholeFile = true, OtherFiles = [.. DenseCode.Support, .. write(count)] });
        async Task<(double Analysis, double Fixing)> TimeAsync(int count)
        {
            // One small input is done between two collections, and so would not pay for its garbage. Ten in a row do.
            var solutions = Enumerable.Range(0, 10 * size / count).Select(_ => Load(count)).ToList();
            var findings = new List<List<Diagnostic>>();
            GC.Collect();
            var clock = Stopwatch.StartNew();
            foreach (var solution in solutions)
            {
                findings.Add(await Product.AnalyzeAsync(solution));
            }

            double analysis = clock.Elapsed.TotalSeconds / solutions.Count;
            clock.Restart();
            foreach (var (solution, found) in solutions.Zip(findings))
            {
                foreach (string rule in rules)
                {
                    await Product.FixAllAsync(solution, rule, found);
                }
            }

            return (analysis, clock.Elapsed.TotalSeconds / solutions.Count);
        }

        await TimeAsync(size);
        var runs = new List<((double Analysis, double Fixing) Small, (double Analysis, double Fixing) Large)>();
        for (int run = 0; run < 3; run++)
        {
            runs.Add((await TimeAsync(size), await TimeAsync(10 * size)));
        }

        targets.AtMost(Limit, runs.Min(run => run.Large.Analysis) / runs.Min(run => run.Small.Analysis), $"analysis, ten times {what} ({runs.Min(run => run.Large.Analysis):F2} s)");
        targets.AtMost(Limit, runs.Min(run => run.Large.Fixing) / runs.Min(run => run.Small.Fixing), $"Fix All, ten times {what} ({runs.Min(run => run.Large.Fixing):F2} s)");
    }
}
