using Headroom.Analyzers.Rules.Strings;

namespace Headroom.CodeFixes.Rules.Strings;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class AsciiRangeRewriter()
    : Rewriter<AsciiRange>(new AsciiRangeAnalyzer(), "Use the char.IsAscii methods")
{
    protected override void Rewrite(AsciiRange range, Edit edit)
    {
        foreach (var test in range.Tests)
        {
            string call = $"{(test.Set.HasRest ? "!" : "")}char.{test.Set.Method}({edit.Text(test.Character)})";
            if (test.First == test.Last)
            {
                edit.ReplaceApart(test.First, call);
            }
            else
            {
                edit.ReplaceApart(test.Span, call);
            }
        }
    }
}
