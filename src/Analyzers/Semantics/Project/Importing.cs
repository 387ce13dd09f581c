using System.Collections.Concurrent;

namespace Headroom.Analyzers.Semantics;

/// <summary>Tells whether a fix needs a <c>using</c>, and whether one could change the rest of the file.</summary>
internal sealed class Importing
{
    /// <summary>The extension methods that the compiler calls with no name in the source.</summary>
    private static readonly string[] CalledImplicitly =
        ["GetEnumerator", "GetAsyncEnumerator", "GetAwaiter", "GetPinnableReference", "Deconstruct"];

    private readonly ConcurrentDictionary<(SyntaxTree File, string Namespace), string?> _clashes = new();

    /// <summary>Whether a namespace is imported in every configuration that compiles a site.</summary>
    public static bool Reaches(string space, SyntaxNode site, SemanticModel model, RuleContext context) =>
        ImportsOf(space, site, model).Any(import => !ComesAndGoes(import, site, context));

    /// <summary>Whether a site sees a namespace only through a <c>using</c> that some configurations lack.</summary>
    public static bool ReachesOnlySometimes(string space, SyntaxNode site, SemanticModel model, RuleContext context) =>
        ImportsOf(space, site, model).Any() && !Reaches(space, site, model, context);

    /// <summary>A name in the file that a new <c>using</c> could give another meaning, or null.</summary>
    public static string? Clash(string space, SemanticModel model, RuleContext context) =>
        context.Project.Shared(_ => new Importing())._clashes.GetOrAdd(
            (model.SyntaxTree, space), _ => FindClash(space, model));

    /// <summary>The names of the types and extension methods that a <c>using</c> brings into scope.</summary>
    public static IEnumerable<string> NamesIn(string space, Compilation compilation)
    {
        var types = TypesIn(space, compilation);
        return types.SelectMany(Spellings).Concat(ExtensionsOf(types).Select(member => member.Name));
    }

    private static IEnumerable<ImportedNamespaceOrType> ImportsOf(string space, SyntaxNode site, SemanticModel model) =>
        model.GetImportScopes(site.SpanStart)
            .SelectMany(scope => scope.Imports)
            .Where(import => import.NamespaceOrType.ToDisplayString() == space);

    private static bool ComesAndGoes(ImportedNamespaceOrType import, SyntaxNode site, RuleContext context)
    {
        if (import.DeclaringSyntaxReference?.GetSyntax() is not { } line)
        {
            return false;
        }

        bool isGlobal = line.SyntaxTree != site.SyntaxTree;
        return (isGlobal && context.Project.OtherBuilds.Vary(BuildSettings.Usings, site.SyntaxTree))
            || BuildCondition.At(site).LeavesOpen(BuildCondition.At(line));
    }

    private static List<INamedTypeSymbol> TypesIn(string space, Compilation compilation)
    {
        var found = space.Split('.').Aggregate(
            (INamespaceSymbol?)compilation.GlobalNamespace,
            (outer, name) => outer?.GetMembers(name).OfType<INamespaceSymbol>().FirstOrDefault());
        return [.. found?.GetTypeMembers()
            .Where(type => compilation.IsSymbolAccessibleWithin(type, compilation.Assembly)) ?? []];
    }

    private static IEnumerable<string> Spellings(INamedTypeSymbol type) =>
        type.Name.EndsWith(nameof(Attribute), StringComparison.Ordinal)
            ? [type.Name, type.Name.Substring(0, type.Name.Length - nameof(Attribute).Length)]
            : [type.Name];

    private static IEnumerable<ISymbol> ExtensionsOf(List<INamedTypeSymbol> types) =>
        types.Where(Extensions.MayHoldSome).SelectMany(Extensions.In);

    private static string? FindClash(string space, SemanticModel model)
    {
        var root = model.SyntaxTree.GetRoot();
        var types = TypesIn(space, model.Compilation);
        var typeNames = new HashSet<string>(types.SelectMany(Spellings));
        var extensions = ExtensionsOf(types).ToLookup(member => member.Name);
        if (Array.Find(CalledImplicitly, name => extensions[name].Any(member => !member.IsFramework())) is { } called)
        {
            return called;
        }

        // A second line for the same namespace is a warning in the configurations that have the first.
        var hidden = HiddenTokens(root);
        var lines = root.DescendantNodes(node => node is CompilationUnitSyntax or BaseNamespaceDeclarationSyntax)
            .OfType<UsingDirectiveSyntax>()
            .Where(line => Branch.At(line.SyntaxTree, line.SpanStart) is not null)
            .SelectMany(line => line.DescendantTokens());
        if (string.Concat(hidden.Concat(lines).Select(token => token.Text)).Contains($"using{space};"))
        {
            return space;
        }

        return ClashInHiddenCode(hidden, typeNames, extensions)
            ?? root.DescendantNodes().OfType<SimpleNameSyntax>().FirstOrDefault(MayChange)?.Identifier.ValueText;

        bool MayChange(SimpleNameSyntax name) => (name.Parent as MemberAccessExpressionSyntax)?.Name == name
            ? MayGoToOtherExtension(name, extensions[name.Identifier.ValueText], model)
            : typeNames.Contains(name.Identifier.ValueText) && MayMeanOtherType(name, types, model);
    }

    private static List<SyntaxToken> HiddenTokens(SyntaxNode root) =>
    [
        .. root.DescendantTrivia(node => node.ContainsDirectives)
            .Where(trivia => trivia.IsKind(SyntaxKind.DisabledTextTrivia))
            .SelectMany(trivia => SyntaxFactory.ParseTokens(trivia.ToString())),
    ];

    /// <summary>Hidden code cannot be bound, so any name that the namespace has too counts.</summary>
    private static string? ClashInHiddenCode(
        List<SyntaxToken> tokens, HashSet<string> typeNames, ILookup<string, ISymbol> extensions) =>
        tokens.Where((token, index) => index > 0 && tokens[index - 1].IsKind(SyntaxKind.DotToken)
                ? extensions.Contains(token.ValueText)
                : typeNames.Contains(token.ValueText))
            .Where(token => token.IsKind(SyntaxKind.IdentifierToken))
            .Select(token => token.ValueText)
            .FirstOrDefault();

    private static bool MayGoToOtherExtension(SimpleNameSyntax name, IEnumerable<ISymbol> rivals, SemanticModel model)
    {
        // An instance member wins over any extension.
        if (!rivals.Any() || model.GetSymbolInfo(name).Symbol is not { } bound || !bound.IsExtension())
        {
            return false;
        }

        var receiver = model.GetTypeInfo(((MemberAccessExpressionSyntax)name.Parent!).Expression).Type;
        int? arguments = (name.Parent.Parent as InvocationExpressionSyntax)?.ArgumentList.Arguments.Count;
        return rivals.Where(rival => !rival.ContainingType.IsSameAs(bound.ContainingType)).Any(Accepts);

        bool Accepts(ISymbol rival)
        {
            if (receiver is null || rival is not IMethodSymbol method)
            {
                return true;
            }

            return method.ReduceExtensionMethod(receiver) is { } reduced
                && (arguments is not { } count || Extensions.Takes(reduced, count));
        }
    }

    private static bool MayMeanOtherType(SimpleNameSyntax name, List<INamedTypeSymbol> types, SemanticModel model)
    {
        if (name.Parent is QualifiedNameSyntax qualified && qualified.Right == name)
        {
            return false;
        }

        var bound = model.GetSymbolInfo(name).Symbol;
        bound = bound is IMethodSymbol { MethodKind: MethodKind.Constructor } ? bound.ContainingType : bound;
        if (bound is not (INamedTypeSymbol or INamespaceSymbol) || types.Exists(bound.OriginalDefinition.IsSameAs))
        {
            return false;
        }

        bool hasRival = types.Exists(type =>
            type.Arity == name.Arity && Spellings(type).Contains(name.Identifier.ValueText));
        return hasRival && !IsFoundBeforeImports(bound, name, model);
    }

    /// <summary>Whether lookup reaches what holds a type before it reaches a scope with <c>using</c> lines.</summary>
    private static bool IsFoundBeforeImports(ISymbol type, SyntaxNode use, SemanticModel model)
    {
        var lastScope = use.Ancestors().OfType<BaseNamespaceDeclarationSyntax>().FirstOrDefault(s => s.Usings.Any());
        string last = lastScope is null ? "" : model.GetDeclaredSymbol(lastScope)!.ToDisplayString();
        string holder = type.ContainingSymbol.ToDisplayString();
        for (var scope = model.GetEnclosingSymbol(use.SpanStart); scope is not null; scope = scope.ContainingSymbol)
        {
            string name = scope.ToDisplayString();
            if (name == holder || name == last)
            {
                return name == holder;
            }
        }

        return false;
    }
}
