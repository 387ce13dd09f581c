namespace Headroom.Analyzers.Rules.Simd;

/// <summary>The reasons, other than its intrinsics, why a kernel may not be safe to run on more CPUs.</summary>
internal static class KernelRisks
{
    /// <summary>The first such reason, or null.</summary>
    public static string? Find(Kernel kernel, RuleContext context)
    {
        if (kernel.IsCutShort)
        {
            return "it calls too many methods to follow";
        }

        return OtherConfigurations.Risk(kernel, context)
            ?? SecondTest(kernel)
            ?? FloatingPoint.Hazard(kernel)
            ?? DiscardedResult(kernel)
            ?? UnknownCall(kernel)
            ?? NamedPlace(kernel)
            ?? ExpectedRefusal(kernel.Guard)
            ?? NewException(kernel)
            ?? SharedState.Risk(kernel);
    }

    /// <summary>A test with no vector code of its own stands for the guard: it may skip the scalar loop, say.</summary>
    private static string? SecondTest(Kernel kernel) =>
        kernel.Parts
            .SelectMany(part => OtherTests(part, kernel).Where(test => !IsSelfContained(test, part, kernel.Isa)))
            .Select(test => $"{BooleanChains.WholeCondition(test).Quote()} also depends on which path runs")
            .FirstOrDefault();

    /// <summary>
    /// The tests beside the guard that are widened with it, or that the other architecture fails today.
    /// </summary>
    private static IEnumerable<IOperation> OtherTests(KernelPart part, Kernel kernel)
    {
        var (guard, isa) = (kernel.Guard, kernel.Isa);
        bool IsFailedToday(IOperation test) =>
            part == kernel.Own && isa.Tests.IsForOneArchitecture(test) && guard.LeftOutReaches(test);

        return isa.Within(part.Function).Tests
            .Where(test => Functions.Around(test) == part.Function && !test.IsWithin(guard.Condition))
            .Where(test => part.Widened.At(test).Overlaps(guard.LeftOut))
            .Where(test => part.Tests.Contains(test) || IsFailedToday(test));
    }

    private static bool IsSelfContained(IOperation test, KernelPart part, IsaAnalysis isa)
    {
        // A local flag is judged where it is read.
        var user = BooleanChains.WholeCondition(test).Parent;
        if (user is IVariableInitializerOperation or IInterpolationOperation)
        {
            return true;
        }

        if (part.Tests.Contains(test) && IsAssertion(user))
        {
            return true;
        }

        if (Guard.Around(test, isa) is { } other)
        {
            return other.Regions.Any(region => VectorWork.IsIn(region, isa.Source)) || VectorWork.OnlyPrefetches(other);
        }

        return user is IConditionalOperation forBoth && VectorWork.IsIn(forBoth.WhenTrue, isa.Source);
    }

    private static bool IsAssertion(IOperation? user) => user switch
    {
        IArgumentOperation { Parent: IInvocationOperation { TargetMethod.Name: "Assert" } } => true,
        IConditionalOperation check => check.WhenTrue.Statements().LastOrDefault() is IThrowOperation,
        _ => false,
    };

    /// <summary>A step that the fallback takes has no effect here, so the two paths probably disagree.</summary>
    private static string? DiscardedResult(Kernel kernel) =>
        kernel.Operations.OfType<IInvocationOperation>()
            .Where(call => call.Parent is IExpressionStatementOperation && call.Type.IsVector() && call.IsVectorCall())
            .Select(call => $"the result of {call.Quote()} is not used, which looks like a mistake")
            .FirstOrDefault();

    /// <summary>Code that cannot be read may rely on the guard, unless the fallback calls it too.</summary>
    private static string? UnknownCall(Kernel kernel)
    {
        var unknown = kernel.Operations.FirstOrDefault(operation => operation switch
        {
            IInvocationOperation call => IsUnreadable(call, kernel.Isa) && !IsCalledByFallback(call, kernel.Guard),
            _ => operation is IFunctionPointerInvocationOperation or IDynamicInvocationOperation,
        });
        return unknown is null ? null : $"{unknown.Quote()} may need the instruction set";
    }

    /// <summary>A port may copy a helper under another name, and moves its lines.</summary>
    private static string? NamedPlace(Kernel kernel) =>
        kernel.Parts.Skip(1)
            .Where(helper => helper.Function.HasBelow(CallerInfo.NamesItsPlace))
            .Select(helper => $"'{helper.Symbol?.Name}' tells a callee its name or its place")
            .FirstOrDefault();

    private static bool IsUnreadable(IInvocationOperation call, IsaAnalysis isa) => call.TargetMethod switch
    {
        { MethodKind: MethodKind.DelegateInvoke } => call.Instance is not ILocalReferenceOperation,
        var method when method.IsFramework() => false,
        var method => call.IsVirtual || method.IsAbstract || isa.Source.CodeOf(method, call) is null,
    };

    private static bool IsCalledByFallback(IInvocationOperation call, Guard guard)
    {
        bool isDelegate = call.TargetMethod.MethodKind == MethodKind.DelegateInvoke;
        return Functions.OperationsOf(guard.Function).OfType<IInvocationOperation>()
            .Where(other => other.TargetMethod.IsSameAs(call.TargetMethod) && guard.LeftOutReaches(other))
            .Any(other => !isDelegate || Expressions.AreSame(other.Instance, call.Instance));
    }

    /// <summary>A fallback that does none of the work, and tells its callers something other than "not done".</summary>
    private static string? ExpectedRefusal(Guard guard)
    {
        var statements = guard.Fallback.Statements();
        var last = statements.LastOrDefault()?.WithoutImplicitConversions();
        bool isRefusal = last switch
        {
            IReturnOperation { ReturnedValue: { } value } => statements.Length == 1 && IsNonZeroConstant(value),
            IThrowOperation { Exception: var thrown } =>
                !(thrown?.WithoutImplicitConversions().Type).Is("System.PlatformNotSupportedException"),
            { Syntax: ExpressionSyntax } choice => IsNonZeroConstant(choice),
            _ => false,
        };
        return isRefusal && guard.Isa.Tests.Evaluate(guard.Condition).IsDecided
            ? $"callers may expect {last!.Quote()}"
            : null;
    }

    private static bool IsNonZeroConstant(IOperation value) =>
        value.ConstantValue is { HasValue: true, Value: not (null or false) } && value.IntegerConstant() != 0;

    /// <summary>A <c>throw</c> that the richest CPU of the guard's own architecture never met.</summary>
    private static string? NewException(Kernel kernel)
    {
        var richest = kernel.Isa.Model.OtherArchitecture(kernel.Guard.LeftOut);
        return kernel.Operations.OfType<IThrowOperation>()
            .Where(thrown => !kernel.Isa.Reaching(thrown).Overlaps(richest))
            .Select(thrown => $"{kernel.Guard.LeftOutName} would get to {thrown.Quote()}")
            .FirstOrDefault();
    }
}
