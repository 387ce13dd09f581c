namespace Headroom.Analyzers.Rules.Loops;

/// <summary>
/// Words a guard as a person would: <c>n &gt; 0</c> for <c>n - 1 &gt;= 0</c>. The result is stricter where a sum
/// wraps, so it is only for a guard with the loop behind it, or where indexes are assumed to be valid.
/// </summary>
internal static class PlainTests
{
    public static Precondition[] Of(IEnumerable<Precondition> guard)
    {
        var result = new List<Precondition>();
        foreach (var test in guard)
        {
            SumTest[] earlier = [.. result.OfType<SumTest>()];
            var plain = test is SumTest sums ? Simplify(sums, earlier) : test;
            if (!earlier.Any(passed => Implies(passed, plain)))
            {
                result.Add(plain);
            }
        }

        return [.. result];
    }

    private static bool Implies(SumTest passed, Precondition later) =>
        later is SumTest test && passed.Floor >= test.Floor && passed.Left.IsSameAs(test.Left);

    private static SumTest Simplify(SumTest test, SumTest[] earlier)
    {
        var (left, right) = (test.Left.Expanded(), test.Right.Expanded());
        test = new(left, test.Kind, right);
        var (leftTerms, rightTerms) = (left - left.Constant, right - right.Constant);

        // n - 1 >= 0
        if (leftTerms.IsSingle()
            && left.Constant < 0
            && test.Floor - left.Constant is long least and > 0 and <= int.MaxValue)
        {
            return least == 1 ? SumTest.Above(leftTerms, 0) : SumTest.AtLeast(leftTerms, least);
        }

        // n - 1 < length, once an earlier test has shown that n - 1 does not wrap
        if (test.Kind == BinaryOperatorKind.LessThan && left.Constant == -1 && earlier.Any(IsPositive))
        {
            return SumTest.AtMost(leftTerms, right);
        }

        // i <= length - 1
        if (test.Kind == BinaryOperatorKind.LessThanOrEqual && right.Constant == -1 && rightTerms.IsSingle())
        {
            return SumTest.Below(left, rightTerms);
        }

        return test;

        bool IsPositive(SumTest passed) => passed.Floor > 0 && passed.Left.IsSameAs(leftTerms);
    }
}
