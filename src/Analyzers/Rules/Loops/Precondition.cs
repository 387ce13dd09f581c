namespace Headroom.Analyzers.Rules.Loops;

/// <summary>One condition of the guard that a rewrite stands behind.</summary>
internal abstract record Precondition
{
    /// <summary>The extension methods that testing it calls.</summary>
    public virtual IEnumerable<string> ExtensionCalls => [];
}

/// <summary>A comparison of two sums.</summary>
internal sealed record SumTest(AffineExpression Left, BinaryOperatorKind Kind, AffineExpression Right) : Precondition
{
    public static SumTest Below(AffineExpression left, AffineExpression right) =>
        new(left, BinaryOperatorKind.LessThan, right);

    public static SumTest AtMost(AffineExpression left, AffineExpression right) =>
        new(left, BinaryOperatorKind.LessThanOrEqual, right);

    public static SumTest Above(AffineExpression left, AffineExpression right) =>
        new(left, BinaryOperatorKind.GreaterThan, right);

    public static SumTest AtLeast(AffineExpression left, AffineExpression right) =>
        new(left, BinaryOperatorKind.GreaterThanOrEqual, right);

    /// <summary>The test that a limit lets the loop start.</summary>
    /// <param name="cannotWrap">Whether <c>start &lt; start + n</c> may be written as <c>n &gt; 0</c>.</param>
    public static SumTest Entering(LoopLimit limit, bool cannotWrap)
    {
        var count = cannotWrap ? limit.TripCount.Expanded() : limit.TripCount;
        var term = count - count.Constant;
        if (term.IsSingle())
        {
            return count.Constant == 1 ? AtLeast(term, 0) : Above(term, -count.Constant);
        }

        return new(limit.First, limit.Operator, limit.Bound);
    }

    /// <summary>The least value that passes, for a test of the form <c>x &gt; 3</c> or <c>x &gt;= 3</c>.</summary>
    public long? Floor => Kind switch
    {
        BinaryOperatorKind.GreaterThan => Right.Value + 1,
        BinaryOperatorKind.GreaterThanOrEqual => Right.Value,
        _ => null,
    };

    public bool IsSameAs(SumTest other) =>
        Kind == other.Kind && Left.IsSameAs(other.Left) && Right.IsSameAs(other.Right);
}

/// <summary>A test that the loop makes itself.</summary>
internal sealed record OwnTest(IOperation Test) : Precondition;

/// <summary><c>Low &lt;= High</c>, for the ends of a range of values.</summary>
internal sealed record InOrder(IOperation Low, IOperation High) : Precondition;

/// <summary>Two buffers share no storage.</summary>
internal sealed record Disjoint(IOperation First, IOperation Second) : Precondition
{
    public bool AreArrays => First.Type is IArrayTypeSymbol && Second.Type is IArrayTypeSymbol;

    public override IEnumerable<string> ExtensionCalls => AreArrays ? [] : ["Overlaps"];
}

/// <summary>Two arrays have the same type at run time, so whatever one holds can be stored in the other.</summary>
internal sealed record SameArrayType(IOperation First, IOperation Second) : Precondition;

/// <summary>A sum is at least the number of lanes of a vector.</summary>
internal sealed record FillsVector(AffineExpression Sum) : Precondition;

internal sealed record EitherOf(Precondition First, Precondition Second) : Precondition;
