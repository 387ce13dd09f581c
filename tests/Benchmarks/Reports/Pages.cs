using Headroom.Benchmarks.Results;

namespace Headroom.Benchmarks.Reports;

/// <summary>The <c>docs</c> command: the parts of the docs that come from the pairs and their results.</summary>
internal static class Pages
{
    /// <summary>The files that differ from what the pairs and results give, each with the text that it should have.</summary>
    public static List<(string Path, string Text)> OutOfDate(Repository repository)
    {
        var results = new StoredResults(new Store(repository.Measurements));
        var tables = new Tables(results);
        var files = new Dictionary<string, string>();
        var chart = new List<ChartRow>();
        foreach (Pair[] pairs in Pair.All.GroupBy(pair => pair.Group).Select(group => group.ToArray()))
        {
            Pair first = pairs[0];
            string path = first.HasRule ? Path.Combine(repository.Docs, "rules", first.Group + ".md") : Path.Combine(repository.Docs, "guidance.md");
            string page = files.GetValueOrDefault(path) ?? Read(path) ?? throw new BenchmarkException($"{first.Id} has no page: write {path}.");
            if (!first.HasRule)
            {
                files[path] = Fill(path, page, first.Group, tables.ForAdvice(pairs));
                continue;
            }

            files[path] = Fill(path, Fill(path, page, "example", Example(repository, first)), "measurements", tables.ForRule(pairs));
            if (results.X64Net10.GetValueOrDefault(first.Id) is { } example)
            {
                string title = page[..page.IndexOf('\n')].Split(": ", 2)[^1];
                IEnumerable<CaseTiming> cases = pairs.SelectMany(pair => results.X64Net10.GetValueOrDefault(pair.Id)?.Cases ?? []);
                chart.Add(new(first.Group, title, example.Cases[^1].Gain, [.. cases.Select(measured => measured.Gain)]));
            }
        }

        if (chart.Count > 0)
        {
            files[Path.Combine(repository.Docs, "gains.svg")] = Chart.Draw(chart, string.Join("; ", results.X64Net10.Values.Select(timing => timing.Origin.Processor).Distinct()));
        }

        return [.. files.Where(file => Read(file.Key) != file.Value).Select(file => (file.Key, file.Value))];
    }

    /// <summary>Replaces what stands between a marker and its end, and nothing else.</summary>
    public static string Fill(string path, string page, string marker, string content)
    {
        string open = $"<!-- {marker} -->", close = $"<!-- /{marker} -->";
        int start = page.IndexOf(open, StringComparison.Ordinal), end = page.IndexOf(close, StringComparison.Ordinal);
        return start >= 0 && end > start
            ? $"{page[..start]}{open}\n\n{content}\n\n{page[end..]}"
            : throw new BenchmarkException($"{path} needs the markers {open} and {close}.");
    }

    private static string? Read(string path) => File.Exists(path) ? File.ReadAllText(path).ReplaceLineEndings("\n") : null;

    private static string Example(Repository repository, Pair pair) =>
        $"```csharp\n{repository.Example(pair, Variant.Before)}\n```\n\nAfter the fix{(pair.Info.Setting == "" ? "" : $", with `{pair.Info.Setting}`")}:\n\n"
        + $"```csharp\n{repository.Example(pair, Variant.After)}\n```";
}
