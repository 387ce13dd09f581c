namespace Headroom.Analyzers.Syntax;

/// <summary>
/// What the names in a member mean. Most are read from its operations, since the model works each one out anew.
/// </summary>
internal sealed class BoundNames(SemanticModel model, CancellationToken cancellation)
{
    private readonly Dictionary<SimpleNameSyntax, ISymbol> _known = [];

    /// <summary>The calls that the member makes without a name, such as the clauses of a query.</summary>
    private readonly List<(SyntaxNode, ISymbol)> _unnamed = [];

    public static BoundNames Of(IOperation root, CancellationToken cancellation)
    {
        var names = new BoundNames(root.SemanticModel!, cancellation);
        foreach (var operation in root.DescendantsAndSelf())
        {
            names.Add(operation);
        }

        return names;
    }

    /// <summary>Each name in some parts of the member that has a meaning, and then the calls with no name.</summary>
    public IEnumerable<(SyntaxNode Use, ISymbol Symbol)> In(IEnumerable<SyntaxNode> code) => (
        from name in code.SelectMany(part => part.DescendantNodesAndSelf()).OfType<SimpleNameSyntax>()
        let symbol = SymbolOf(name)
        where symbol is not null
        select ((SyntaxNode)name, symbol)).Concat(_unnamed);

    private void Add(IOperation operation)
    {
        if (operation is IInvocationOperation { IsImplicit: true, Syntax: not SimpleNameSyntax } call)
        {
            _unnamed.Add((call.Syntax, call.TargetMethod));
        }
        else if (!operation.IsImplicit
            && Named(operation) is ({ } name, { } symbol)
            && (name.IsVar || name.Identifier.ValueText == symbol.Name))
        {
            _known[name] = symbol;
        }
    }

    private ISymbol? SymbolOf(SimpleNameSyntax name) =>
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
