namespace Headroom.Analyzers.Rules.Simd;

/// <summary>Finds the <see cref="Hazards"/> in those parts of a kernel that are cross-platform already.</summary>
internal static class FloatingPoint
{
    public static string? Hazard(Kernel kernel) =>
        kernel.Operations
            .Select(operation => HazardOf(operation, kernel.Guard))
            .FirstOrDefault(found => found is not null);

    private static string? HazardOf(IOperation operation, Guard guard) => operation switch
    {
        IInvocationOperation call when call.TargetMethod.ContainingType.IsVector() => HazardOf(call.TargetMethod),
        IBinaryOperation or ICompoundAssignmentOperation when CombinesLanes(operation) => Hazards.Reduction,
        IAssignmentOperation store when IsRunningTotal(store, guard) => Hazards.Reduction,
        _ => null,
    };

    private static string? HazardOf(IMethodSymbol method)
    {
        bool takesFloats = method.Parameters.Any(parameter => Lane.Of(parameter.Type)?.IsFloat == true);
        return method.Name switch
        {
            _ when method.Name.EndsWith("Native", StringComparison.Ordinal) => Hazards.Native,
            _ when method.Name.EndsWith("Estimate", StringComparison.Ordinal) => Hazards.Native,
            "FusedMultiplyAdd" => Hazards.Fused,
            "Sum" or "Dot" when takesFloats => Hazards.Reduction,
            "Min" or "Max" or "Clamp" when takesFloats => Hazards.MinMax,
            "ConvertToInt32" or "ConvertToInt64" or "ConvertToUInt32" or "ConvertToUInt64" => Hazards.Conversion,
            _ => null,
        };
    }

    private static bool IsFloatVector(ITypeSymbol? type) => type.IsVector() && Lane.Of(type)?.IsFloat == true;

    /// <summary>Scalar arithmetic on the lanes of a vector, as in <c>sums[0] + sums[1]</c>.</summary>
    private static bool CombinesLanes(IOperation arithmetic) =>
        arithmetic.Type.IsFloatingPoint() && arithmetic.HasBelow(part => IsFloatVector(part.Type));

    /// <summary>Whether a store carries a vector from one block of the input to the next.</summary>
    private static bool IsRunningTotal(IAssignmentOperation store, Guard guard)
    {
        if (!IsFloatVector(store.Target.Type) || !OutlivesBlock(store, guard))
        {
            return false;
        }

        return store is ICompoundAssignmentOperation
            || store.IsInLoop()
            || store.Value.HasBelow(part => Expressions.AreSame(part, store.Target));
    }

    private static bool OutlivesBlock(IAssignmentOperation store, Guard guard)
    {
        if (store.Target is not ILocalReferenceOperation { Local: var local })
        {
            return store.Target is IParameterReferenceOperation or IFieldReferenceOperation;
        }

        if (Loop.OfAny(store.Nearest(OperationKind.Loop)) is { } loop)
        {
            return !loop.IsPerIteration(local) && !IsSetFirst(local, loop.Operation);
        }

        bool isDeclaredBeforeGuard = local.Locations[0].SourceSpan.End < guard.Condition.Syntax.SpanStart;
        return store.Root() == guard.Decision.Root() && isDeclaredBeforeGuard;
    }

    /// <summary>Whether each iteration gives the local a new value before it reads it.</summary>
    private static bool IsSetFirst(ILocalSymbol local, ILoopOperation loop)
    {
        var uses = Body.Of(loop).References(local).Where(use => use.IsWithin(loop)).ToList();
        return uses[0].Parent is ISimpleAssignmentOperation first
            && first.Parent?.Parent == loop.Body
            && !uses.Exists(use => use.IsWithin(first.Value));
    }
}
