namespace Headroom.CodeFixes.Editing;

/// <summary>Works out how to name a framework type in one file, and collects the <c>using</c> lines for that.</summary>
internal sealed class Imports(SemanticModel model, Layout layout, RuleContext context, bool mayImport)
{
    public List<Change> Changes { get; } = [];

    public HashSet<string> Namespaces { get; } = [];

    public string Name(string metadataName, SyntaxNode site)
    {
        string[] parts = metadataName.Split('`');
        string fullName = parts[0];
        string space = fullName.Substring(0, fullName.LastIndexOf('.'));
        string name = fullName.Substring(space.Length + 1);
        int arity = parts.Length > 1 ? int.Parse(parts[1], System.Globalization.CultureInfo.InvariantCulture) : 0;
        var visible = model.LookupSymbols(site.SpanStart, name: name)
            .Where(symbol => ((symbol as INamedTypeSymbol)?.Arity ?? 0) == arity)
            .ToList();
        bool isTaken = !visible.TrueForAll(symbol => (symbol as ITypeSymbol).Is(metadataName));
        if (isTaken || IsRivalledInHiddenCode(name, site) || IsRivalledByHiddenImport(name, metadataName, site))
        {
            return InFull(fullName, site);
        }

        if (visible.Count > 0 && !Importing.ReachesOnlySometimes(space, site, model, context))
        {
            return name;
        }

        if (!mayImport || Importing.Clash(space, model, context) is not null)
        {
            return InFull(fullName, site);
        }

        Add(space, site);
        return name;
    }

    public void Add(string space, SyntaxNode site)
    {
        if (!Importing.Reaches(space, site, model, context))
        {
            Namespaces.Add(space);
            var lines = new UsingLines(model.SyntaxTree, layout, context.Settings.Of(model.SyntaxTree));
            Changes.AddRange(lines.Add(space, site).Except(Changes).ToList());
        }
    }

    /// <summary>Whether another configuration that compiles the site has a type or an alias of that name.</summary>
    private bool IsRivalledInHiddenCode(string name, SyntaxNode site) =>
        context.Project.HiddenCode.Mentions(name)
        && context.Project.HiddenCode.ConditionalDeclarationsOf(name).Any(other =>
            other is { IsHidden: true, Kind: DeclarationKind.Type or DeclarationKind.Alias }
            && other.IsVisibleAt(site)
            && other.ComesAndGoes(BuildCondition.At(site)));

    private bool IsRivalledByHiddenImport(string name, string metadataName, SyntaxNode site) =>
        ExtensionScopes.For(context).BroughtByHiddenImports(name, site)
            .Any(other => !other.IsFramework() && !other.HasName(metadataName));

    private string InFull(string fullName, SyntaxNode site)
    {
        bool isRootVisible = model.LookupSymbols(site.SpanStart, name: fullName.Split('.')[0])
            .All(symbol => symbol is INamespaceSymbol { ContainingNamespace.IsGlobalNamespace: true });
        return isRootVisible ? fullName : "global::" + fullName;
    }
}
