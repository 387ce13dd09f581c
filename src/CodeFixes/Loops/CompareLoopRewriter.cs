using Headroom.Analyzers.Rules.Loops;

namespace Headroom.CodeFixes.Loops;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class CompareLoopRewriter() : Rewriter<CompareLoop>(new CompareLoopAnalyzer(), "Compare with one call")
{
    protected override void Rewrite(CompareLoop compare, Edit edit)
    {
        var text = LoopText.For(edit, compare.Scan.Sweep);
        string Span(Stretch stretch) => text.Span(stretch, compare.Guard.ExtentOf(stretch), compare.EndsWithShorter);
        string equal = $"{Span(compare.Left)}.SequenceEqual({Span(compare.Right)})";
        string prefix = $"{Span(compare.Left)}.CommonPrefixLength({Span(compare.Right)})";
        new ScanWriter(edit, text, compare.Whole, compare.Guard, new($"!{equal}", equal, prefix, rounds => rounds, compare.Left.Count, "common", "matched")).Write();
    }
}
