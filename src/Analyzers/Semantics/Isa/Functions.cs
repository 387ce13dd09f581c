namespace Headroom.Analyzers.Semantics;

/// <summary>
/// A function is the code of a local function or of a member: a method, an accessor or an initialiser. A lambda counts
/// as part of the function around it.
/// </summary>
internal static class Functions
{
    public static IOperation Around(IOperation operation) =>
        operation.Nearest(OperationKind.LocalFunction) ?? operation.Root();

    /// <summary>The method, accessor, field or property whose code a function is.</summary>
    public static ISymbol? SymbolOf(IOperation function) => function switch
    {
        ILocalFunctionOperation local => local.Symbol,
        IFieldInitializerOperation field => field.InitializedFields.FirstOrDefault(),
        IPropertyInitializerOperation property => property.InitializedProperties.FirstOrDefault(),
        IMethodBodyBaseOperation => function.SemanticModel!.GetDeclaredSymbol(function.Syntax),
        _ => function.SemanticModel!.GetEnclosingSymbol(function.Syntax.Span.End - 1),
    };

    /// <summary>Whether another assembly can name the symbol, friend assemblies aside.</summary>
    public static bool IsExported(ISymbol symbol)
    {
        bool isVisible = symbol.DeclaredAccessibility
            is Accessibility.Public or Accessibility.Protected or Accessibility.ProtectedOrInternal;
        return symbol is INamespaceSymbol || (isVisible && IsExported(symbol.ContainingSymbol));
    }

    /// <summary>
    /// An operation and all within it, in source order, without the local functions that it declares.
    /// </summary>
    public static IEnumerable<IOperation> OperationsOf(IOperation function)
    {
        for (var pending = new Stack<IOperation>([function]); pending.Count > 0;)
        {
            var operation = pending.Pop();
            yield return operation;
            var children = operation.ChildOperations.Reverse();
            foreach (var child in children.Where(child => child is not ILocalFunctionOperation))
            {
                pending.Push(child);
            }
        }
    }
}
