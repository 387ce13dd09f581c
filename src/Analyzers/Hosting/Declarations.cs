namespace Headroom.Analyzers.Hosting;

/// <summary>Lists what the compiler would hand to an analyzer in part of a file, without generated members.</summary>
internal sealed class Declarations(SemanticModel model, Predicate<TextSpan> isSought, CancellationToken cancellation)
{
    public SyntaxTree File => model.SyntaxTree;

    public List<ISymbol> Symbols => field ??=
    [
        .. Nodes()
            .Where(node => node is BaseTypeDeclarationSyntax or VariableDeclaratorSyntax)
            .Select(node => model.GetDeclaredSymbol(node, cancellation))
            .OfType<ISymbol>()
            .Distinct(SymbolEqualityComparer.Default),
    ];

    private ILookup<OperationKind, IOperation> ByKind => field ??=
        ExecutableRoots().SelectMany(root => root.DescendantsAndSelf()).ToLookup(operation => operation.Kind);

    public IEnumerable<IOperation> ExecutableRoots() =>
        Nodes()
            .Where(IsExecutable)
            .Select(node => model.GetOperation(node, cancellation))
            .OfType<IOperation>()
            .Select(Operations.Root)
            .Distinct();

    public IEnumerable<IOperation> OperationsOf(OperationKind kind) => ByKind[kind];

    private static bool IsExecutable(SyntaxNode node) =>
        node is StatementSyntax or ArrowExpressionClauseSyntax or EqualsValueClauseSyntax
            or ConstructorInitializerSyntax or PrimaryConstructorBaseTypeSyntax;

    private IEnumerable<SyntaxNode> Nodes() =>
        model.SyntaxTree.GetRoot(cancellation)
            .DescendantNodes(node => !IsExecutable(node) && node is not AttributeListSyntax && IsWanted(node))
            .Where(IsWanted);

    private bool IsWanted(SyntaxNode node) => isSought(node.FullSpan) && !IsMarkedAsGenerated(node);

    private bool IsMarkedAsGenerated(SyntaxNode node)
    {
        if (node is not MemberDeclarationSyntax { AttributeLists.Count: > 0 })
        {
            return false;
        }

        var declaration = node is BaseFieldDeclarationSyntax field ? field.Declaration.Variables[0] : node;
        return model.GetDeclaredSymbol(declaration, cancellation) is { } symbol && GeneratedCode.Marks(symbol);
    }
}
