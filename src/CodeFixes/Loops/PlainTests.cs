using Headroom.Analyzers.Rules.Loops;

namespace Headroom.CodeFixes.Loops;

/// <summary>Words a guard as a person would. The result may be stricter where a sum wraps, so it is only for a guard with the loop behind it.</summary>
internal static class PlainTests
{
    public static IEnumerable<Precondition> Of(IEnumerable<Precondition> guard)
    {
        var notLeast = new List<Linear>();
        foreach (var test in guard)
        {
            yield return test is SumTest sums ? Plain(new(sums.Left.Opened(), sums.Kind, sums.Right.Opened()), notLeast) : test;
        }
    }

    /// <param name="notLeast">The quantities that earlier tests have shown to be above <c>int.MinValue</c>.</param>
    private static SumTest Plain(SumTest test, List<Linear> notLeast)
    {
        var (left, right) = (test.Left - test.Left.Constant, test.Right - test.Right.Constant);
        if (test is { Kind: BinaryOperatorKind.GreaterThan or BinaryOperatorKind.GreaterThanOrEqual, Left.Constant: < 0, Right.Value: >= 0 } && left.IsSingle()
            && test.Right.Constant - test.Left.Constant + (test.Kind == BinaryOperatorKind.GreaterThan ? 1 : 0) is var least and <= int.MaxValue)
        {
            notLeast.Add(left);
            return least == 1 ? new(left, BinaryOperatorKind.GreaterThan, 0) : new(left, BinaryOperatorKind.GreaterThanOrEqual, least);
        }

        return test switch
        {
            { Kind: BinaryOperatorKind.LessThan, Left.Constant: -1 } when notLeast.Exists(left.IsSameAs) => new(left, BinaryOperatorKind.LessThanOrEqual, test.Right),
            { Kind: BinaryOperatorKind.LessThanOrEqual, Right.Constant: -1 } when right.IsSingle() => new(test.Left, BinaryOperatorKind.LessThan, right),
            _ => test,
        };
    }
}
