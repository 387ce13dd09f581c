using System.Text;
using Headroom.Analyzers.Rules.Strings;

namespace Headroom.CodeFixes.Rules.Strings;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class ConstantFormatRewriter()
    : Rewriter<ConstantFormat>(new ConstantFormatAnalyzer(), "Use an interpolated string")
{
    protected override void Rewrite(ConstantFormat found, Edit edit)
    {
        var values = found.Arguments.ConvertAll(argument => HoleCode(argument, edit));
        var literals = found.Format.DescendantNodesAndSelf().OfType<LiteralExpressionSyntax>()
            .Zip(found.Literals, (code, literal) => (code.Span, Interpolated(literal, values)))
            .ToList();
        if (found.Provider is null && !found.Appends)
        {
            edit.ReplaceApart(found.Call, edit.Text(found.Format, literals));
            return;
        }

        edit.Replace(found.Call.CalleeName()!, found.Appends ? "Append" : "Create");
        literals.ForEach(literal => edit.Replace(literal.Span, literal.Item2));
        edit.Replace(TextSpan.FromBounds(found.Format.Span.End, found.Arguments.Last().Span.End), "");
    }

    /// <summary>A colon outside parentheses would start a specifier.</summary>
    private static string HoleCode(ExpressionSyntax argument, Edit edit)
    {
        string code = edit.Text(argument);
        return code.Contains("::") ? $"({code})" : Code.Operand(code, Precedence.Coalescing);
    }

    private static string Interpolated(FormatLiteral literal, List<string> values)
    {
        // Marking the line breaks of a verbatim string keeps every position.
        var code = new StringBuilder(Layout.Fixed(literal.Code));
        foreach (var hole in Enumerable.Reverse(literal.Holes))
        {
            code.Remove(hole.Digits.Start, hole.Digits.Length).Insert(hole.Digits.Start, values[hole.Index]);
        }

        return $"${code}";
    }
}
