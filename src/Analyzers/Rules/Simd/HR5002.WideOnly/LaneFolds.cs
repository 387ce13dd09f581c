namespace Headroom.Analyzers.Rules.Simd;

/// <summary>Recognises a loop over all lanes of a vector whose result is the same for any number of lanes.</summary>
internal static class LaneFolds
{
    /// <summary>Whether this is the <c>v[lane]</c> of such a loop.</summary>
    public static bool IsReadOfEachLane(IOperation read)
    {
        var index = read switch
        {
            IInvocationOperation { TargetMethod.Name: "GetElement" } call => call.Arguments.For(1),
            IPropertyReferenceOperation { Property.IsIndexer: true } element => element.Arguments.For(0),
            _ => null,
        };
        if (index is null || !read.Type.IsInteger() || FoldOf(read)?.Parent is not { } statement)
        {
            return false;
        }

        return Loop.Of(read.Nearest(OperationKind.Loop)) is { } loop
            && loop.Work.All(step => step == statement)
            && CountsLanes(loop, index);
    }

    /// <summary>A minimum, a maximum, or a total in the lanes' own type, which wraps around just as they do.</summary>
    private static IOperation? FoldOf(IOperation lane)
    {
        if (lane.Parent is IArgumentOperation { Parent: IInvocationOperation call })
        {
            return call.TargetMethod.Name is "Min" or "Max" && call.TargetMethod.IsFramework()
                ? call.Parent as ISimpleAssignmentOperation
                : null;
        }

        return SelfUpdate.Read(lane.Parent) is
        {
            Kind: BinaryOperatorKind.Add or BinaryOperatorKind.Or or BinaryOperatorKind.ExclusiveOr,
            IsChecked: false,
        } total
            ? total.Operation
            : null;
    }

    /// <summary>
    /// Whether the header is <c>for (int index = 0; index &lt; Vector256&lt;T&gt;.Count; index++)</c>.
    /// </summary>
    private static bool CountsLanes(Loop loop, IOperation index)
    {
        if (loop.Condition is not IBinaryOperation { OperatorKind: BinaryOperatorKind.LessThan } test)
        {
            return false;
        }

        return loop.InductionVariableOf(index) is { Step: 1, IsDeclaredInHeader: true } variable
            && variable.Start.IntegerConstant() == 0
            && Expressions.AreSame(index, test.LeftOperand)
            && Vectors.IsWideCount(test.RightOperand);
    }
}
