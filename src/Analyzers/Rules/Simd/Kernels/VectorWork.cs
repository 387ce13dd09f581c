namespace Headroom.Analyzers.Rules.Simd;

/// <summary>Tells code that computes with vectors from code that only builds one or reads its lanes, as a scalar fallback may.</summary>
internal static class VectorWork
{
    /// <summary>Stands for an instruction that has no vector operand, such as a population count.</summary>
    public const int Scalar = 1;

    /// <summary>The width at which an operation computes, <see cref="Scalar"/>, or 0 if it is ordinary code.</summary>
    public static int WidthOf(IOperation operation) => operation switch
    {
        { Kind: not (OperationKind.Invocation or OperationKind.Binary or OperationKind.Unary or OperationKind.CompoundAssignment) } => 0,
        IInvocationOperation call when Instructions.IsIntrinsic(call) => Instructions.IsHint(call) || call.Arguments.IsEmpty || call.TargetMethod.Name == "CpuId" ? 0 : Math.Max(Instructions.WidthOf(call.TargetMethod), Scalar),
        IInvocationOperation call => IsPassive(call.TargetMethod.Name) ? 0 : WidthOf(call.TargetMethod.ContainingType),
        IBinaryOperation binary => WidthOf(binary.LeftOperand.Type),
        IUnaryOperation or ICompoundAssignmentOperation => WidthOf(operation.Type),
        _ => 0,
    };

    public static bool IsIn(IEnumerable<IOperation> regions, SourceIndex source) => regions.Any(region => Runs(region, source, operation => WidthOf(operation) > 0));

    public static bool IsOnlyHints(GuardSite site) =>
        site is { Branch: { } branch, Fallback: null } && branch.Statements().All(statement => statement is IExpressionStatementOperation { Operation: var call } && Instructions.IsHint(call));

    /// <summary>Whether machines that fail the guard get another vector path, of at most <paramref name="width"/> bits.</summary>
    public static bool HasAlternative(GuardSite site, int width)
    {
        bool Counts(IOperation operation) => width == Scalar
            ? WidthOf(operation) > 0 || operation is IInvocationOperation { TargetMethod: { ContainingType.Name: "BitOperations" or "UInt128" } or { Name: "BigMul" or "PopCount" or "LeadingZeroCount" or "TrailingZeroCount" } }
            : WidthOf(operation) is > Scalar and var own && own <= width;
        return Alternatives(site).Any(region => Runs(region, site.Guards.Source, Counts));
    }

    /// <summary>Whether an operation of the region passes the test, or one of the project's methods that it calls, two calls deep.</summary>
    private static bool Runs(IOperation region, SourceIndex source, Func<IOperation, bool> test)
    {
        HashSet<IOperation>? direct = null, indirect = null;
        IOperation? CodeOf(IOperation step) =>
            step.Kind == OperationKind.Invocation && source.CodeOf(((IInvocationOperation)step).TargetMethod, step) is { } code && code.Syntax != region.Root().Syntax ? code : null;
        bool InIndirect(IOperation step) => CodeOf(step) is { } code && (indirect ??= []).Add(code) && code.Has(test);
        bool InDirect(IOperation step) => CodeOf(step) is { } code && (direct ??= []).Add(code) && (code.Has(test) || code.Has(InIndirect));

        // The region itself is searched first, since a callee may have to be bound.
        return region.Has(test) || region.Has(InDirect);
    }

    private static IEnumerable<IOperation> Alternatives(GuardSite site)
    {
        var reach = site.Guards.Within(site.Decision);
        bool IsOpenGuard(IOperation statement) =>
            statement is IConditionalOperation branch && site.Guards.Tests.Evaluate(branch.Condition).DependsOnMachine && reach.At(branch.WhenTrue).Overlaps(site.Target);

        if (site.Fallback is { } fallback)
        {
            yield return fallback;
        }

        var head = GuardSite.HeadOf(site.Decision);
        for (var link = site.Decision; link != head;)
        {
            link = link.Parent!;
            if (IsOpenGuard(link))
            {
                yield return ((IConditionalOperation)link).WhenTrue;
            }
        }

        foreach (var earlier in Conditions.EarlierStatements(head))
        {
            if (earlier is not IConditionalOperation branch)
            {
                break;
            }

            if (IsOpenGuard(branch))
            {
                yield return branch.WhenTrue;
            }
        }

        if (site.Fallback is not null || site.Decision.Type is not null)
        {
            yield break;
        }

        // What follows is the fallback, as far as the first loop. Straight-line code there may just use the kernel's result.
        bool exits = Paths.NeverCompletes(site.Branch);
        for (var inner = head; inner is not null && !inner.IsFunction(); inner = inner.Parent is IBlockOperation { Parent: not ILoopOperation } block ? block.Parent is IBlockOperation ? block : block.Parent : null)
        {
            foreach (var next in GuardSite.Following(inner))
            {
                bool hasLoop = next.Has(operation => operation is ILoopOperation);
                var guard = GuardSite.Of(next, site.Guards);
                if (guard?.Taking != site.Taking && (exits || hasLoop || next is IConditionalOperation or IExpressionStatementOperation { Operation: IInvocationOperation { TargetMethod.DeclaringSyntaxReferences.IsEmpty: false } }))
                {
                    yield return next;
                }

                if (hasLoop && guard is null)
                {
                    yield break;
                }
            }
        }
    }

    private static int WidthOf(ITypeSymbol? type) => type?.Name == "Vector" && type.IsFramework() ? 128 : Lane.WidthOf(type);

    private static bool IsPassive(string name) =>
        name.StartsWith("As", StringComparison.Ordinal) || name.StartsWith("Create", StringComparison.Ordinal) || name.StartsWith("Get", StringComparison.Ordinal)
        || name.StartsWith("To", StringComparison.Ordinal) || name.StartsWith("With", StringComparison.Ordinal) || name.EndsWith("CopyTo", StringComparison.Ordinal);
}
