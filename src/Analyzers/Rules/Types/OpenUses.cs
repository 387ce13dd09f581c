using System.Collections.Concurrent;

namespace Headroom.Analyzers.Rules.Types;

/// <summary>
/// Finds the code that compiles only while a class is unsealed: a subclass, a constraint, or a conversion or comparison
/// with an interface that the class lacks. Only sites whose spelling makes that possible are bound.
/// </summary>
internal sealed class OpenUses(Compilation compilation, IEnumerable<SyntaxTree> trees)
{
    private readonly object _gate = new();
    private readonly ConcurrentDictionary<SyntaxTree, SemanticModel> _models = new();
    private readonly ConcurrentQueue<SyntaxTree> _unread = new(trees);
    private readonly ConcurrentQueue<SyntaxNode> _unbound = new();
    private Index? _index;

    /// <summary>The uses within the files of one type, which is as far as a private or file-local class can be seen.</summary>
    public static OpenUses In(ProjectContext project, INamedTypeSymbol container) =>
        project.Shared(static _ => new ConcurrentDictionary<(SyntaxTree, INamedTypeSymbol?), OpenUses>()).GetOrAdd(
            (container.DeclaringSyntaxReferences[0].SyntaxTree, container.DeclaringSyntaxReferences.Length > 1 ? container : null),
            _ => new OpenUses(project.Compilation, container.DeclaringSyntaxReferences.Select(part => part.SyntaxTree).Distinct()));

    public bool Include(INamedTypeSymbol type, CancellationToken cancellation)
    {
        // Threads that arrive together share the slow steps, and then find the results cached, instead of waiting for one of them.
        while (_unread.TryDequeue(out var tree))
        {
            TypeMentions.Of(tree, cancellation);
        }

        Index index;
        lock (_gate)
        {
            index = _index ??= Build(cancellation);
        }

        string key = Key(type);
        if (index.DisabledWords.Contains(type.Name) || index.Sites[type.Name].Any(site => Bind(site, cancellation).Contains(key)))
        {
            return true;
        }

        while (_unbound.TryDequeue(out var site))
        {
            Bind(site, cancellation);
        }

        return (index.Unnamed ??= [.. index.Unsure.SelectMany(site => Bind(site, cancellation))]).Contains(key);
    }

    private Index Build(CancellationToken cancellation)
    {
        var files = trees.Select(tree => TypeMentions.Of(tree, cancellation)).ToList();
        var aliases = new HashSet<string>(files.SelectMany(file => file.Aliases));
        var opaque = new HashSet<string>(files.SelectMany(file => file.Interfaces).Concat(aliases));
        bool MayBeInterface(string name) => (name.Length > 1 && name[0] == 'I' && char.IsUpper(name[1])) || opaque.Contains(name);

        var members = new HashSet<string>(files.SelectMany(file => file.Declared).Where(item => item.IsMember && MayBeInterface(item.Type)).Select(item => item.Name));
        var comparisons = files.Where(file => file.Comparisons.Count > 0).SelectMany(file =>
        {
            var own = new HashSet<string>(file.Declared.Where(item => MayBeInterface(item.Type)).Select(item => item.Name));
            return file.Comparisons.Where(test => own.Contains(test.Name) || members.Contains(test.Name) || MayBeInterface(test.Name));
        });
        var sites = files.SelectMany(file => file.Sites).ToList();
        var unsure = sites.Where(site => site.Site is BaseListSyntax or TypeConstraintSyntax ? aliases.Contains(site.Name) : MayBeInterface(site.Name));
        List<SyntaxNode> unsureSites = [.. unsure.Concat(comparisons).Select(site => site.Site).Distinct()];
        unsureSites.ForEach(_unbound.Enqueue);
        return new(sites.ToLookup(site => site.Name, site => site.Site), unsureSites, [.. files.SelectMany(file => file.DisabledWords)]);
    }

    private string[] Bind(SyntaxNode site, CancellationToken cancellation) =>
        TypeMentions.Of(site.SyntaxTree, cancellation).Bound.GetOrAdd(site, _ =>
        {
#pragma warning disable RS1030 // The alternative is a compilation-end diagnostic, which gets no lightbulb.
            var model = _models.GetOrAdd(site.SyntaxTree, tree => compilation.GetSemanticModel(tree));
#pragma warning restore RS1030
            return [.. KeptOpen(site, model, cancellation).OfType<INamedTypeSymbol>().Select(Key)];
        });

    private IEnumerable<ITypeSymbol?> KeptOpen(SyntaxNode site, SemanticModel model, CancellationToken cancellation)
    {
        ITypeSymbol? TypeOf(SyntaxNode node) => model.GetTypeInfo(node, cancellation).Type;
        return site switch
        {
            BaseListSyntax { Parent: { } declaration } => [(model.GetDeclaredSymbol(declaration, cancellation) as INamedTypeSymbol)?.BaseType],
            TypeConstraintSyntax constraint => [TypeOf(constraint.Type)],
            CastExpressionSyntax cast => Mismatches(TypeOf(cast.Expression), TypeOf(cast.Type)),
            BinaryExpressionSyntax test => Mismatches(TypeOf(test.Left), TypeOf(test.Right)),
            PatternSyntax pattern when model.GetTypeInfo(pattern, cancellation) is var types => Mismatches(types.Type, types.ConvertedType),
            CaseSwitchLabelSyntax { Parent.Parent: SwitchStatementSyntax statement } label => Mismatches(TypeOf(statement.Expression), TypeOf(label.Value)),
            ForEachStatementSyntax loop => Mismatches(model.GetForEachStatementInfo(loop).ElementType, TypeOf(loop.Type)),
            _ => [],
        };
    }

    /// <summary>The classes that meet an interface which they lack, also as the elements or type arguments of two types.</summary>
    private IEnumerable<ITypeSymbol?> Mismatches(ITypeSymbol? first, ITypeSymbol? second)
    {
        Operations.GuardStack();
        if (first is null || second is null || first.IsSameAs(second))
        {
            return [];
        }

        var (type, other) = first.TypeKind == TypeKind.Interface ? (second, first) : (first, second);
        bool isOpen = type.TypeKind == TypeKind.Class && other.TypeKind == TypeKind.Interface && !compilation.HasImplicitConversion(type, other);
        var inner = Parts(first).Zip(Parts(second), Mismatches).SelectMany(found => found);
        return isOpen ? inner.Append(type) : inner;
    }

    private static IEnumerable<ITypeSymbol> Parts(ITypeSymbol type) =>
        type is IArrayTypeSymbol array ? [array.ElementType] : (type as INamedTypeSymbol)?.TypeArguments.AsEnumerable() ?? [];

    /// <summary>A name that stays the same from one compilation to the next.</summary>
    private static string Key(ISymbol symbol) =>
        symbol.ContainingSymbol is INamespaceOrTypeSymbol container ? $"{Key(container)}.{symbol.MetadataName}" : symbol.MetadataName;

    /// <param name="Unsure">Sites that may concern a class which they do not name: those with an interface or an alias.</param>
    private sealed record Index(ILookup<string, SyntaxNode> Sites, List<SyntaxNode> Unsure, HashSet<string> DisabledWords)
    {
        public HashSet<string>? Unnamed { get; set; }
    }
}
