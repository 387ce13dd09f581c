using Headroom.Benchmarks.Results;

namespace Headroom.Benchmarks.Reports;

/// <summary>The <c>docs</c> command: the parts of the docs that come from the pairs and their results.</summary>
internal static class Pages
{
    /// <summary>
    /// The files that differ from what the pairs and results give, each with the text that it should have.
    /// </summary>
    public static List<(string Path, string Text)> OutOfDate(Repository repository)
    {
        var results = StoredResults.Of(repository);
        var tables = new Tables(results);
        var files = new Dictionary<string, string>();
        var chart = new List<ChartRow>();
        foreach (Pair[] pairs in Pair.All.GroupBy(pair => pair.Group).Select(group => group.ToArray()))
        {
            Pair first = pairs[0];
            string name = first.HasRule ? Path.Combine("rules", first.Group + ".md") : "guidance.md";
            string path = Path.Combine(repository.Docs, name);
            string page = files.GetValueOrDefault(path)
                ?? Read(path)
                ?? throw new BenchmarkException($"{first.Id} has no page: write {path}.");
            if (!first.HasRule)
            {
                files[path] = Fill(path, page, first.Group, tables.ForAdvice(pairs));
                continue;
            }

            page = Fill(path, page, "example", Example(repository, first));
            files[path] = Fill(path, page, "measurements", tables.ForRule(pairs));
            if (ChartRowOf(pairs, page, results.X64Net10) is { } row)
            {
                chart.Add(row);
            }
        }

        if (chart.Count > 0)
        {
            IEnumerable<string> processors = results.X64Net10.Values.Select(timing => timing.Origin.Processor);
            string drawing = Chart.Draw(chart, string.Join("; ", processors.Distinct()));
            files[Path.Combine(repository.Docs, "gains.svg")] = drawing;
        }

        return [.. files.Where(file => Read(file.Key) != file.Value).Select(file => (file.Key, file.Value))];
    }

    /// <summary>Replaces what stands between a marker and its end, and nothing else.</summary>
    public static string Fill(string path, string page, string marker, string content)
    {
        string open = $"<!-- {marker} -->", close = $"<!-- /{marker} -->";
        int start = page.IndexOf(open, StringComparison.Ordinal);
        int end = page.IndexOf(close, StringComparison.Ordinal);
        return start >= 0 && end > start
            ? $"{page[..start]}{open}\n\n{content}\n\n{page[end..]}"
            : throw new BenchmarkException($"{path} needs the markers {open} and {close}.");
    }

    private static string? Read(string path) =>
        File.Exists(path) ? File.ReadAllText(path).ReplaceLineEndings("\n") : null;

    /// <summary>Null if the page's example, which is the first pair, has not been measured.</summary>
    private static ChartRow? ChartRowOf(Pair[] pairs, string page, Dictionary<string, PairTiming> timings)
    {
        if (timings.GetValueOrDefault(pairs[0].Id) is not { } example)
        {
            return null;
        }

        string title = page[..page.IndexOf('\n')].Split(": ", 2)[^1];
        IEnumerable<CaseTiming> cases = pairs.SelectMany(pair => timings.GetValueOrDefault(pair.Id)?.Cases ?? []);
        return new(pairs[0].Group, title, example.Cases[^1].Gain, [.. cases.Select(measured => measured.Gain)]);
    }

    private static string Example(Repository repository, Pair pair)
    {
        string Code(Variant variant) => $"```csharp\n{repository.Example(pair, variant)}\n```";

        string setting = pair.Info.Setting == "" ? "" : $", with `{pair.Info.Setting}`";
        return $"{Code(Variant.Before)}\n\nAfter the fix{setting}:\n\n{Code(Variant.After)}";
    }
}
