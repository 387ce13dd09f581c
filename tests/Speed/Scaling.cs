using System.Diagnostics;
using Microsoft.CodeAnalysis;

namespace Headroom.Speed;

/// <summary>
/// How the time of analysis and of Fix All grows with ten times the files, and with ten times the findings in one file
/// or method.
/// </summary>
internal static class Scaling
{
    private const int Growth = 10;
    private const double Limit = 12;
    private const int Runs = 3;

    /// <param name="word">Keeps to the scenarios that have it in their name.</param>
    public static async Task MeasureAsync(string word, Targets targets)
    {
        string[] rules = [.. DenseCode.Rules];
        Scenario[] scenarios =
        [
            new("the files", rules, 2, copies => [.. DenseCode.Blocks(rules, copies)]),
            new("the findings in one file", rules, 2, copies => [.. rules.Select(rule => FileOf(rule, copies))]),
            new("the guards in one method", ["HR1001"], 200, count => [Method(count, Guard)]),
            new("the loops in one method", ["HR4005"], 100, count => [Method(count, Fill)]),
        ];
        foreach (var scenario in scenarios.Where(scenario => scenario.What.Contains(word)))
        {
            await CompareAsync(scenario, targets);
        }
    }

    /// <summary>Each rule has its own, since Fix All compiles a changed file again for each rule.</summary>
    private static string FileOf(string rule, int copies) => string.Concat(DenseCode.Blocks([rule], copies));

    private static string Guard(int key) => $"if (d.ContainsKey({key})) sum += d[{key}];";

    private static string Fill(int value) => $"for (int i = 0; i < a.Length; i++) a[i] = {value};";

    private static string Method(int count, Func<int, string> statement) => $$"""
        public static class C
        {
            public static int F(Dictionary<int, int> d, int[] a)
            {
                int sum = 0;
                {{string.Join("\n        ", Enumerable.Range(0, count).Select(statement))}}
                return sum;
            }
        }

        """;

    private static async Task CompareAsync(Scenario scenario, Targets targets)
    {
        // The first run warms the JIT.
        await TimeAsync(scenario, scenario.Size);
        var (small, large) = (new List<Seconds>(), new List<Seconds>());
        for (int run = 0; run < Runs; run++)
        {
            small.Add(await TimeAsync(scenario, scenario.Size));
            large.Add(await TimeAsync(scenario, Growth * scenario.Size));
        }

        Judge("analysis", time => time.Analysis);
        Judge("Fix All", time => time.Fixing);

        void Judge(string work, Func<Seconds, double> part) => targets.AtMost(
            Limit, large.Min(part) / small.Min(part), $"{work}, ten times {scenario.What} ({large.Min(part):F2} s)");
    }

    private static async Task<Seconds> TimeAsync(Scenario scenario, int size)
    {
        // One small input is done between two collections, and so would not pay for its garbage. Ten in a row do.
        var solutions = Enumerable.Range(0, Growth * scenario.Size / size).Select(_ => scenario.Load(size)).ToList();
        var findings = new List<List<Diagnostic>>();
        GC.Collect();
        var clock = Stopwatch.StartNew();
        foreach (var solution in solutions)
        {
            findings.Add(await Product.AnalyzeAsync(solution));
        }

        double analysis = clock.Elapsed.TotalSeconds;
        clock.Restart();
        foreach (var (solution, found) in solutions.Zip(findings))
        {
            foreach (string rule in scenario.Rules)
            {
                await Product.FixAllAsync(solution, rule, found);
            }
        }

        return new(analysis / solutions.Count, clock.Elapsed.TotalSeconds / solutions.Count);
    }

    /// <param name="Write">Gives the files for a size.</param>
    private sealed record Scenario(string What, string[] Rules, int Size, Func<int, string[]> Write)
    {
        public Solution Load(int size) =>
            Workspaces.Load(new("") { IsWholeFile = true, OtherFiles = [.. DenseCode.Support, .. Write(size)] });
    }

    private sealed record Seconds(double Analysis, double Fixing);
}
