using System.Collections.Concurrent;

namespace Headroom.Analyzers.Analysis;

/// <summary>Rules out extension methods from outside the framework by their name alone, which costs far less than binding a call.</summary>
internal sealed class Extensions
{
    private readonly ConcurrentDictionary<SyntaxNode, INamedTypeSymbol[]> _byScope = new();
    private readonly ConcurrentDictionary<INamespaceSymbol, INamedTypeSymbol[]> _byNamespace = new(SymbolEqualityComparer.Default);

    /// <summary>False if all extensions of that name that the code at <paramref name="site"/> can see are the framework's.</summary>
    public static bool MayBeForeign(string name, SyntaxNode site, SemanticModel model, RuleContext context)
    {
        var known = context.Project.Shared(static _ => new Extensions());
        var outermost = site.FirstAncestorOrSelf<MemberDeclarationSyntax>(member => member.Parent is BaseNamespaceDeclarationSyntax or CompilationUnitSyntax);
        return outermost is null || Array.Exists(
            known._byScope.GetOrAdd(outermost.Parent!, _ => known.Holders(outermost, model)),
            holder => !holder.GetMembers(name).IsEmpty || holder.GetTypeMembers().Any(block => !block.GetMembers(name).IsEmpty));
    }

    private INamedTypeSymbol[] Holders(MemberDeclarationSyntax outermost, SemanticModel model)
    {
        var holders = new List<INamedTypeSymbol>(In(model.Compilation.GlobalNamespace));
        for (var home = model.GetDeclaredSymbol(outermost.Parent!) as INamespaceSymbol; home is { IsGlobalNamespace: false }; home = home.ContainingNamespace)
        {
            holders.AddRange(In(model.Compilation.GetCompilationNamespace(home) ?? home));
        }

        foreach (var scope in model.GetImportScopes(outermost.SpanStart))
        {
            foreach (var import in scope.Imports)
            {
                holders.AddRange(import.NamespaceOrType is INamespaceSymbol space ? In(space) : import.NamespaceOrType is INamedTypeSymbol type && !type.IsFramework() ? [type] : []);
            }
        }

        return [.. holders];
    }

    private INamedTypeSymbol[] In(INamespaceSymbol space) => _byNamespace.GetOrAdd(space, static key =>
    {
        var holders = new List<INamedTypeSymbol>();
        foreach (var part in key.ConstituentNamespaces)
        {
            foreach (var type in part.IsFramework() ? ImmutableArray<INamedTypeSymbol>.Empty : part.GetTypeMembers())
            {
                if (type.IsStatic || type.MightContainExtensionMethods)
                {
                    holders.Add(type);
                }
            }
        }

        return [.. holders];
    });
}
