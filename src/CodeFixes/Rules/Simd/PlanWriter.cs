using Headroom.Analyzers.Rules.Simd;

namespace Headroom.CodeFixes.Rules.Simd;

/// <summary>
/// Carries out a <see cref="PortPlan"/>: the changes in place, the added path and the copies of helpers.
/// </summary>
internal sealed class PlanWriter(PortPlan plan, Edit origin)
{
    private readonly ReplacementWriter _copies = new(plan.InCopies, origin);

    public ReplacementWriter InPlace { get; } = new(plan.InPlace, origin);

    /// <param name="except">Code that the caller rewrites itself.</param>
    public void Write(SyntaxNode? except = null)
    {
        foreach (var replacement in InPlace.Outermost().Where(change => except is null || !change.IsWithin(except)))
        {
            var place = replacement.Tree.GetRoot().FindToken(replacement.Span.Start).Parent!;
            origin.In(place).Replace(replacement.Span, InPlace.Text(replacement, place));
        }

        if (plan.AddedPath is { } path)
        {
            new AddedPathWriter(path, _copies, origin).Write(path.TestsToExclude(plan));
            plan.Helpers.ForEach(helper => AddHelper(helper, path.Guard.Decision.Syntax));
        }
    }

    /// <summary>The namespaces that a declaration takes from the <c>using</c> lines of its file.</summary>
    private static IEnumerable<string> ImportsOf(SyntaxNode declaration, SemanticModel model)
    {
        var imported = model.GetImportScopes(declaration.SpanStart)
            .SelectMany(scope => scope.Imports)
            .Select(import => import.NamespaceOrType.ToDisplayString());
        return declaration.DescendantNodes().OfType<SimpleNameSyntax>()
            .Where(name => !name.IsVar)
            .Select(name => NamespaceNeededFor(model.GetSymbolInfo(name).Symbol)?.ToDisplayString())
            .OfType<string>()
            .Intersect(imported);
    }

    /// <summary>The copy has no intrinsics, so their namespaces are not needed.</summary>
    private static INamespaceSymbol? NamespaceNeededFor(ISymbol? symbol) => symbol switch
    {
        IMethodSymbol { IsExtensionMethod: true } or IMethodSymbol { MethodKind: MethodKind.Constructor } =>
            symbol.ContainingNamespace,
        INamedTypeSymbol { ContainingType: null, SpecialType: SpecialType.None } type
            when !InstructionSets.Include(type) =>
            type.ContainingNamespace,
        _ => null,
    };

    private void AddHelper(HelperCopy helper, SyntaxNode guard)
    {
        var (declaration, edit) = (helper.Declaration, origin.In(helper.After));
        if (helper.After == declaration)
        {
            edit.AddMemberAfter(declaration, _copies.Text(declaration, place: declaration));
            return;
        }

        // A copy out of a generated file goes beside the guard, and brings the namespaces that it needs.
        foreach (string space in ImportsOf(declaration, origin.In(declaration).Model))
        {
            edit.Import(space, guard);
        }

        edit.AddMemberFor(guard, helper.After, _copies.Text(declaration, place: guard));
    }
}
