namespace Headroom.Analyzers.Rules.Loops;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class CompareLoopAnalyzer() : OperationAnalyzer(Catalog.CompareLoop, OperationKind.Loop)
{
    protected override Finding? Match(IOperation operation, RuleContext context) => LoopClassifier.Classify(operation, context) as CompareLoop;
}

/// <summary>A loop that stops at the first difference between two stretches.</summary>
internal sealed record CompareLoop(Scan Scan, CallGuard Guard, Stretch Left, Stretch Right)
    : Finding(Scan.Sweep.Loop.Location, $"Use {(Scan.NeedsPosition ? "CommonPrefixLength" : "SequenceEqual")}, which compares many elements at once")
{
    /// <inheritdoc cref="SearchLoop.Whole"/>
    public Scan Whole => Scan.WithNeighbours(null);

    /// <summary>Whether the loop ends where the shorter buffer does, as <c>CommonPrefixLength</c> does by itself.</summary>
    public bool EndsWithShorter { get; private init; }

    public static CompareLoop? Match(Scan scan, RuleContext context)
    {
        // A comparison that goes on after a difference is meant to take constant time.
        var sweep = scan.Sweep;
        if (scan.KeepsGoing || scan.Hits.Length != 1 || Differing(scan.Hits[0], sweep.Shape) is not var (first, second)
            || StretchOf(first) is not { } left || StretchOf(second) is not { } right
            || left.Stride != right.Stride || left.Coincides(right) || left.ElementType.BitwiseSize() == 0 || !left.ElementType.IsSameAs(right.ElementType)
            || (scan.NeedsPosition && left.Stride < 0))
        {
            return null;
        }

        var capability = scan.NeedsPosition ? Capability.CommonPrefixLength : left.ElementType.TypeKind == TypeKind.Enum ? Capability.SequenceEqualOfEnums : Capability.Spans;
        if (!context.Supports(capability, sweep.Loop.Syntax))
        {
            return null;
        }

        var guard = scan.Guard([left, right], [], Failure.Plain, [], context);
        return new(scan, guard, left, right)
        {
            Doubt = guard.Doubt,
            EndsWithShorter = scan.NeedsPosition && left.Low.IsSameAs(sweep.Limits[0].First) && right.Low.IsSameAs(left.Low) && sweep.Limits.Count == 2
                && new[] { left, right }.All(stretch => sweep.Limits.Exists(limit => limit.Bound.IsSameAs(stretch.Length))) && !left.SharesBuffer(right),
        };

        Stretch? StretchOf(IOperation operand) => sweep.StretchOf(sweep.Shape.Resolve(operand.WithoutWidening()).WithoutWidening());
    }

    /// <summary>The two values that differ exactly when the fact holds.</summary>
    private static (IOperation, IOperation)? Differing(Fact fact, LoopBody body)
    {
        if (body.Stop is { IsOrdering: true, When.Test: IBinaryOperation ordering })
        {
            return (ordering.LeftOperand, ordering.RightOperand);
        }

        var (test, holds) = (body.Resolve(fact.Test), fact.Holds);
        while (Conditions.Unwrap(test) is var (operand, negates))
        {
            (test, holds) = (body.Resolve(operand), holds != negates);
        }

        if (test is not IBinaryOperation { OperatorKind: BinaryOperatorKind.Equals or BinaryOperatorKind.NotEquals, OperatorMethod: null, IsLifted: false } comparison)
        {
            return !holds && test is IInvocationOperation call ? ValueSetReader.EqualsOperands(call) : null;
        }

        return holds != (comparison.OperatorKind == BinaryOperatorKind.NotEquals) ? null
            : comparison.RightOperand.IntegerConstant() != 0 ? (comparison.LeftOperand, comparison.RightOperand)
            : body.Resolve(comparison.LeftOperand) switch
            {
                IBinaryOperation { OperatorKind: BinaryOperatorKind.Subtract or BinaryOperatorKind.ExclusiveOr, OperatorMethod: null, IsChecked: false } difference => (difference.LeftOperand, difference.RightOperand),
                IInvocationOperation { TargetMethod.Name: "CompareTo", Instance: { } left, Arguments.Length: 1 } order when left.Type.IsWhole() && order.TargetMethod.Parameters[0].Type.IsSameAs(left.Type) =>
                    (left, order.Arguments[0].Value),
                _ => null,
            };
    }
}
