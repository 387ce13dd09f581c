namespace Headroom.Analyzers.Rules.Collections;

/// <summary>The syntax of calls that a rewrite renames or adds an argument to.</summary>
internal static class Calls
{
    public static SimpleNameSyntax? NameOf(InvocationExpressionSyntax call) => call.Expression switch
    {
        MemberAccessExpressionSyntax access => access.Name,
        MemberBindingExpressionSyntax binding => binding.Name,
        var callee => callee as SimpleNameSyntax,
    };

    public static SyntaxNode WithParentheses(SyntaxNode expression) =>
        expression.AncestorsAndSelf().First(outer => outer.Parent is not ParenthesizedExpressionSyntax);

    /// <summary>Initialisers and query clauses got <c>out var</c> a little later than other places.</summary>
    public static bool MayDeclareOutVariable(SyntaxNode call, RuleContext context) =>
        context.Supports(Capability.OutVariablesAnywhere, call)
        || (context.Supports(Capability.CSharp7, call)
            && call.Ancestors().FirstOrDefault(outer => outer is StatementSyntax or LambdaExpressionSyntax or ArrowExpressionClauseSyntax or QueryBodySyntax) is not (null or QueryBodySyntax));
}
