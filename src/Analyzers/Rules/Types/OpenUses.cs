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
        project.Shared(static _ => new ConcurrentDictionary<object, OpenUses>()).GetOrAdd(
            container.DeclaringSyntaxReferences.Length > 1 ? container : container.DeclaringSyntaxReferences[0].SyntaxTree,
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
        if (index.DisabledWords.Contains(type.Name) || index.Find(type.Name).Any(name => TypeMention.Of(name).Site is { } site && Bind(site, cancellation).Contains(key)))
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
        var opaque = new HashSet<string>(files.SelectMany(file => file.Interfaces).Where(name => !TypeMentions.LooksLikeInterface(name)).Concat(aliases));
        var find = Names.Across(files.ConvertAll(file => file.Names), files.SelectMany(file => file.Classes).Concat(opaque));
        var suspects = files.SelectMany(file => file.InterfaceLike).Concat(opaque.SelectMany(find).Select(TypeMention.Of)).ToList();
        var members = new HashSet<string>(suspects.Where(mention => mention.DeclaresMembers).SelectMany(mention => mention.Declared));
        var byFile = suspects.ToLookup(mention => mention.Type.SyntaxTree);
        var comparisons = files.Where(file => file.Comparisons.Count > 0).SelectMany(file =>
        {
            var own = new HashSet<string>(byFile[file.Comparisons[0].SyntaxTree].SelectMany(mention => mention.Declared));
            bool MayBeInterface(ExpressionSyntax operand) =>
                TypeMentions.LastName(operand) is { } name && (own.Contains(name) || members.Contains(name) || opaque.Contains(name) || TypeMentions.LooksLikeInterface(name));
            return file.Comparisons.Where(test => MayBeInterface(test.Left) || MayBeInterface(test.Right));
        });
        var conversions = suspects.Select(mention => mention.Site).Where(site => site is not (BaseListSyntax or TypeConstraintSyntax));
        var aliased = aliases.SelectMany(find).Select(name => TypeMention.Of(name).Site);
        List<SyntaxNode> unsure = [.. conversions.Concat(aliased).Concat(comparisons).OfType<SyntaxNode>().Distinct()];
        unsure.ForEach(_unbound.Enqueue);
        return new(find, unsure, [.. files.SelectMany(file => file.Names.Disabled)]);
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

    /// <param name="Find">The mentions of a class that the files declare.</param>
    /// <param name="Unsure">Sites that may concern a class which they do not name: those with an interface or an alias.</param>
    private sealed record Index(Func<string, IEnumerable<SimpleNameSyntax>> Find, List<SyntaxNode> Unsure, HashSet<string> DisabledWords)
    {
        public HashSet<string>? Unnamed { get; set; }
    }
}
