using System.Diagnostics;

namespace Headroom.Try;

/// <summary>All that the command prints.</summary>
internal static class Report
{
    /// <summary>Names a step, adds a dot every few seconds while it runs, and ends the line with its time.</summary>
    public static void Step(string title, Action work)
    {
        var clock = Stopwatch.StartNew();
        Console.Write($"{title}...");
        try
        {
            using var ticks = new Timer(_ => Console.Write('.'), null, TimeSpan.FromSeconds(5), TimeSpan.FromSeconds(5));
            work();
        }
        finally
        {
            Console.WriteLine($" {clock.Elapsed.TotalSeconds:F0} s");
        }
    }

    public static void Findings(List<Finding> findings, Target target)
    {
        foreach (var rule in findings.GroupBy(finding => finding.Rule).OrderBy(rule => rule.Key, StringComparer.Ordinal))
        {
            Console.WriteLine($"\n{rule.Key}: {rule.First().Title} ({rule.Count()})");
            foreach (var finding in rule.OrderBy(finding => finding.Path, StringComparer.Ordinal).ThenBy(finding => finding.Line).ThenBy(finding => finding.Column))
            {
                string place = finding.Path is null ? "" : $"{target.Relative(finding.Path)}({finding.Line},{finding.Column}): ";
                Console.WriteLine($"  {place}{finding.Message}");
            }
        }

        Console.WriteLine($"\n{Tally(findings)}.\n");
    }

    public static void Changes(List<Finding> before, List<Finding> after, List<string> files, Target target)
    {
        if (files.Count == 0)
        {
            Console.WriteLine("Nothing was changed.");
            return;
        }

        Console.WriteLine($"\nChanged {Count(files.Count, "file")}, and the build passes.");
        files.ForEach(file => Console.WriteLine($"  {target.Relative(file)}"));
        Console.WriteLine("\nFindings before and after:");
        foreach (string rule in before.Concat(after).Select(finding => finding.Rule).Distinct().Order(StringComparer.Ordinal))
        {
            Console.WriteLine($"  {rule}  {before.Count(finding => finding.Rule == rule),4} -> {after.Count(finding => finding.Rule == rule)}");
        }

        Console.WriteLine(after.Count == 0 ? "\nNo finding is left." : $"\nLeft: {Tally(after)}.");
    }

    public static void Diffs(Snapshot original, Target target)
    {
        foreach (string file in original.Changed())
        {
            Console.WriteLine($"\n--- {target.Relative(file)}");
            Console.WriteLine(string.Join(Environment.NewLine, Diff.Of(original.Lines(file), new Snapshot([file]).Lines(file))));
        }
    }

    private static string Tally(List<Finding> findings) =>
        findings.Count == 0 ? "No findings" : $"{Count(findings.Count, "finding")}, {findings.Count(finding => finding.NeedsReview)} of them for review";

    private static string Count(int number, string noun) => number == 1 ? $"1 {noun}" : $"{number} {noun}s";
}
