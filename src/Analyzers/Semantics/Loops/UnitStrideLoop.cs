namespace Headroom.Analyzers.Semantics;

/// <summary>
/// A view of a <see cref="Semantics.Loop"/> whose induction variables move one element at a time up to an invariant
/// limit, so that one call can stand for all its iterations. Its sums keep the author's words: see <see cref="Sums"/>.
/// </summary>
internal sealed partial class UnitStrideLoop
{
    private readonly List<InductionVariable> _variables = [];
    private readonly List<LoopLimit> _limits = [];
    private readonly List<IOperation> _header = [];
    private readonly Dictionary<InductionVariable, AffineExpression> _firstValues = [];
    private readonly Dictionary<InductionVariable, IOperation> _headerStarts = [];

    /// <summary>The header's other locals, such as the <c>n</c> of <c>for (int i = 0, n = a.Length; ..)</c>.</summary>
    private readonly Dictionary<ISymbol, AffineExpression> _aliases = new(SymbolEqualityComparer.Default);

    private UnitStrideLoop(LoopBody iteration)
    {
        Iteration = iteration;
        Facts = Ranges.At(iteration.Loop.Operation);
    }

    public LoopBody Iteration { get; }

    public Loop Loop => Iteration.Loop;

    /// <summary>
    /// The induction variables, or the hidden index of a <c>foreach</c>. The one that the condition tests comes last,
    /// since the final values of the others are computed from its old one.
    /// </summary>
    public IReadOnlyList<InductionVariable> Variables => _variables;

    /// <summary>The <see cref="Variables"/> that code may read after the loop.</summary>
    public IReadOnlyList<InductionVariable> LiveVariables => field ??= _variables.FindAll(IsLive);

    /// <summary>One limit, or two that count up from the same start.</summary>
    public IReadOnlyList<LoopLimit> Limits => _limits;

    /// <summary>The number of iterations, if there are any and no exit is taken.</summary>
    public AffineExpression TripCount { get; private set; } = 0;

    /// <summary>Whether the sides of the test move towards each other. The trip count is then their distance.</summary>
    public bool Converges { get; private set; }

    /// <summary>Stands for the lesser bound, if there are two limits.</summary>
    public SymbolicValue? LesserBound { get; private set; }

    /// <summary>Whether it may run with a trip count below one, through <c>!=</c> or a test that wraps.</summary>
    public bool MayOverrun { get; private set; }

    /// <summary>What the header evaluates even if there is no iteration.</summary>
    public IReadOnlyList<IOperation> Header => _header;

    /// <summary>What is known on entry. Ask it about <see cref="Sums.Folded"/> sums.</summary>
    public Ranges Facts { get; private set; }

    /// <summary>What is known on entry if there is an iteration.</summary>
    public Ranges FactsIfEntered => field ??= Facts.Assuming(1, TripCount.Folded());

    /// <summary>The tests of the condition after the limits.</summary>
    public IReadOnlyList<IOperation> OtherTests => [.. Loop.Tests.Skip(_limits.Count)];

    /// <summary>The steps that do more than move an induction variable.</summary>
    public IReadOnlyList<IOperation> Work => field ??= [.. Iteration.Steps.Except(_variables.Select(v => v.Update))];

    /// <summary>A property whose getter cannot be seen. This view takes it for a field, so no fix is proven.</summary>
    public IOperation? UnknownGetter =>
        Loop.FullIterationEffects.UnknownCode.Concat(Effects.Of(_header).UnknownCode).FirstOrDefault();

    private Effects KnownEffects => field ??= Loop.FullIterationEffects.WithoutUnknownCode(IsGetter);

    /// <summary>Whether the expression is the same in every iteration, and can be written outside the loop.</summary>
    /// <param name="isRuledOut">Picks the reads for which the caller itself shows that no write interferes.</param>
    public bool IsLoopInvariant(IOperation expression, Func<Access, bool>? isRuledOut = null)
    {
        var value = Effects.Of(expression).WithoutUnknownCode(IsGetter);
        return value.Functions.Count == 0
            && !value.Reads.Any(read => Loop.Operation.Locals.Include(read.Symbol))
            && Loop.IsLoopInvariant(isRuledOut is null ? value : value.WithoutReads(isRuledOut), KnownEffects);
    }

    /// <summary>The elements that the expression visits, if it is an element that moves with the loop.</summary>
    public ElementRange? RangeOf(IOperation expression)
    {
        var use = Iteration.Resolve(expression);
        if (Loop.Item is { } item && item.IsSameAs(use.Variable()))
        {
            return new(use, Loop.Collection!, _variables.Last().Value(), Stride: 1, Low: 0, TripCount);
        }

        if (Element.Of(use) is not { IsInGrid: false } element || !use.Type.CanBeTypeArgument())
        {
            return null;
        }

        if (!IsLoopInvariant(element.Buffer) || NewObjects.MayBeMadeIn(element.Buffer))
        {
            return null;
        }

        if (Read(element.LastIndex) is not { } position || StrideOf(position) is not (1 or -1))
        {
            return null;
        }

        var pattern = new AccessPattern(OnEntry(position), StrideOf(position));
        return new(use, element.Buffer, position, (int)pattern.Stride, pattern.Lowest(TripCount), TripCount);
    }

    /// <summary>Like <see cref="RangeOf"/>, for an operand that may have been widened.</summary>
    public ElementRange? RangeOfOperand(IOperation operand) =>
        RangeOf(Iteration.Resolve(operand.WithoutWidening()).WithoutWidening());

    /// <summary>An <c>int</c> as a sum of invariants and of the variables at the start of an iteration.</summary>
    /// <param name="at">Where in the iteration it counts as evaluated, if not where it stands.</param>
    public AffineExpression? Read(IOperation expression, IOperation? at = null)
    {
        Operations.GuardStack();
        var value = Iteration.Resolve(expression);
        if (value != expression)
        {
            return Read(value);
        }

        if (value.Type?.SpecialType is not (>= SpecialType.System_Char and <= SpecialType.System_Int32))
        {
            return null;
        }

        if (Sums.Literal(value) is { } literal)
        {
            return literal;
        }

        if (Loop.InductionVariableOf(value) is { } variable)
        {
            return variable.Value() + Loop.OffsetAt(variable, at ?? value);
        }

        if (value.WithoutWidening() != value)
        {
            return Read(value.WithoutWidening(), at);
        }

        return Sums.AsAddition(value) is var (addition, sign) ? ReadAddition(addition, sign, at) : ReadInvariant(value);
    }

    /// <summary>How much a sum of <see cref="Read"/> grows in an iteration.</summary>
    public long StrideOf(AffineExpression sum) => Loop.StrideOf(sum);

    /// <summary>A sum of <see cref="Read"/> in the first iteration.</summary>
    public AffineExpression OnEntry(AffineExpression sum) =>
        _variables.Aggregate(sum, (result, variable) => result.Replace(variable.Self, FirstValue(variable)));

    /// <summary>The value on entry, which is the variable itself if the loop goes on from wherever it stood.</summary>
    public AffineExpression FirstValue(InductionVariable variable) =>
        _firstValues.TryGetValue(variable, out var first) ? first : variable.Value();

    /// <summary>What the variable holds after a loop that ran to its limit.</summary>
    public AffineExpression FinalValue(InductionVariable variable) =>
        FirstValue(variable) + ((TripCount + (MovesInTest(variable) ? 1 : 0)) * variable.Step);

    /// <summary>What the first part of a <c>for</c> header sets the variable to.</summary>
    public IOperation? HeaderStart(InductionVariable variable) =>
        _headerStarts.TryGetValue(variable, out var start) ? start : null;

    /// <summary>Whether the test moves it, as in <c>while (n-- > 0)</c>, and so once more than the body runs.</summary>
    public bool MovesInTest(InductionVariable variable) => variable.Update.IsWithin(Loop.Tests.FirstOrDefault());

    /// <summary>Whether this is the hidden index of a <c>foreach</c>.</summary>
    public bool IsHidden(InductionVariable variable) => variable.Update == Loop.Operation;

    /// <summary>
    /// Whether a counter or total that the loop writes may be one of the elements under another name.
    /// </summary>
    public bool MayOverwrite(ElementRange range)
    {
        var element = new Access(AccessKind.Element, range.Use, Container: range.Buffer);
        return !range.IsString && Loop.FullIterationEffects.Writes.Any(write =>
            write.Kind != AccessKind.Element && !IsItem(write) && Aliasing.MayOverlap(write, element));

        bool IsItem(Access write) => Loop.Item is { } item && item.IsSameAs(write.Symbol);
    }

    private static bool IsGetter(IOperation step) =>
        step is IPropertyReferenceOperation { Property.IsIndexer: false } && !Places.IsStoredTo(step);

    private bool IsLive(InductionVariable variable) =>
        !IsHidden(variable) && !variable.IsDeclaredInHeader && Loop.IsReadAfterwards(variable.Reference);

    private AffineExpression? ReadAddition(IBinaryOperation addition, int sign, IOperation? at)
    {
        if (Read(addition.LeftOperand, at) is not { } left || Read(addition.RightOperand, at) is not { } right)
        {
            return null;
        }

        var sum = left + (right * sign);
        return sum.IsSmall ? sum : null;
    }

    private AffineExpression? ReadInvariant(IOperation value)
    {
        if (value.Variable() is { } variable && _aliases.TryGetValue(variable, out var aliased))
        {
            return aliased;
        }

        return IsLoopInvariant(value) ? Sums.AsOneTerm(value) : null;
    }
}
