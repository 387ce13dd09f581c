using Headroom.Analyzers.Rules.Loops;

namespace Headroom.CodeFixes.Rules.Loops;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class SearchLoopRewriter() : Rewriter<SearchLoop>(new SearchLoopAnalyzer(), "Search with one call")
{
    protected override void Rewrite(SearchLoop search, Edit edit)
    {
        var text = LoopText.For(edit, search.Loop);
        var extent = search.Guard.ExtentOf(search.Range);
        string call = Call(search, extent, text);
        bool givesIndex = !search.UsesSpan || extent.StartsAtZero;
        var scanCall = new ScanCall
        {
            Found = search.ReturnsIndex ? $"{call} >= 0" : call,
            NotFound = search.ReturnsIndex ? $"{call} < 0" : $"!{call}",
            Position = call,
            IterationsBefore = position => search.Mirror(position - search.Origin),
            PositionOfMiss = -1,
            Names = givesIndex ? ["index", "position", "match"] : ["offset", "distance", "skipped"],
        };
        new ScanWriter(edit, text, search.Scan, search.Guard, scanCall).Write(search.Miss);
    }

    private static string Call(SearchLoop search, Extent extent, LoopText text)
    {
        var range = search.Range;
        string values = Values(search, text);
        if (search.UsesSpan)
        {
            return $"{text.Span(range, extent)}.{search.Method}({values})";
        }

        if (range.IsArray)
        {
            string arguments = $"{text.Of(range.Buffer)}, {values}{Bounds(search, extent, text)}";
            return $"{text.Type("System.Array")}.{search.Method}({arguments})";
        }

        // A string's own method throws for null as the loop does.
        string bounds = Bounds(search, extent with { MayBeNull = false }, text);
        return $"{text.Receiver(range.Buffer)}.{search.Method}({values}{bounds})";
    }

    private static string Values(SearchLoop search, LoopText text)
    {
        var needles = search.Values.Needles;
        if (needles.Length <= SearchLoop.MostArguments)
        {
            return string.Join(", ", needles.Select(needle => text.Needle(needle, search.Range.ElementType)));
        }

        string characters = new([.. needles.Select(needle => (char)needle.Number!.Value)]);
        return Literals.Of(characters, search.Loop.Loop.Syntax);
    }

    /// <summary>The start and the count, as far as the call needs them.</summary>
    private static string Bounds(SearchLoop search, Extent extent, LoopText text)
    {
        if (extent is { IsWhole: true, MayBeNull: false })
        {
            return "";
        }

        var range = search.Range;
        var count = extent.CountOf(range);
        var (start, isOpenEnded) = search.Method == "LastIndexOf"
            ? (range.Low + count - 1, extent.StartsAtZero)
            : (range.Low, extent.ReachesEnd);
        return isOpenEnded && !extent.MayBeNull ? $", {text.Sum(start)}" : $", {text.Sum(start)}, {text.Sum(count)}";
    }
}
