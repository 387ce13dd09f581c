namespace Headroom.Analyzers.Hosting;

/// <summary>Lists what the compiler would hand to an analyzer in part of a file, leaving out what is marked as generated.</summary>
internal static class Declarations
{
    public static IEnumerable<ISymbol> Symbols(SemanticModel model, Predicate<TextSpan> isSought, CancellationToken cancellation) =>
        Nodes(model, isSought, cancellation)
            .Where(node => node is BaseTypeDeclarationSyntax or VariableDeclaratorSyntax)
            .Select(node => model.GetDeclaredSymbol(node, cancellation))
            .OfType<ISymbol>();

    public static IEnumerable<IOperation> ExecutableRoots(SemanticModel model, Predicate<TextSpan> isSought, CancellationToken cancellation) =>
        Nodes(model, isSought, cancellation)
            .Where(IsExecutable)
            .Select(node => model.GetOperation(node, cancellation))
            .OfType<IOperation>()
            .Select(Operations.Root)
            .Distinct();

    private static IEnumerable<SyntaxNode> Nodes(SemanticModel model, Predicate<TextSpan> isSought, CancellationToken cancellation)
    {
        bool IsWritten(SyntaxNode node) =>
            node is not MemberDeclarationSyntax { AttributeLists.Count: > 0 } member
            || model.GetDeclaredSymbol(member is BaseFieldDeclarationSyntax field ? field.Declaration.Variables[0] : member, cancellation)
                ?.HasAttribute("System.CodeDom.Compiler.GeneratedCodeAttribute") != true;

        return model.SyntaxTree.GetRoot(cancellation)
            .DescendantNodes(node => !IsExecutable(node) && node is not AttributeListSyntax && isSought(node.FullSpan) && IsWritten(node))
            .Where(node => isSought(node.FullSpan) && IsWritten(node));
    }

    private static bool IsExecutable(SyntaxNode node) =>
        node is StatementSyntax or ArrowExpressionClauseSyntax or EqualsValueClauseSyntax
            or ConstructorInitializerSyntax or PrimaryConstructorBaseTypeSyntax;
}
