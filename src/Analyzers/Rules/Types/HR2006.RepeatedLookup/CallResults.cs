namespace Headroom.Analyzers.Rules.Types;

/// <summary>Tells costly work whose result is thrown away from work that the code already does only once.</summary>
internal static class CallResults
{
    /// <summary>False in an initialiser or a constructor, and in the factory of a cache.</summary>
    public static bool MayRunOften(IOperation site) =>
        !MemberHome.RunsOnce(site)
        && site.Root() is IMethodBodyOperation or IBlockOperation { Syntax: ArrowExpressionClauseSyntax }
        && !site.Ancestors().Any(IsFactoryUser);

    public static bool IsStored(IOperation value) =>
        value.Ancestors().FirstOrDefault(outer => outer is not (IConversionOperation or ICoalesceOperation))
            is ICoalesceAssignmentOperation or ISimpleAssignmentOperation { Parent: ICoalesceOperation }
        || (value.Parent is ISimpleAssignmentOperation { Parent: IConversionOperation } store && IsStored(store));

    /// <summary>Whether the code only calls, reads or tests a value, and keeps it nowhere.</summary>
    public static bool IsDropped(IOperation value)
    {
        Operations.GuardStack();
        return ValueFlow.Ends(value, throughFields: false) is { Count: > 0 } ends && ends.TrueForAll(IsLastUse);
    }

    private static bool IsLastUse(IOperation value) => value.Parent switch
    {
        IConversionOperation conversion => IsDropped(conversion),
        IArgumentOperation { Parent: { } call } => call.Callee()?.ContainingType.Is("System.Linq.Enumerable") == true,
        IAssignmentOperation or ISymbolInitializerOperation or IReturnOperation => false,
        IArrayInitializerOperation or ITupleOperation or IDelegateCreationOperation => false,
        _ => !IsCapturedForLater(value),
    };

    private static bool IsCapturedForLater(IOperation use) =>
        use.Variable() is { } variable
        && !variable.ContainingSymbol.IsSameAs(use.Owner())
        && use.Nearest(Operations.IsFunction) is { } function
        && !RepeatedCalls.Around(use).Contains(function);

    private static bool IsFactoryUser(IOperation outer) =>
        outer is ICoalesceAssignmentOperation
        || outer.Callee() is { Name: "GetOrAdd" or "GetOrCreate" or "EnsureInitialized" }
            or { ContainingType.Name: "Lazy" or "ConditionalWeakTable" };
}
