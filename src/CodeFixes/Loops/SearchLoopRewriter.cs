using Headroom.Analyzers.Rules.Loops;

namespace Headroom.CodeFixes.Loops;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class SearchLoopRewriter() : Rewriter<SearchLoop>(new SearchLoopAnalyzer(), "Search with one call")
{
    protected override void Rewrite(SearchLoop search, Edit edit)
    {
        var (stretch, needles) = (search.Stretch, search.Values.Needles);
        var (text, extent) = (LoopText.For(edit, search.Scan.Sweep), search.Guard.ExtentOf(stretch));
        string values = needles.Length > SearchLoop.MostArguments
            ? SymbolDisplay.FormatLiteral(new string([.. needles.Select(needle => (char)needle.Number!.Value)]), quote: true)
            : string.Join(", ", needles.Select(needle => text.Needle(needle, stretch.ElementType)));

        // Without a count, Array.LastIndexOf takes a start of 0 in an empty array, for which the loop throws.
        string range = extent.IsWhole ? ""
            : search.Method == "LastIndexOf" ? $", {text.Sum(stretch.End - 1)}" + (extent.StartsAtZero && stretch.IsString ? "" : $", {text.Sum(stretch.Count)}")
            : $", {text.Sum(stretch.Low)}" + (extent.ReachesEnd ? "" : $", {text.Sum(stretch.Count)}");
        string call = search.Searcher == Searcher.Span ? $"{text.Span(stretch, extent)}.{search.Method}({values})"
            : stretch.IsString ? $"{text.Receiver(stretch.Buffer)}.{search.Method}({values}{range})"
            : $"{text.Type("System.Array")}.{search.Method}({text.Of(stretch.Buffer)}, {values}{range})";

        Linear Rounds(Linear position) => (search.Searcher == Searcher.Buffer ? position - stretch.Low : position) is var offset && stretch.Stride > 0 ? offset : stretch.Count - 1 - offset;
        var (found, notFound) = search.ReturnsIndex ? ($"{call} >= 0", $"{call} < 0") : (call, $"!{call}");
        string[] names = search.Searcher == Searcher.Buffer || extent.StartsAtZero ? ["index", "position", "match"] : ["offset", "distance", "skipped"];
        new ScanWriter(edit, text, search.Whole, search.Guard, new(found, notFound, call, Rounds, -1, names)).Write();
    }
}
