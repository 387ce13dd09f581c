namespace Headroom.CodeFixes.Editing;

/// <summary>How tightly an expression binds, from the loosest.</summary>
internal enum Precedence
{
    Assignment,
    Conditional,
    Coalescing,
    Or,
    And,
    BitwiseOr,
    BitwiseXor,
    BitwiseAnd,
    Equality,
    Relational,
    Shift,
    Additive,
    Multiplicative,
    Switch,
    Range,
    Unary,
    Primary,
}

/// <summary>
/// Builds code as text. In such text <c>\n</c> is a line break and each <c>\t</c> after it is one level of indentation,
/// relative to the line where the text goes. <see cref="Layout"/> turns both into what the file uses.
/// </summary>
internal static class Code
{
    public static string Lines(params IEnumerable<string?> lines) => string.Join("\n", lines.Where(line => line is not null));

    /// <summary>Moves every line of <paramref name="code"/> one level in.</summary>
    public static string Indent(string code) => "\t" + code.Replace("\n", "\n\t");

    /// <summary>The expression, in parentheses if it binds more loosely than <paramref name="least"/>.</summary>
    public static string Operand(string expression, Precedence least) => PrecedenceOf(expression) < least ? $"({expression})" : expression;

    /// <summary>The expression, ready for a <c>.</c> or <c>[</c> to follow.</summary>
    public static string Receiver(string expression) =>
        Parse(expression) is ConditionalAccessExpressionSyntax or ArrayCreationExpressionSyntax { Initializer: null } ? $"({expression})" : Operand(expression, Precedence.Primary);

    public static Precedence PrecedenceOf(string expression) => PrecedenceOf(Parse(expression));

    /// <summary>How tightly an expression must bind to stand where <paramref name="place"/> does.</summary>
    public static Precedence RequiredAt(SyntaxNode place) => place.Parent switch
    {
        BinaryExpressionSyntax binary => PrecedenceOf(binary) + ((binary.Right == place) != binary.IsKind(SyntaxKind.CoalesceExpression) ? 1 : 0),
        ConditionalExpressionSyntax conditional when conditional.Condition == place => Precedence.Coalescing,
        PrefixUnaryExpressionSyntax or CastExpressionSyntax or AwaitExpressionSyntax or RangeExpressionSyntax => Precedence.Unary,
        IsPatternExpressionSyntax => Precedence.Relational,
        SwitchExpressionSyntax or WithExpressionSyntax => Precedence.Range,
        InterpolationSyntax => Precedence.Coalescing,
        MemberAccessExpressionSyntax or ElementAccessExpressionSyntax or InvocationExpressionSyntax or PostfixUnaryExpressionSyntax => Precedence.Primary,
        ConditionalAccessExpressionSyntax access when access.Expression == place => Precedence.Primary,
        _ => Precedence.Assignment,
    };

    private static ExpressionSyntax Parse(string expression) => SyntaxFactory.ParseExpression(Layout.WithRealBreaks(expression));

    private static Precedence PrecedenceOf(ExpressionSyntax expression) => expression.Kind() switch
    {
        SyntaxKind.ConditionalExpression => Precedence.Conditional,
        SyntaxKind.CoalesceExpression => Precedence.Coalescing,
        SyntaxKind.LogicalOrExpression => Precedence.Or,
        SyntaxKind.LogicalAndExpression => Precedence.And,
        SyntaxKind.BitwiseOrExpression => Precedence.BitwiseOr,
        SyntaxKind.ExclusiveOrExpression => Precedence.BitwiseXor,
        SyntaxKind.BitwiseAndExpression => Precedence.BitwiseAnd,
        SyntaxKind.EqualsExpression or SyntaxKind.NotEqualsExpression => Precedence.Equality,
        SyntaxKind.LeftShiftExpression or SyntaxKind.RightShiftExpression or SyntaxKind.UnsignedRightShiftExpression => Precedence.Shift,
        SyntaxKind.AddExpression or SyntaxKind.SubtractExpression => Precedence.Additive,
        SyntaxKind.MultiplyExpression or SyntaxKind.DivideExpression or SyntaxKind.ModuloExpression => Precedence.Multiplicative,
        SyntaxKind.SwitchExpression or SyntaxKind.WithExpression => Precedence.Switch,
        SyntaxKind.RangeExpression => Precedence.Range,
        _ => expression switch
        {
            BinaryExpressionSyntax or IsPatternExpressionSyntax => Precedence.Relational,
            PrefixUnaryExpressionSyntax or CastExpressionSyntax or AwaitExpressionSyntax => Precedence.Unary,
            AssignmentExpressionSyntax or AnonymousFunctionExpressionSyntax or QueryExpressionSyntax or ThrowExpressionSyntax or RefExpressionSyntax => Precedence.Assignment,
            _ => Precedence.Primary,
        },
    };
}
