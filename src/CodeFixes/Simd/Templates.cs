using System.Text;
using System.Text.RegularExpressions;

namespace Headroom.CodeFixes.Simd;

/// <summary>Turns a form's template into code.</summary>
internal static class Templates
{
    private static readonly Regex TypeNames = new(@"(?<![\w.])(?:(Vector\d+)(<)?|BitOperations|Math)(?=[.\w])");

    /// <summary>Writes the framework's types as they have to be written at a place.</summary>
    public static string Qualify(string template, Edit edit, SyntaxNode place)
    {
        if (Regex.IsMatch(template, @"\.(As[A-Z]|Store|Extract|Get|With|To)"))
        {
            edit.Import("System.Runtime.Intrinsics", place);
        }

        return TypeNames.Replace(template, name => name.Groups[1].Success
            ? edit.Type($"System.Runtime.Intrinsics.{name.Groups[1].Value}{(name.Groups[2].Success ? "`1" : "")}", place) + name.Groups[2].Value
            : edit.Type(name.Value == "Math" ? "System.Math" : "System.Numerics.BitOperations", place));
    }

    /// <summary>Puts the operands in for <c>_0</c>, <c>_1</c> and <c>_2</c>.</summary>
    /// <param name="startsLine">Whether an operand stood on a line of its own, as it then does again.</param>
    public static string Fill(string template, IReadOnlyList<string> operands, Func<int, bool>? startsLine = null)
    {
        var text = new StringBuilder();
        int position = 0;
        foreach (var name in SyntaxFactory.ParseExpression(template).DescendantNodesAndSelf().OfType<IdentifierNameSyntax>().Where(name => Regex.IsMatch(name.Identifier.Text, @"^_\d$")))
        {
            int index = name.Identifier.Text[1] - '0';
            string before = template.Substring(position, name.SpanStart - position), operand = Placed(operands[index], name);
            if (before.EndsWith("*", StringComparison.Ordinal) && operand.StartsWith("&", StringComparison.Ordinal))
            {
                (before, operand) = (before.TrimEnd('*'), operand.Substring(1));
            }

            text.Append(startsLine?.Invoke(index) == true && before.EndsWith(" ", StringComparison.Ordinal) ? before.TrimEnd() + "\n" + Code.Indent(operand) : before + operand);
            position = name.Span.End;
        }

        return text.Append(template.Substring(position)).ToString();
    }

    /// <summary>An expression with the parentheses that its place needs, and those that keep a mix of operators readable.</summary>
    public static string Placed(string expression, SyntaxNode place)
    {
        var required = Code.RequiredAt(place);
        bool mixes = place.Parent is BinaryExpressionSyntax { RawKind: not ((int)SyntaxKind.LogicalAndExpression or (int)SyntaxKind.LogicalOrExpression) } outer
            && SyntaxFactory.ParseExpression(Layout.WithRealBreaks(expression)) is BinaryExpressionSyntax inner && inner.RawKind != outer.RawKind;
        bool fuses = place.Parent is PrefixUnaryExpressionSyntax or CastExpressionSyntax && expression[0] == '-';
        return mixes || fuses ? $"({expression})" : required == Precedence.Primary ? Code.Receiver(expression) : Code.Operand(expression, required);
    }
}
