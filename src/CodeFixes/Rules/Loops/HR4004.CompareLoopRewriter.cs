using Headroom.Analyzers.Rules.Loops;

namespace Headroom.CodeFixes.Rules.Loops;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class CompareLoopRewriter() : Rewriter<CompareLoop>(new CompareLoopAnalyzer(), "Compare with one call")
{
    protected override void Rewrite(CompareLoop compare, Edit edit)
    {
        var text = LoopText.For(edit, compare.Loop);
        string call = $"{Span(compare.Left)}.{compare.Method}({Span(compare.Right)})";
        var scanCall = new ScanCall
        {
            Found = $"!{call}",
            NotFound = call,
            Position = call,
            IterationsBefore = position => position,
            PositionOfMiss = compare.Left.Count,
            Names = ["common", "matched", "prefix"],
        };
        new ScanWriter(edit, text, compare.Scan, compare.Guard, scanCall).Write(MissResult.Of(compare.Scan));

        string Span(ElementRange range)
        {
            var extent = compare.Guard.ExtentOf(range);
            return text.Span(range, compare.EndsWithShorter ? extent with { ReachesEnd = true } : extent);
        }
    }
}
