namespace Headroom.Analyzers.Semantics;

/// <summary>An <see cref="ExitTest"/> as it stands on entry: <c>First Operator Bound</c>.</summary>
internal sealed record LoopLimit(
    AffineExpression First, BinaryOperatorKind Operator, AffineExpression Bound, AffineExpression TripCount)
{
    /// <summary>Whether it is written with <c>!=</c>. The operator is then that of the direction it moves in.</summary>
    public bool IsInequality { get; private init; }

    public static LoopLimit Of(ExitTest test, AffineExpression first, AffineExpression bound)
    {
        var limit = new LoopLimit(first, test.Operator, bound, test.TripCount(first, bound));
        var towards = test.Stride > 0 ? BinaryOperatorKind.LessThan : BinaryOperatorKind.GreaterThan;
        return test.Kind == ExitTestKind.NotEqual ? limit with { Operator = towards, IsInequality = true } : limit;
    }
}
