namespace Headroom.Analyzers.Syntax;

/// <summary>
/// What the names in a member mean. Most are read from its operations, since the model works each one out anew.
/// </summary>
internal sealed class BoundNames(SemanticModel model, CancellationToken cancellation)
{
    private readonly Dictionary<SimpleNameSyntax, ISymbol> _known = [];

    public static BoundNames In(IOperation root, CancellationToken cancellation)
    {
        var names = new BoundNames(root.SemanticModel!, cancellation);
        foreach (var operation in root.DescendantsAndSelf().Where(operation => !operation.IsImplicit))
        {
            if (Named(operation) is ({ } name, { } symbol) && (name.IsVar || name.Identifier.ValueText == symbol.Name))
            {
                names._known[name] = symbol;
            }
        }

        return names;
    }

    public ISymbol? SymbolOf(SimpleNameSyntax name) =>
        _known.TryGetValue(name, out var known) ? known : model.GetSymbolInfo(name, cancellation).Symbol;

    private static (SimpleNameSyntax?, ISymbol?) Named(IOperation operation) => operation switch
    {
        ILocalReferenceOperation or IParameterReferenceOperation =>
            (operation.Syntax as SimpleNameSyntax, operation.Variable()),
        IMemberReferenceOperation { Syntax: ExpressionSyntax use } reference => (use.LastName(), reference.Member),
        IInvocationOperation { TargetMethod.MethodKind: MethodKind.DelegateInvoke } => default,
        IInvocationOperation { Syntax: InvocationExpressionSyntax use } call => (use.CalleeName(), call.TargetMethod),
        IVariableDeclaratorOperation { Syntax.Parent: VariableDeclarationSyntax { Type.IsVar: true } line } local =>
            (line.Type as SimpleNameSyntax, local.Symbol.Type),
        _ => default,
    };
}
