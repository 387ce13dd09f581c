using System.Collections.Concurrent;

namespace Headroom.Analyzers.Semantics;

/// <summary>Lists the types whose extension members a site can see, in this configuration or in another.</summary>
internal sealed class ExtensionScopes(ProjectContext project)
{
    private readonly ConcurrentDictionary<SyntaxNode, INamedTypeSymbol[]> _byScope = new();
    private readonly ConcurrentDictionary<INamespaceSymbol, INamedTypeSymbol[]> _byNamespace =
        new(SymbolEqualityComparer.Default);

    /// <summary>The namespaces and types that a <c>using</c> in hidden code may name, with that line.</summary>
    private List<(INamespaceOrTypeSymbol Imported, ConditionalDeclaration Line)> HiddenImports => field ??=
    [
        .. from imported in project.HiddenCode.HasImports ? Importable(project.Compilation.GlobalNamespace) : []
           where project.HiddenCode.Mentions(imported.Name)
           from line in project.HiddenCode.ConditionalDeclarationsOf(imported.Name)
           where line is { Kind: DeclarationKind.Import or DeclarationKind.Unknown, IsHidden: true }
           select (imported, line),
    ];

    public static ExtensionScopes For(RuleContext context) => context.Project.Shared(of => new ExtensionScopes(of));

    public IEnumerable<INamedTypeSymbol> At(SyntaxNode site, SemanticModel model)
    {
        var scope = ScopeOf(site);
        return _byScope.GetOrAdd(scope, _ => [.. Visible(scope, site, model).SelectMany(In)])
            .Concat(HiddenImports.Where(line => line.Line.IsVisibleAt(site)).SelectMany(line => In(line.Imported)));
    }

    /// <summary>The types, static members and extensions that hidden <c>using</c> lines bring to a site.</summary>
    public IEnumerable<ISymbol> BroughtByHiddenImports(string name, SyntaxNode site) =>
        from import in HiddenImports
        where import.Line.IsVisibleAt(site)
        from member in import.Imported.GetMembers(name)
            .Where(member => member is ITypeSymbol or { IsStatic: true, Kind: not SymbolKind.Namespace })
            .Concat(In(import.Imported).SelectMany(holder => Extensions.In(holder, name)))
        where import.Line.ComesAndGoes(BuildCondition.At(site))
        select member;

    /// <summary>Whether an extension or a type that only some configurations compile may be in scope.</summary>
    /// <param name="meant">The extension that the site is to call, whose own namespace counts too.</param>
    public bool MayReach(ConditionalDeclaration extension, ISymbol meant, SyntaxNode site, SemanticModel model)
    {
        if (extension.Namespace is not { Length: > 0 } home)
        {
            return true;
        }

        // A using that this build cannot resolve is known only by the last part of its name.
        string?[] importedAs = [home.Substring(home.LastIndexOf('.') + 1), extension.TypeName];
        return Visible(ScopeOf(site), site, model).Append(meant.ContainingNamespace).Any(Holds)
            || importedAs.OfType<string>().SelectMany(project.HiddenCode.ConditionalDeclarationsOf).Any(IsImportAtSite);

        bool Holds(INamespaceOrTypeSymbol imported) =>
            imported.IsNamespace ? imported.ToDisplayString() == home : imported.Name == extension.TypeName;

        bool IsImportAtSite(ConditionalDeclaration line) =>
            line.Kind is DeclarationKind.Import or DeclarationKind.Unknown && line.IsVisibleAt(site);
    }

    public IEnumerable<INamedTypeSymbol> In(INamespaceOrTypeSymbol imported) =>
        imported is INamespaceSymbol space
            ? _byNamespace.GetOrAdd(
                project.Compilation.GetCompilationNamespace(space) ?? space,
                merged => [.. merged.GetTypeMembers().Where(Extensions.MayHoldSome)])
            : new[] { imported }.OfType<INamedTypeSymbol>();

    private static SyntaxNode ScopeOf(SyntaxNode site) =>
        site.FirstAncestorOrSelf<BaseNamespaceDeclarationSyntax>() ?? site.SyntaxTree.GetRoot();

    private static IEnumerable<INamespaceOrTypeSymbol> Visible(SyntaxNode scope, SyntaxNode site, SemanticModel model)
    {
        var innermost = scope is BaseNamespaceDeclarationSyntax declaration
            ? model.GetDeclaredSymbol(declaration)
            : model.Compilation.GlobalNamespace;
        for (var space = innermost as INamespaceSymbol; space is not null; space = space.ContainingNamespace)
        {
            yield return space;
        }

        foreach (var import in model.GetImportScopes(site.SpanStart).SelectMany(imports => imports.Imports))
        {
            yield return import.NamespaceOrType;
        }
    }

    private IEnumerable<INamespaceOrTypeSymbol> Importable(INamespaceSymbol space) =>
        space.GetNamespaceMembers()
            .SelectMany(Importable)
            .Concat(MayBeNamed(space) ? space.GetTypeMembers().AsEnumerable() : [])
            .Append(space);

    private bool MayBeNamed(INamespaceSymbol space) =>
        space.IsGlobalNamespace || project.HiddenCode.Mentions(space.Name);
}
