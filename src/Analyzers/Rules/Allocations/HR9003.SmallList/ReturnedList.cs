namespace Headroom.Analyzers.Rules.Allocations;

/// <summary>A private method that can fill its caller's buffer, and return the part that it filled.</summary>
/// <param name="EmptyResults">The other values that it returns, each a new empty list.</param>
internal sealed record ReturnedList(
    IMethodSymbol Method, MethodDeclarationSyntax Declaration, List<SyntaxNode> EmptyResults, List<ListCaller> Callers)
{
    public static ReturnedList? Of(SmallList list, RuleContext context)
    {
        // The local becomes a parameter, so its name must be free in the whole method.
        var site = list.Creation.Value;
        if (list.Local.Declaration.Parent!.Parent!.Parent is not MethodDeclarationSyntax declaration
            || site.Owner() is not IMethodSymbol method
            || !MayTakeBuffer(method, declaration)
            || !ReturnsItemsOf(method, list.ItemType))
        {
            return null;
        }

        var otherResults = site.Root().Descendants().OfType<IReturnOperation>()
            .Where(exit => method.IsSameAs(exit.Owner()) && !list.Uses.Exists(use => use.User == exit))
            .Select(exit => NewCollection.Of(exit.ReturnedValue))
            .ToList();
        if (!otherResults.TrueForAll(result => result is { IsList: true, Items.Count: 0, Arguments.IsEmpty: true })
            || ValueFlow.UsesOf(method, site.SemanticModel!) is not { } calls
            || calls.TrueForAll(MemberHome.RunsOnce))
        {
            return null;
        }

        var callers = calls.ConvertAll(call => ListCaller.Of(call, list.Capacity, context));
        return callers.Contains(null)
            ? null
            : new(method, declaration, otherResults.ConvertAll(result => result!.Value.Syntax), callers!);
    }

    private static bool MayTakeBuffer(IMethodSymbol method, MethodDeclarationSyntax declaration)
    {
        if (method is not { Arity: 0, PartialDefinitionPart: null }
            || method.ContainingType.GetMembers(method.Name).Length > 1)
        {
            return false;
        }

        // The compiler lets no stack memory meet a ref struct that could keep it.
        return !method.ContainingType.IsRefLikeType
            && !method.Parameters.Any(other => other.IsOptional || other.IsParams || other.Type.IsRefLikeType)
            && !Directives.BranchInside(declaration, declaration.Span);
    }

    private static bool ReturnsItemsOf(IMethodSymbol method, ITypeSymbol item) =>
        method is { ReturnType: INamedTypeSymbol { Arity: 1 } result, RefKind: RefKind.None }
        && result.IsFramework()
        && result.TypeArguments[0].IsSameAs(item);
}
