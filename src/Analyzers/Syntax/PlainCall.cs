namespace Headroom.Analyzers.Syntax;

/// <summary>
/// A call written as <c>receiver.Name(...)</c>, with no <c>?.</c> before it, no named argument and no directive inside.
/// </summary>
internal sealed record PlainCall(InvocationExpressionSyntax Syntax, MemberAccessExpressionSyntax Member)
{
    public ExpressionSyntax Receiver => Member.Expression;

    public static PlainCall? Of(IOperation call)
    {
        if (call.Syntax is not InvocationExpressionSyntax { Expression: MemberAccessExpressionSyntax member } syntax)
        {
            return null;
        }

        return IsPositional(syntax.ArgumentList) && StandsAlone(syntax) ? new(syntax, member) : null;
    }

    public static bool IsPositional(BaseArgumentListSyntax list) =>
        list.Arguments.All(argument => argument.NameColon is null);

    /// <summary>Whether the code has no directive inside, and does not continue an <c>x?.</c> or <c>x?[</c>.</summary>
    public static bool StandsAlone(ExpressionSyntax code) =>
        code.GetFirstToken().Parent is not (MemberBindingExpressionSyntax or BracketedArgumentListSyntax)
        && !Directives.AreInside(code);
}
