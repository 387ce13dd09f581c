namespace Headroom.Analyzers.Analysis;

/// <summary>How an index moves through a loop: <paramref name="First"/> in the first round, and <paramref name="Stride"/> more in each next one.</summary>
/// <param name="First">In terms of values on entry to the loop.</param>
internal sealed record Walk(Linear First, long Stride)
{
    /// <summary>The index in the last of <paramref name="count"/> rounds.</summary>
    public Linear Last(Linear count) => First + ((count - 1) * Stride);

    public Linear Lowest(Linear count) => Stride < 0 ? Last(count) : First;

    public Linear Highest(Linear count) => Stride < 0 ? First : Last(count);
}

// How often a loop runs and which elements it visits.
internal sealed partial class Loop
{
    /// <summary>A loop with a constant trip count up to this gains nothing from any rewrite.</summary>
    public const int ShortTripCount = 4;

    /// <summary>Whether the index moves towards a bound that stays where it is.</summary>
    public bool IsCounted => Test is { } test && IsInvariant(test.Bound);

    /// <summary>
    /// The number of rounds if no exit is taken, for a <c>foreach</c> over one dimension or a counted loop with a step of one. Zero or less means none,
    /// except that a <c>!=</c> test then runs on. It is exact if start and bound do not wrap, and an inclusive bound is not the last <c>int</c>.
    /// </summary>
    public Linear? Count =>
        Collection is { Type: not IArrayTypeSymbol { Rank: > 1 } } source ? Linear.LengthOf(source)
        : Test is { Index.Step: 1 or -1 } test && IsCounted && Linear.Of(test.Bound) is { } bound
            ? ((bound - test.Index.First) * test.Index.Step) + (test.Kind == LoopTestKind.Inclusive ? 1 : 0)
            : null;

    /// <summary>The number of rounds if constants in the header give it, for any step.</summary>
    public long? ConstantCount => Test is { Index: var index } test && Linear.Of(test.Bound) is { } bound && ((bound - index.First) * Math.Sign(index.Step)).Value is { } distance
        && (distance >= 0 || test.Kind != LoopTestKind.NotEqual) && IsCounted
            ? Math.Max(0, (distance + Math.Abs(index.Step) - (test.Kind == LoopTestKind.Inclusive ? 0 : 1)) / Math.Abs(index.Step))
            : null;

    /// <summary>Whether the loop is known to be too short to gain from a rewrite.</summary>
    public bool IsShort => ConstantCount is { } count ? count <= ShortTripCount : Count is { } rounds && OnEntry().IsAtMost(rounds, ShortTripCount);

    /// <summary>What is known before the first test, which is where <see cref="Count"/> and each <see cref="Walk"/> take their values.</summary>
    public Ranges OnEntry(bool assumeZeroBased = false) =>
        Ranges.At(Operation is IForLoopOperation { Before.IsEmpty: false, Condition: { } test } ? test : Operation, assumeZeroBased);

    /// <summary>How an index in the body or the condition moves. Null unless it is a sum of induction variables and invariants.</summary>
    public Walk? WalkOf(IOperation index)
    {
        Operations.GuardStack();
        if (Inductions.FirstOrDefault(induction => induction.IsEmbedded && induction.Update == index) is { } embedded)
        {
            return new(embedded.First + (((IIncrementOrDecrementOperation)index).IsPostfix ? 0 : embedded.Step), embedded.Step);
        }

        if (Linear.Of(index) is not { } sum)
        {
            return null;
        }

        var result = new Walk(sum.Constant, 0);
        foreach (var (quantity, factor) in sum.Terms)
        {
            var part = Inductions.FirstOrDefault(induction => induction.Variable.IsSameAs(quantity.Variable)) is { } moving ? new Walk(moving.First, moving.Step)
                : DeclaresInRound(quantity.Variable) && Body.Of(index).OnlyValue(quantity.Variable!) is { } value && !index.IsWithin(value) ? WalkOf(value)
                : IsInvariant(quantity.Operation) ? new Walk(Linear.Of(quantity), 0)
                : null;
            if (part is not { First.IsSmall: true, Stride: >= -4096 and <= 4096 })
            {
                return null;
            }

            result = new(result.First + (part.First * factor), result.Stride + (part.Stride * factor));
        }

        return result;
    }

    /// <summary>How the last index of an element moves, if its buffer and its other indexes are invariant.</summary>
    public Walk? WalkOf(Element element) =>
        WalkOf(element.LastIndex) is { } walk && IsInvariant(element.Buffer) && element.Indices.Take(element.Indices.Length - 1).All(IsInvariant) ? walk : null;
}
