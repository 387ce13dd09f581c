namespace Headroom.Analyzers.Rules.Allocations;

/// <summary>A call of a <see cref="ReturnedList"/> that only looks at the result.</summary>
/// <param name="Local">The variable that gets the result, if it is not used at once.</param>
internal sealed record ListCaller(
    InvocationExpressionSyntax Call, RetypableLocal? Local, List<ListUse> Uses, ListBuffer Buffer)
{
    public static ListCaller? Of(IOperation call, int capacity, RuleContext context)
    {
        if (call.Syntax is not InvocationExpressionSyntax syntax
            || !PlainCall.IsPositional(syntax.ArgumentList)
            || Directives.AreInside(syntax)
            || !MayHoldSpan(call, context))
        {
            return null;
        }

        var item = ((INamedTypeSymbol)call.Type!).TypeArguments[0];
        var local = RetypableLocal.InitializedBy(CodeMotion.Outermost(call));
        if (local is not null && !HasItemsOf(local.Symbol.Type, item))
        {
            return null;
        }

        if (ListUse.OfAll(local?.References ?? [call]) is not { } uses
            || uses.Exists(use => use.Step is ListStep.Add or ListStep.Clear or ListStep.Return)
            || ListBuffer.For(call, item, capacity, context) is not { } buffer)
        {
            return null;
        }

        if (!buffer.IsInlineArray)
        {
            return new(syntax, local, uses, buffer);
        }

        // An inline array is a variable, which needs a statement.
        var place = syntax.Ancestors().First(outer =>
            outer is StatementSyntax or AnonymousFunctionExpressionSyntax or QueryExpressionSyntax
                or ArrowExpressionClauseSyntax or MemberDeclarationSyntax);
        return place is StatementSyntax ? new(syntax, local, uses, buffer with { Before = place }) : null;
    }

    private static bool HasItemsOf(ITypeSymbol sequence, ITypeSymbol item) =>
        sequence is INamedTypeSymbol { Arity: 1 } named && named.TypeArguments[0].IsSameAs(item);

    private static bool MayHoldSpan(IOperation call, RuleContext context)
    {
        if (call.Root() is not IMethodBodyBaseOperation and not IBlockOperation || Body.Of(call).HasErrors)
        {
            return false;
        }

        return !call.IsInStateMachine()
            && !call.IsInExpressionTree()
            && !GeneratedCode.Hides(call.Syntax.GetLocation())
            && !Configurations.Varies(call, context)
            && context.Supports(Capability.SpansForLists, call.Syntax);
    }
}
