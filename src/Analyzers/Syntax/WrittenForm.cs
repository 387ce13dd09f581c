namespace Headroom.Analyzers.Syntax;

/// <summary>The parts of an expression's source that its operation leaves out.</summary>
internal static class WrittenForm
{
    public static SyntaxNode WithParentheses(this SyntaxNode expression) =>
        expression.AncestorsAndSelf().First(outer => outer.Parent is not ParenthesizedExpressionSyntax);

    /// <summary>An operation's syntax with any <c>checked(...)</c> or <c>!</c> around it.</summary>
    public static SyntaxNode Written(this IOperation value) =>
        value.Syntax.Ancestors().TakeWhile(IsTransparent)
            .LastOrDefault(outer => outer is not ParenthesizedExpressionSyntax) ?? value.Syntax;

    private static bool IsTransparent(SyntaxNode outer) =>
        outer is ParenthesizedExpressionSyntax or CheckedExpressionSyntax
        || outer.IsKind(SyntaxKind.SuppressNullableWarningExpression);
}
