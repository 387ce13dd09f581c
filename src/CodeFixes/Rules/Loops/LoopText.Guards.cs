using Headroom.Analyzers.Rules.Loops;

namespace Headroom.CodeFixes.Rules.Loops;

// Writes the conditions of a guard.
internal sealed partial class LoopText
{
    /// <summary>How to write the number of lanes of a vector.</summary>
    public string? LaneCount { get; set; }

    public string All(IEnumerable<Precondition> tests) =>
        string.Join(" && ", tests.Select(test => Code.Operand(Test(test), Precedence.And)));

    /// <summary>The opposite of <see cref="All"/>, for tests that a loop has an iteration.</summary>
    public string NotAll(IEnumerable<Precondition> tests) =>
        string.Join(" || ", tests.Cast<SumTest>().Select(Negation));

    private string Negation(SumTest test)
    {
        bool isLength = test.Left.IsSingle() && test.Left.Terms[0].SymbolicValue.Dimension is not null;
        return isLength && test.Floor == 1 ? $"{Sum(test.Left)} == 0" : Test(test with { Kind = test.Kind.Opposite() });
    }

    private string Test(Precondition test) => test switch
    {
        SumTest sums when sums.Left.Folded().Value is not null && sums.Right.Folded().Value is null =>
            Comparison(Sum(sums.Right), sums.Kind.Mirrored(), Sum(sums.Left)),
        SumTest sums => Comparison(Sum(sums.Left), sums.Kind, Sum(sums.Right)),
        OwnTest own => Of(own.Test),
        InOrder ends => Comparison(Of(ends.Low), BinaryOperatorKind.LessThanOrEqual, Of(ends.High)),
        Disjoint { AreArrays: true } arrays => $"{Receiver(arrays.First)} != {Receiver(arrays.Second)}",
        Disjoint { First.Type: IArrayTypeSymbol } mixed => NoOverlap(mixed.Second, mixed.First),
        Disjoint spans => NoOverlap(spans.First, spans.Second),
        SameArrayType arrays => $"{Receiver(arrays.First)}.GetType() == {Receiver(arrays.Second)}.GetType()",
        FillsVector fills => Comparison(Sum(fills.Sum), BinaryOperatorKind.GreaterThanOrEqual, LaneCount!),
        EitherOf either => $"{Test(either.First)} || {Test(either.Second)}",
        _ => throw new ArgumentOutOfRangeException(nameof(test)),
    };

    public static string Comparison(string left, BinaryOperatorKind kind, string right) =>
        $"{Code.Operand(left, Precedence.Shift)} {Operator(kind)} {Code.Operand(right, Precedence.Shift)}";

    private string NoOverlap(IOperation span, IOperation other)
    {
        edit.Import("System", loop.Syntax);
        return $"!{Receiver(span)}.Overlaps({Of(other)})";
    }
}
