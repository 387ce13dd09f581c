using System.Text;
using Headroom.Analyzers.Rules.Simd;

namespace Headroom.CodeFixes.Rules.Simd;

/// <summary>Turns the text of a <see cref="Template"/> into code.</summary>
internal static class TemplateWriter
{
    /// <summary>Names the framework's types as a place needs them named, and imports the extension methods.</summary>
    public static string Qualify(string text, Edit edit, SyntaxNode place)
    {
        var template = new Template(text);
        if (template.ExtensionCalls.Any())
        {
            edit.Import(Template.VectorNamespace, place);
        }

        var changes = template.Types
            .Select(type => new TextChange(type.Name.Span, edit.Type(type.MetadataName, place)));
        return SourceText.From(text).WithChanges(changes).ToString();
    }

    /// <summary>Puts the operands in for <c>_0</c>, <c>_1</c> and <c>_2</c>.</summary>
    /// <param name="startsLine">Whether an operand stood on a line of its own, as it then does again.</param>
    public static string Fill(string template, IReadOnlyList<string> operands, Func<int, bool>? startsLine = null)
    {
        var text = new StringBuilder();
        int position = 0;
        foreach (var (hole, index) in new Template(template).Holes)
        {
            string before = template.Substring(position, hole.SpanStart - position);
            text.Append(Join(before, Parenthesize(operands[index], hole), startsLine?.Invoke(index) == true));
            position = hole.Span.End;
        }

        return text.Append(template.Substring(position)).ToString();
    }

    /// <summary>Adds the parentheses that a place needs, and those that keep a mix of operators readable.</summary>
    public static string Parenthesize(string expression, SyntaxNode place)
    {
        // After a cast or another minus, a minus would be read as a subtraction or a decrement.
        bool isAmbiguous = place.Parent is PrefixUnaryExpressionSyntax or CastExpressionSyntax && expression[0] == '-';
        if (isAmbiguous || MixesOperators(expression, place))
        {
            return $"({expression})";
        }

        var required = Code.RequiredAt(place);
        return required == Precedence.Primary ? Code.Receiver(expression) : Code.Operand(expression, required);
    }

    private static bool MixesOperators(string expression, SyntaxNode place) =>
        place.Parent is BinaryExpressionSyntax outer
        && outer.Kind() is not (SyntaxKind.LogicalAndExpression or SyntaxKind.LogicalOrExpression)
        && SyntaxFactory.ParseExpression(Layout.WithRealBreaks(expression)) is BinaryExpressionSyntax inner
        && inner.Kind() != outer.Kind();

    private static string Join(string before, string operand, bool startsLine) =>
        (before.LastOrDefault(), operand[0]) switch
        {
            // '*&x' is 'x'.
            ('*', '&') => before.TrimEnd('*') + operand.Substring(1),
            (' ', _) when startsLine => before.TrimEnd() + "\n" + Code.Indent(operand),
            _ => before + operand,
        };
}
