namespace Headroom.Analyzers.Rules.Simd;

/// <summary>Looks at the code that the CPUs which fail a guard run in its place.</summary>
internal static class Fallbacks
{
    /// <summary>Whether they get another vector path, of at most that many bits.</summary>
    public static bool HaveVectorPath(Guard guard, int mostBits) =>
        Run(guard, operation => ComputesWithin(operation, mostBits) || HandlesWholeVector4(operation));

    /// <summary>Whether they get an intrinsic too, or a method that the JIT turns into one.</summary>
    public static bool UseBitInstructions(Guard guard) =>
        Run(guard, operation => VectorWork.Is(operation) || IsBitOperation(operation));

    public static bool HaveLoop(Guard guard) => Run(guard, operation => operation is ILoopOperation);

    private static bool Run(Guard guard, Func<IOperation, bool> test) =>
        RegionsOf(guard).Any(region => VectorWork.Runs(region, guard.Isa.Source, test));

    private static bool ComputesWithin(IOperation operation, int mostBits)
    {
        int bits = VectorWork.WidthOf(operation);
        return bits > VectorWork.Scalar && bits <= mostBits;
    }

    /// <summary>Taking such a vector apart, or building it from all its components, is scalar work.</summary>
    private static bool HandlesWholeVector4(IOperation operation) => operation switch
    {
        ISimpleAssignmentOperation store when IsComponent(store.Target) => IsComponent(store.Value),
        _ when !IsVector3Or4(operation.Type) => false,
        IBinaryOperation or IUnaryOperation or ICompoundAssignmentOperation => true,
        ISimpleAssignmentOperation { IsRef: false } store => store.Value.Variable() is not null,
        IInvocationOperation { TargetMethod: { ReturnsByRef: false } method } =>
            method.IsFramework() || (method.IsAbstract && method.Parameters.Any(taken => IsVector3Or4(taken.Type))),
        IObjectCreationOperation creation => creation.Arguments.Length is 1 or 2,
        _ => false,
    };

    private static bool IsComponent(IOperation value) =>
        value is IFieldReferenceOperation component && IsVector3Or4(component.Field.ContainingType);

    /// <summary>The JIT keeps each of these in one 128-bit register, on every architecture.</summary>
    private static bool IsVector3Or4(ITypeSymbol? type) =>
        type.Is("System.Numerics.Vector3") || type.Is("System.Numerics.Vector4");

    private static bool IsBitOperation(IOperation operation)
    {
        if (operation is not IInvocationOperation { TargetMethod: var method })
        {
            return false;
        }

        return method.ContainingType.Is("System.Numerics.BitOperations")
            || method.ContainingType.Is("System.UInt128")
            || method.Name is "BigMul" or "PopCount" or "LeadingZeroCount" or "TrailingZeroCount";
    }

    private static IEnumerable<IOperation> RegionsOf(Guard guard)
    {
        var earlierIfs = Conditions.EarlierStatements(IfChains.Head(guard.Decision))
            .TakeWhile(statement => statement is IConditionalOperation)
            .Cast<IConditionalOperation>();
        var earlierPaths = IfChains.EarlierLinks(guard.Decision).Concat(earlierIfs)
            .Where(branch => guard.Isa.Tests.Evaluate(branch.Condition).DependsOnCpu)
            .Select(branch => branch.WhenTrue)
            .Where(guard.LeftOutReaches);
        if (guard.Fallback is { } fallback)
        {
            return earlierPaths.Prepend(fallback);
        }

        bool isStatement = guard.Decision.Type is null;
        return isStatement ? earlierPaths.Concat(ImplicitFallback(guard)) : earlierPaths;
    }

    /// <summary>With no <c>else</c>, the fallback is what follows, as far as the first unguarded loop.</summary>
    private static IEnumerable<IOperation> ImplicitFallback(Guard guard)
    {
        bool branchExits = Paths.NeverCompletes(guard.Branch);
        foreach (var next in LaterStatements(IfChains.Head(guard.Decision)))
        {
            bool hasLoop = next.Has(operation => operation is ILoopOperation);
            var nextGuard = Guard.Of(next, guard.Isa);

            // Straight-line code that both paths run may just use the kernel's result.
            bool mayDoTheWork = branchExits || hasLoop || IsBranchOrOwnCall(next);
            if (mayDoTheWork && nextGuard?.Admitted != guard.Admitted)
            {
                yield return next;
            }

            if (hasLoop && nextGuard is null)
            {
                yield break;
            }
        }
    }

    private static bool IsBranchOrOwnCall(IOperation statement) =>
        statement is IConditionalOperation
            or IExpressionStatementOperation
        {
            Operation: IInvocationOperation { TargetMethod.DeclaringSyntaxReferences.IsEmpty: false },
        };

    /// <summary>
    /// The statements after this one, also outside its block, up to the end of a loop's or function's body.
    /// </summary>
    private static IEnumerable<IOperation> LaterStatements(IOperation statement)
    {
        for (var inner = statement; inner is not null && !inner.IsFunction(); inner = EnclosingStatement(inner))
        {
            foreach (var next in IfChains.StatementsAfter(inner))
            {
                yield return next;
            }
        }
    }

    private static IOperation? EnclosingStatement(IOperation statement) => statement.Parent switch
    {
        IBlockOperation { Parent: ILoopOperation } => null,
        IBlockOperation { Parent: IBlockOperation } nested => nested,
        IBlockOperation body => body.Parent,
        _ => null,
    };
}
