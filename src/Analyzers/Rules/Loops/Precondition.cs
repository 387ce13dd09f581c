namespace Headroom.Analyzers.Rules.Loops;

/// <summary>One condition of the guard that a rewrite stands behind.</summary>
internal abstract record Precondition;

/// <summary>A comparison of two sums.</summary>
internal sealed record SumTest(Linear Left, BinaryOperatorKind Kind, Linear Right) : Precondition;

/// <summary>A test that the loop makes itself.</summary>
internal sealed record OwnTest(IOperation Test) : Precondition;

/// <summary><c>Low &lt;= High</c>, for the ends of a range of values.</summary>
internal sealed record InOrder(IOperation Low, IOperation High) : Precondition;

/// <summary>Two buffers share no storage.</summary>
internal sealed record Disjoint(IOperation First, IOperation Second) : Precondition;

/// <summary>Two arrays have the same type at run time, so that whatever one holds can be stored in the other.</summary>
internal sealed record SameArrayType(IOperation First, IOperation Second) : Precondition;

/// <summary>A sum is at least the number of lanes of a vector.</summary>
internal sealed record FillsVector(Linear Sum) : Precondition;

internal sealed record EitherOf(Precondition First, Precondition Second) : Precondition;
