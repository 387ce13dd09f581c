namespace Headroom.Analyzers.Semantics;

/// <summary>
/// An <c>int</c> that one update moves by a constant, once in every full iteration. The update may stand anywhere,
/// as in <c>a[p++]</c> or <c>while (n-- &gt; 0)</c>.
/// </summary>
/// <param name="Reference">The variable, field or auto-property, as <paramref name="Update"/> names it.</param>
/// <param name="Update">The <c>i++</c>, <c>i -= 2</c> or <c>i = i + 1</c>.</param>
internal sealed record InductionVariable(IOperation Reference, int Step, IOperation Update)
{
    /// <summary>The local or parameter. Null for a field or property.</summary>
    public ISymbol? Variable => Reference.Variable();

    /// <summary>Stands for its value when an iteration begins.</summary>
    public SymbolicValue Self { get; } = new(Reference);

    /// <inheritdoc cref="Loop.StartOf"/>
    public IOperation? Start { get; init; }

    /// <summary>
    /// Whether <see cref="Start"/> stands in the header of a <c>for</c>, and so goes if the loop goes.
    /// </summary>
    public bool StartsInHeader { get; init; }

    /// <summary>Whether the header of a <c>for</c> declares it.</summary>
    public bool IsDeclaredInHeader { get; init; }

    /// <summary>
    /// Whether it is a local or a value parameter that nothing else in the loop can write: no call, no reference and
    /// no branch that leaves the loop. For any other, a rule has to rule those out itself.
    /// </summary>
    public bool HasOneWriter { get; init; }

    /// <summary>Its value on entry. If nothing is known of that, <see cref="Self"/> stands for it.</summary>
    public AffineExpression First => AffineExpression.Of(Start) ?? AffineExpression.Of(Self);

    /// <summary>An expression for its value on entry that can stand before the loop.</summary>
    public IOperation ValueBeforeLoop => StartsInHeader ? Start! : Reference;

    /// <summary>Whether the expression names it.</summary>
    public bool Is(IOperation? expression) => Expressions.AreSame(expression, Reference);
}
