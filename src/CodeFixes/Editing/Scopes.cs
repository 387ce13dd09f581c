namespace Headroom.CodeFixes.Editing;

/// <summary>Where a new variable will be visible, which decides the names that it may have.</summary>
internal static class Scopes
{
    /// <summary>The scope of a variable that is declared inside an expression.</summary>
    public static SyntaxNode OfExpression(SyntaxNode expression)
    {
        var owner = expression.AncestorsAndSelf().First(outer =>
            outer is StatementSyntax or LambdaExpressionSyntax or MemberDeclarationSyntax or AccessorDeclarationSyntax);
        return owner is StatementSyntax and not (WhileStatementSyntax or ForStatementSyntax or DoStatementSyntax)
            ? Beside(owner)
            : owner;
    }

    /// <summary>The scope of a local that is declared beside a statement, in new braces if it needs them.</summary>
    public static SyntaxNode Beside(SyntaxNode statement) =>
        statement.IsEmbedded()
            ? statement
            : statement.Ancestors().First(outer =>
                outer is not (LabeledStatementSyntax or SwitchSectionSyntax or GlobalStatementSyntax));
}
