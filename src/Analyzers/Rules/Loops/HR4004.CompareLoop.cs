namespace Headroom.Analyzers.Rules.Loops;

/// <summary>A loop that ends at the first difference between two ranges of elements.</summary>
internal sealed record CompareLoop(Scan Scan, CallGuard Guard, ElementRange Left, ElementRange Right)
    : CallFinding(Scan.Loop, Guard, Scan.NeedsPosition ? "CommonPrefixLength" : "SequenceEqual", Scan.Payoff)
{
    /// <summary>Whether the loop ends with the shorter buffer, as <c>CommonPrefixLength</c> does by itself.</summary>
    public bool EndsWithShorter =>
        Scan.NeedsPosition && Loop.Limits.Count == 2 && !Left.SharesBuffer(Right) && EndsAtALimit(Left, Right);

    protected override IEnumerable<string> SpanExtensions => [.. AsSpan(Left, Right), Method];

    private bool EndsAtALimit(params ElementRange[] ranges) => ranges.All(range =>
        Loop.Limits.Any(limit => limit.First.IsSameAs(range.Low) && limit.Bound.IsSameAs(range.Length)));
}

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class CompareLoopAnalyzer() : OperationAnalyzer(Metadata, OperationKind.Loop)
{
    public static readonly RuleMetadata Metadata = new("HR4004", "Replace a compare loop with a vectorised comparison")
    {
        Message = "Use {0}, which compares many elements at once",
        Description = "A loop compares one pair of elements in each iteration, and checks both indexes. "
            + "The runtime's comparisons take a whole vector at a time.",
    };

    protected override Finding? Match(IOperation operation, RuleContext context)
    {
        if (Scan.Of(operation) is not { Hits.Length: 1, Loop: var loop } scan
            || DifferingOperands(scan.Hits[0], loop.Iteration) is not var (first, second))
        {
            return null;
        }

        if (loop.RangeOfOperand(first) is not { } left || loop.RangeOfOperand(second) is not { } right)
        {
            return null;
        }

        // For other types the calls use Equals, which is not the loop's ==.
        if (left.ElementType.BitwiseSize() == 0 || !left.ElementType.IsSameAs(right.ElementType))
        {
            return null;
        }

        // No call finds the last difference.
        if (left.Stride != right.Stride || left.Coincides(right) || (scan.NeedsPosition && left.Stride < 0))
        {
            return null;
        }

        if (!context.Supports(CapabilityFor(scan, left.ElementType), operation.Syntax))
        {
            return null;
        }

        var work = new LoopWork(loop, [left, right]) { FlagTest = scan.FlagTest };
        return CallGuard.For(work, context) is { } guard ? new CompareLoop(scan, guard, left, right) : null;
    }

    private static Capability CapabilityFor(Scan scan, ITypeSymbol type) => type.TypeKind switch
    {
        _ when scan.NeedsPosition => Capability.CommonPrefixLength,
        TypeKind.Enum => Capability.SequenceEqualOfEnums,
        _ => Capability.Spans,
    };

    /// <summary>The two values that differ exactly when the fact holds.</summary>
    private static (IOperation, IOperation)? DifferingOperands(Fact fact, LoopBody iteration)
    {
        if (iteration.Exit is { IsOrdering: true, When.Test: IBinaryOperation ordering })
        {
            return (ordering.LeftOperand, ordering.RightOperand);
        }

        var (test, holds) = (iteration.Resolve(fact.Test), fact.Holds);
        while (Conditions.Unwrap(test) is var (operand, negates))
        {
            (test, holds) = (iteration.Resolve(operand), holds != negates);
        }

        if (test is IInvocationOperation call)
        {
            return holds ? null : ValueSetReader.EqualsOperands(call);
        }

        var differs = holds ? BinaryOperatorKind.NotEquals : BinaryOperatorKind.Equals;
        if (test is not IBinaryOperation { OperatorMethod: null, IsLifted: false } binary
            || binary.OperatorKind != differs)
        {
            return null;
        }

        return binary.RightOperand.IntegerConstant() == 0
            ? OperandsOfDifference(iteration.Resolve(binary.LeftOperand))
            : (binary.LeftOperand, binary.RightOperand);
    }

    /// <summary>
    /// The operands of <c>x - y</c>, <c>x ^ y</c> or <c>x.CompareTo(y)</c>, which is 0 for equal ones.
    /// </summary>
    private static (IOperation, IOperation)? OperandsOfDifference(IOperation value)
    {
        if (value is IBinaryOperation { OperatorMethod: null, IsChecked: false } binary)
        {
            bool isDifference = binary.OperatorKind is BinaryOperatorKind.Subtract or BinaryOperatorKind.ExclusiveOr;
            return isDifference ? (binary.LeftOperand, binary.RightOperand) : null;
        }

        return value is IInvocationOperation { TargetMethod.Name: "CompareTo", Instance: { } left } call
            && left.Type.IsWhole()
            && call.TargetMethod.Parameters[0].Type.IsSameAs(left.Type)
                ? (left, call.Arguments[0].Value)
                : null;
    }
}
