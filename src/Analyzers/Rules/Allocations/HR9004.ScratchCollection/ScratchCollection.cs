namespace Headroom.Analyzers.Rules.Allocations;

/// <summary>A collection, builder or array that each iteration makes for itself.</summary>
/// <param name="Loop">The outermost loop around it.</param>
internal sealed record ScratchCollection(
    LocalDeclarationStatementSyntax Declaration,
    ILocalSymbol Local,
    IReadOnlyList<IOperation> References,
    FirstContents Contents,
    SyntaxNode Loop)
    : Finding(Declaration.Declaration.Variables[0].GetLocation(), Local.Name)
{
    public BaseObjectCreationExpressionSyntax? Creation =>
        Declaration.Declaration.Variables[0].Initializer!.Value as BaseObjectCreationExpressionSyntax;
}
