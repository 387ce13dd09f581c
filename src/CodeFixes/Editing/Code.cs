namespace Headroom.CodeFixes.Editing;

/// <summary>
/// Builds code as text. In such text <c>\n</c> is a line break and each <c>\t</c> after it is one level of
/// indentation, relative to the line where the text goes. <see cref="Layout"/> turns both into the file's own.
/// </summary>
internal static class Code
{
    public static string Lines(params IEnumerable<string?> lines) =>
        string.Join("\n", lines.Where(line => line is not null));

    /// <summary>Moves every line of <paramref name="code"/> one level in.</summary>
    public static string Indent(string code) => "\t" + code.Replace("\n", "\n\t");

    /// <summary>The expression, in parentheses if it binds more loosely than <paramref name="least"/>.</summary>
    public static string Operand(string expression, Precedence least) =>
        PrecedenceOf(expression) < least ? $"({expression})" : expression;

    /// <summary>The expression, ready for a <c>.</c> or <c>[</c> to follow.</summary>
    public static string Receiver(string expression) =>
        Parse(expression) is ConditionalAccessExpressionSyntax or ArrayCreationExpressionSyntax { Initializer: null }
            ? $"({expression})"
            : Operand(expression, Precedence.Primary);

    public static Precedence PrecedenceOf(string expression) => PrecedenceOf(Parse(expression));

    /// <summary>How tightly an expression must bind to stand where <paramref name="place"/> does.</summary>
    public static Precedence RequiredAt(SyntaxNode place) => place.Parent switch
    {
        BinaryExpressionSyntax binary => PrecedenceOf(binary) + (place == GroupingSide(binary) ? 0 : 1),
        ConditionalExpressionSyntax conditional when conditional.Condition == place => Precedence.Coalescing,
        PrefixUnaryExpressionSyntax or CastExpressionSyntax => Precedence.Unary,
        AwaitExpressionSyntax or RangeExpressionSyntax => Precedence.Unary,
        IsPatternExpressionSyntax => Precedence.Relational,
        SwitchExpressionSyntax or WithExpressionSyntax => Precedence.Range,
        InterpolationSyntax => Precedence.Coalescing,
        MemberAccessExpressionSyntax or ElementAccessExpressionSyntax => Precedence.Primary,
        InvocationExpressionSyntax or PostfixUnaryExpressionSyntax => Precedence.Primary,
        ConditionalAccessExpressionSyntax access when access.Expression == place => Precedence.Primary,
        _ => Precedence.Assignment,
    };

    public static Precedence PrecedenceOf(ExpressionSyntax expression) => expression.Kind() switch
    {
        SyntaxKind.ConditionalExpression => Precedence.Conditional,
        SyntaxKind.CoalesceExpression => Precedence.Coalescing,
        SyntaxKind.LogicalOrExpression => Precedence.Or,
        SyntaxKind.LogicalAndExpression => Precedence.And,
        SyntaxKind.BitwiseOrExpression => Precedence.BitwiseOr,
        SyntaxKind.ExclusiveOrExpression => Precedence.BitwiseXor,
        SyntaxKind.BitwiseAndExpression => Precedence.BitwiseAnd,
        SyntaxKind.EqualsExpression or SyntaxKind.NotEqualsExpression => Precedence.Equality,
        SyntaxKind.LeftShiftExpression or SyntaxKind.RightShiftExpression => Precedence.Shift,
        SyntaxKind.UnsignedRightShiftExpression => Precedence.Shift,
        SyntaxKind.AddExpression or SyntaxKind.SubtractExpression => Precedence.Additive,
        SyntaxKind.MultiplyExpression or SyntaxKind.DivideExpression => Precedence.Multiplicative,
        SyntaxKind.ModuloExpression => Precedence.Multiplicative,
        SyntaxKind.SwitchExpression or SyntaxKind.WithExpression => Precedence.Switch,
        SyntaxKind.RangeExpression => Precedence.Range,
        _ => expression switch
        {
            BinaryExpressionSyntax or IsPatternExpressionSyntax => Precedence.Relational,
            PrefixUnaryExpressionSyntax or CastExpressionSyntax or AwaitExpressionSyntax => Precedence.Unary,
            AssignmentExpressionSyntax or AnonymousFunctionExpressionSyntax => Precedence.Assignment,
            QueryExpressionSyntax or ThrowExpressionSyntax or RefExpressionSyntax => Precedence.Assignment,
            _ => Precedence.Primary,
        },
    };

    /// <summary>The operand that may hold the same operator with no parentheses.</summary>
    private static ExpressionSyntax GroupingSide(BinaryExpressionSyntax binary) =>
        binary.IsKind(SyntaxKind.CoalesceExpression) ? binary.Right : binary.Left;

    private static ExpressionSyntax Parse(string expression) =>
        SyntaxFactory.ParseExpression(Layout.WithRealBreaks(expression));
}
