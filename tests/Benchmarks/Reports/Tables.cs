using Headroom.Benchmarks.Results;

namespace Headroom.Benchmarks.Reports;

/// <summary>The stored results as Markdown.</summary>
internal sealed class Tables(StoredResults results)
{
    private const string X64Heading = """
        **x64.** The gain is how many times faster the code runs after the fix ([method](../benchmarks.md)). Time, bytes
        and code are for .NET 10.
        """;

    private const string Arm64Heading = """
        **Arm64.** Instructions are those that one call executes under an emulator. They show what code runs, not how
        long it takes.
        """;

    /// <summary>The "Measured gain" section of a rule's page.</summary>
    public string ForRule(IReadOnlyList<Pair> pairs) => Paragraphs(
        X64Heading.ReplaceLineEndings("\n"),
        Table(pairs, ["Gain, .NET 10", "Gain, .NET 8", "Time", "Allocated", "Code"], X64Row),
        string.Join('\n', pairs.Select(Remarks).Where(remarks => remarks != "")),
        Origins(pairs.SelectMany(results.OnX64)),
        ForArm64([.. pairs.Where(pair => pair.NeedsArm64Evidence || results.OnArm64(pair).Any())]));

    /// <summary>A table of advice that has no rule.</summary>
    public string ForAdvice(IReadOnlyList<Pair> pairs)
    {
        string[] columns = ["Gain, .NET 10", "Gain, .NET 8", "Time, .NET 10", "Allocated, .NET 10"];
        return Paragraphs(
            Table(pairs, columns, (pair, size) => X64Row(pair, size)[..columns.Length]),
            Origins(pairs.SelectMany(results.OnX64)));
    }

    /// <summary>From which of its sizes a pair is faster beyond its error.</summary>
    public static string BreakEven(PairTiming timing)
    {
        string[] sizes = [.. timing.Cases.Select(measured => Cells.Size(measured.Size))];
        return timing.Cases.FindLastIndex(measured => !measured.IsFaster) switch
        {
            < 0 => $"at or below {sizes[0]}",
            int lastLoss when lastLoss == sizes.Length - 1 => $"not reached by {sizes[^1]}",
            int lastLoss => $"between {sizes[lastLoss]} and {sizes[lastLoss + 1]}",
        };
    }

    private static CaseTiming? Find(Dictionary<string, PairTiming> file, Pair pair, int size) =>
        file.GetValueOrDefault(pair.Id)?.Cases.Find(measured => measured.Size == size);

    private static string Paragraphs(params string[] paragraphs) =>
        string.Join("\n\n", paragraphs.Where(paragraph => paragraph != ""));

    private static string Table(IReadOnlyList<Pair> pairs, string[] columns, Func<Pair, int, string[]> figures)
    {
        bool sized = pairs.Any(pair => pair.Info.Sizes is not []);
        string Row(string title, string size, IEnumerable<string> cells) =>
            $"| {string.Join(" | ", (sized ? cells.Prepend(size) : cells).Prepend(title))} |";

        IEnumerable<string> rows =
            from pair in pairs
            from size in pair.Sizes
            let title = size == pair.Sizes[0] ? pair.Info.Title.Replace("|", "\\|") : ""
            select Row(title, Cells.Size(size), figures(pair, size));
        string alignments = Row("---", "--:", columns.Select(_ => "--:"));
        return string.Join('\n', [Row("Case", "Size", columns), alignments, .. rows]);
    }

    private static string Origins(IEnumerable<IPairResult> shown) => string.Join(' ',
        from result in shown
        group result.Origin by result.Origin.Processor into origins
        let runtimes = string.Join(" and ", origins.Select(origin => origin.RuntimeVersion).Distinct())
        let dates = origins.Select(origin => origin.Date.ToString("O")).Distinct().Order(StringComparer.Ordinal)
        select $"{origins.Key}; .NET {runtimes}; {string.Join(", ", dates)}.");

    private string ForArm64(IReadOnlyList<Pair> pairs) => pairs.Count == 0 ? "" : Paragraphs(
        Arm64Heading.ReplaceLineEndings("\n"),
        Table(pairs, ["Gain", "Instructions", "Vector instructions", "Code"], Arm64Row),
        Origins(pairs.SelectMany(results.OnArm64)));

    private string[] X64Row(Pair pair, int size)
    {
        string net8 = Cells.Gain(Find(results.X64Net8, pair, size));
        if (Find(results.X64Net10, pair, size) is not { } net10)
        {
            return [Cells.NotMeasured, net8, "", "", ""];
        }

        string code = Cells.Bytes(results.X64Net10[pair.Id].CodeBytes);
        return [Cells.Gain(net10), net8, Cells.Time(net10.Nanoseconds), Cells.Bytes(net10.AllocatedBytes), code];
    }

    private string[] Arm64Row(Pair pair, int size)
    {
        string gain = Cells.Gain(Find(results.Arm64Net10, pair, size))
            + (Find(results.Arm64Net8, pair, size) is { } net8 ? $" (.NET 8: {Cells.Gain(net8)})" : "");
        PairEvidence? evidence = results.Arm64Code.GetValueOrDefault(pair.Id);
        if (evidence?.Cases.Find(counted => counted.Size == size) is not { } counts)
        {
            return [gain, "", "", ""];
        }

        string Counts(Func<InstructionCount, long> count)
        {
            string before = counts.Before is null ? "throws" : Cells.Count(count(counts.Before));
            return $"{before} → {Cells.Count(count(counts.After))}";
        }

        return [gain, Counts(count => count.All), Counts(count => count.Vector), Cells.Bytes(evidence.CodeBytes)];
    }

    private string Remarks(Pair pair)
    {
        var remarks = new List<string>();
        if (results.X64Net10.GetValueOrDefault(pair.Id) is { Cases.Count: > 1 } net10)
        {
            string here = BreakEven(net10);
            string onNet8 = results.X64Net8.GetValueOrDefault(pair.Id) is { } net8 ? BreakEven(net8) : here;
            remarks.Add($"break-even {here}{(onNet8 == here ? "" : $" ({onNet8} on .NET 8)")}");
        }

        if (pair.Info.X64Environment != "")
        {
            remarks.Add($"run with `{pair.Info.X64Environment}`");
        }

        if (pair.Info.Setting != "")
        {
            remarks.Add($"fixed with `{pair.Info.Setting}`");
        }

        return remarks is [] ? "" : $"- {pair.Info.Title}: {string.Join("; ", remarks)}.";
    }
}
