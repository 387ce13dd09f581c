using System.Collections.Concurrent;

namespace Headroom.Analyzers.Analysis;

/// <summary>Finds the code of a symbol and the code that names it. A file is indexed on first need, and bound only where the name occurs.</summary>
internal sealed class SourceIndex(Compilation compilation)
{
    private readonly ConcurrentDictionary<SyntaxTree, SemanticModel> _models = new();
    private readonly ConcurrentDictionary<ISymbol, IReadOnlyList<IOperation>> _uses = new(SymbolEqualityComparer.Default);
    private readonly ConcurrentDictionary<ISymbol, IReadOnlyList<IOperation>> _writes = new(SymbolEqualityComparer.Default);
    private readonly ConcurrentDictionary<string, SyntaxTree[]> _treesByWord = new();

    /// <summary>Whether another assembly can name the symbol, friend assemblies aside.</summary>
    public static bool IsExported(ISymbol symbol) =>
        symbol is INamespaceSymbol
        || (symbol.DeclaredAccessibility is Accessibility.Public or Accessibility.Protected or Accessibility.ProtectedOrInternal && IsExported(symbol.ContainingSymbol));

    /// <summary>The nearest local function around an operation, or else the root of its member.</summary>
    public static IOperation FunctionOf(IOperation operation) => operation.Nearest(OperationKind.LocalFunction) ?? operation.Root();

    /// <summary>The method, accessor, field or property that a result of <see cref="FunctionOf"/> is the code of.</summary>
    public static ISymbol? SymbolOf(IOperation function) => function switch
    {
        ILocalFunctionOperation local => local.Symbol,
        IFieldInitializerOperation field => field.InitializedFields.FirstOrDefault(),
        IPropertyInitializerOperation property => property.InitializedProperties.FirstOrDefault(),
        IMethodBodyBaseOperation { BlockBody.Locals: { IsEmpty: false } locals } => locals[0].ContainingSymbol,
        IMethodBodyBaseOperation => Memo.Of(function).Method,
        _ => function.SemanticModel!.GetEnclosingSymbol(function.Syntax.Span.End - 1),
    };

    /// <summary>The body or initialiser of a member of this compilation, or of a local function that <paramref name="user"/> can see.</summary>
    public IOperation? CodeOf(ISymbol symbol, IOperation user)
    {
        symbol = symbol is IMethodSymbol method ? (method.ReducedFrom ?? method.PartialImplementationPart ?? method).OriginalDefinition : symbol.OriginalDefinition;
        if (symbol.DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax() is not { } syntax || !compilation.ContainsSyntaxTree(syntax.SyntaxTree))
        {
            return null;
        }

        return syntax switch
        {
            LocalFunctionStatementSyntax => user.SemanticModel!.GetOperation(syntax),
            VariableDeclaratorSyntax { Initializer: { } initializer } => Bind(initializer, user),
            PropertyDeclarationSyntax { Initializer: { } initializer } => Bind(initializer, user),
            BaseMethodDeclarationSyntax or AccessorDeclarationSyntax or ArrowExpressionClauseSyntax => Bind(syntax, user),
            _ => symbol is IPropertySymbol { GetMethod: { } getter } ? CodeOf(getter, user) : null,
        };
    }

    /// <summary>The operations that name a member, type or local function. Documentation and <c>nameof</c> do not count.</summary>
    /// <param name="within">Any operation of the member that declares the symbol, if that is a local function.</param>
    public IReadOnlyList<IOperation> UsesOf(ISymbol symbol, IOperation within) =>
        symbol is IMethodSymbol { MethodKind: MethodKind.LocalFunction }
            ? Find(symbol, within.SemanticModel!, _ => true).ToList()
            : _uses.GetOrAdd(symbol.OriginalDefinition, wanted => [.. Search(wanted, within, _ => true)]);

    /// <summary>The uses of a field or property that assign it or pass it by reference. Code that only reads it is not bound.</summary>
    public IReadOnlyList<IOperation> WritesOf(ISymbol symbol, IOperation within) => _writes.GetOrAdd(symbol.OriginalDefinition, wanted => [.. Search(wanted, within, IsWritten)]);

    private static bool IsWritten(SimpleNameSyntax name) => Members.IsWriteTarget(Fields.Place(name), out _);

    /// <summary>The uses of a member, found one by one and from the nearest file, for a caller that can stop early.</summary>
    public IEnumerable<IOperation> NearestUsesOf(ISymbol symbol, IOperation within) => Search(symbol, within, _ => true);

    private IEnumerable<IOperation> Search(ISymbol symbol, IOperation within, Func<SimpleNameSyntax, bool> isWanted) =>
        TreesThatName(symbol, within.Syntax.SyntaxTree).SelectMany(tree => Find(symbol, ModelOf(tree, within), isWanted));

    private static IEnumerable<IOperation> Find(ISymbol symbol, SemanticModel model, Func<SimpleNameSyntax, bool> isWanted) =>
        Names.In(model.SyntaxTree.GetRoot())[symbol.Name]
            .Where(isWanted)
            .Select(name => UseAt(name, symbol, model))
            .OfType<IOperation>()
            .Where(use => use is not INameOfOperation && use.Nearest(OperationKind.NameOf) is null);

    private static IOperation? UseAt(SimpleNameSyntax name, ISymbol wanted, SemanticModel model)
    {
        var found = Names.Meaning(name, model, out var use);
        return found is null || !Definition(found).IsSameAs(Definition(wanted)) ? null
            : use as IInvocationOperation
                ?? name.AncestorsAndSelf().TakeWhile(node => node is not MemberDeclarationSyntax).Select(node => model.GetOperation(node)).FirstOrDefault(outer => outer is not null);
    }

    private static ISymbol Definition(ISymbol symbol) =>
        (symbol is IMethodSymbol method ? method.ReducedFrom ?? method.PartialDefinitionPart ?? method : symbol).OriginalDefinition;

    private IEnumerable<SyntaxTree> TreesThatName(ISymbol symbol, SyntaxTree nearest)
    {
        yield return nearest;
        var trees = symbol is { DeclaredAccessibility: Accessibility.Private, ContainingType: { } owner }
            ? owner.DeclaringSyntaxReferences.Select(part => part.SyntaxTree).Distinct().Where(compilation.ContainsSyntaxTree)
            : _treesByWord.GetOrAdd(symbol.Name, word => [.. compilation.SyntaxTrees.Where(tree => Words.Occurs(word, tree))]);
        foreach (var tree in trees.Where(tree => tree != nearest))
        {
            yield return tree;
        }
    }

    private IOperation? Bind(SyntaxNode node, IOperation user) => ModelOf(node.SyntaxTree, user).GetOperation(node);

#pragma warning disable RS1030 // A guard, its kernel and the helpers lie in different files.
    private SemanticModel ModelOf(SyntaxTree tree, IOperation user) =>
        tree == user.Syntax.SyntaxTree ? user.SemanticModel! : _models.GetOrAdd(tree, key => compilation.GetSemanticModel(key));
#pragma warning restore RS1030
}
