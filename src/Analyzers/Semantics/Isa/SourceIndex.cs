using System.Collections.Concurrent;

namespace Headroom.Analyzers.Semantics;

/// <summary>Finds the code of a symbol and the code that names it, in any file of the compilation.</summary>
internal sealed class SourceIndex(Compilation compilation)
{
    private readonly ConcurrentDictionary<SyntaxTree, SemanticModel> _models = new();
    private readonly ConcurrentDictionary<ISymbol, List<IOperation>> _uses = new(SymbolEqualityComparer.Default);
    private readonly ConcurrentDictionary<ISymbol, List<IOperation>> _writes = new(SymbolEqualityComparer.Default);

    /// <summary>The text of each string, <c>nameof</c>, documentation comment and inactive <c>#if</c>.</summary>
    private List<string> UnboundText => field ??= [.. compilation.SyntaxTrees.SelectMany(UnboundTextIn)];

    /// <summary>The body or initialiser of a member of this compilation, or of a local function.</summary>
    /// <param name="user">Any operation that can see the symbol.</param>
    public IOperation? CodeOf(ISymbol symbol, IOperation user)
    {
        if (symbol is IMethodSymbol method)
        {
            symbol = method.ReducedFrom ?? method.PartialImplementationPart ?? method;
        }

        var syntax = symbol.OriginalDefinition.DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax();
        if (syntax is null || !compilation.ContainsSyntaxTree(syntax.SyntaxTree))
        {
            return null;
        }

        return syntax switch
        {
            VariableDeclaratorSyntax { Initializer: { } initializer } => Bind(initializer),
            PropertyDeclarationSyntax { Initializer: { } initializer } => Bind(initializer),
            BaseMethodDeclarationSyntax or LocalFunctionStatementSyntax => Bind(syntax),
            AccessorDeclarationSyntax or ArrowExpressionClauseSyntax => Bind(syntax),
            _ => symbol is IPropertySymbol { GetMethod: { } getter } ? CodeOf(getter, user) : null,
        };

        IOperation? Bind(SyntaxNode node) => ModelOf(node.SyntaxTree, user).GetOperation(node);
    }

    /// <summary>
    /// The operations that name a member, a type or a local function. A <c>nameof</c> does not count.
    /// </summary>
    /// <param name="user">Any operation that can see the symbol.</param>
    public IReadOnlyList<IOperation> UsesOf(ISymbol symbol, IOperation user) =>
        symbol is IMethodSymbol { MethodKind: MethodKind.LocalFunction }
            ? Bind(NamesIn(user.Syntax.SyntaxTree, symbol), symbol, user)
            : _uses.GetOrAdd(symbol.OriginalDefinition, wanted => Bind(NamesOf(wanted), wanted, user));

    /// <summary>The uses of a field or property that assign it or pass it by reference.</summary>
    public IReadOnlyList<IOperation> WritesOf(ISymbol symbol, IOperation user) =>
        _writes.GetOrAdd(symbol.OriginalDefinition, wanted => Bind(NamesOf(wanted).Where(IsWritten), wanted, user));

    /// <summary>Whether reflection, documentation or another configuration may refer to the symbol.</summary>
    public bool IsNamedIndirectly(ISymbol symbol) =>
        UnboundText.Exists(text => text.Contains(symbol.Name))
        || ProjectContext.Of(compilation).Reflection.Include(symbol)
        || Shadowing.MayHideUseOf(symbol, RuleContext.Of(compilation));

    private static IEnumerable<string> UnboundTextIn(SyntaxTree tree)
    {
        var root = tree.GetRoot();
        var nodes = root.DescendantNodes().Where(node => node
            is LiteralExpressionSyntax { Token.Value: string }
            or InterpolatedStringTextSyntax
            or InvocationExpressionSyntax { Expression: IdentifierNameSyntax { Identifier.Text: "nameof" } });
        var trivia = root.DescendantTrivia().Where(piece => piece.Kind()
            is SyntaxKind.DisabledTextTrivia
            or SyntaxKind.SingleLineDocumentationCommentTrivia
            or SyntaxKind.MultiLineDocumentationCommentTrivia);
        return nodes.Select(node => node.ToString()).Concat(trivia.Select(piece => piece.ToString()));
    }

    private static bool IsWritten(SimpleNameSyntax name) => Members.IsWriteTarget(name.WithQualifier(), out _);

    private static IEnumerable<SimpleNameSyntax> NamesIn(SyntaxTree tree, ISymbol symbol) =>
        Names.In(tree.GetRoot())[symbol.Name];

    private static ISymbol DefinitionOf(ISymbol symbol) =>
        (symbol is IMethodSymbol method ? method.ReducedFrom ?? method.PartialDefinitionPart ?? method : symbol)
            .OriginalDefinition;

    /// <summary>The innermost operation around a name, if the name means the symbol and is evaluated.</summary>
    private static IOperation? UseAt(SimpleNameSyntax name, ISymbol wanted, SemanticModel model)
    {
        if (Names.Meaning(name, model, out var use) is not { } found
            || !DefinitionOf(found).IsSameAs(DefinitionOf(wanted)))
        {
            return null;
        }

        use = use as IInvocationOperation ?? name.OperationAround(model);
        return use is null or INameOfOperation || use.Nearest(OperationKind.NameOf) is not null ? null : use;
    }

    private IEnumerable<SimpleNameSyntax> NamesOf(ISymbol symbol)
    {
        var trees = symbol is { DeclaredAccessibility: Accessibility.Private, ContainingType: { } owner }
            ? owner.DeclaringSyntaxReferences.Select(part => part.SyntaxTree).Where(compilation.ContainsSyntaxTree)
            : compilation.SyntaxTrees;
        return trees.Distinct().SelectMany(tree => NamesIn(tree, symbol));
    }

    private List<IOperation> Bind(IEnumerable<SimpleNameSyntax> names, ISymbol symbol, IOperation user) =>
        [.. names.Select(name => UseAt(name, symbol, ModelOf(name.SyntaxTree, user))).OfType<IOperation>()];

#pragma warning disable RS1030 // A guard, its kernel and the helpers lie in different files.
    private SemanticModel ModelOf(SyntaxTree tree, IOperation user) =>
        tree == user.Syntax.SyntaxTree
            ? user.SemanticModel!
            : _models.GetOrAdd(tree, key => compilation.GetSemanticModel(key));
#pragma warning restore RS1030
}
