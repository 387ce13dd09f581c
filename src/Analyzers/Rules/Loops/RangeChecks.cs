namespace Headroom.Analyzers.Rules.Loops;

/// <summary>What a rewrite does differently from its loop when a buffer is null or an index is invalid.</summary>
[Flags]
internal enum Failure
{
    /// <summary>It throws before it writes anything, and takes a null array for an empty one.</summary>
    Plain = 0,

    /// <summary>It throws for a null buffer, as the methods of <c>Array</c> and <c>string</c> do.</summary>
    RejectsNull = 1,

    /// <summary>The loop's first round reads both ends, so that it too fails before it writes.</summary>
    AtEitherEnd = 2,

    /// <summary>The loop may write in its first round before it fails, so the rewrite must not fail at all.</summary>
    AfterWrite = 4,

    /// <summary>It throws for an empty part at the start of a buffer, as <c>LastIndexOf</c> with a start of -1 does.</summary>
    RejectsEmptyPart = 8,
}

/// <summary>
/// Works out which ends of a loop's stretches must be tested. The end where the loop starts usually needs no test,
/// since loop and rewrite both fail there before they have done anything.
/// </summary>
internal sealed class RangeChecks
{
    private readonly Sweep _sweep;
    private Ranges _running;

    public RangeChecks(Sweep sweep, IReadOnlyList<Stretch> stretches, IReadOnlyList<IOperation> values, Failure failure)
    {
        _sweep = sweep;
        _running = sweep.FactsIfEntered;
        bool mustSucceed = MustSucceed(sweep, stretches, failure), isChecked = sweep.Loop.Operation.IsInCheckedContext();
        ValuesMayThrow = values.Any(value => Effects.Of(value).MayThrow) || stretches.Any(HasRiskyOffset);
        static bool ComesLast(Stretch stretch) => Places.IsStoredTo(stretch.Use) && stretch.Use.Parent is ISimpleAssignmentOperation;
        foreach (var stretch in stretches.Where(stretch => !ComesLast(stretch)).Concat(stretches.Where(ComesLast)))
        {
            // With two faults at once, the loop's first one decides which exception is thrown.
            bool bothEnds = mustSucceed || ValuesMayThrow || sweep.MayRunOn || stretches.Any(other => !other.SharesBuffer(stretch) && IsUntried(other)) || !Fits(stretch.Low);
            bool farEnd = !failure.HasFlag(Failure.AtEitherEnd);
            bool mayOverflow = isChecked && !(Holds(0, stretch.Low) && Fits(stretch.End))
                && !(stretch.Low.IsSingle() && stretch.End.IsSameAs(stretch.Length) && stretch.Buffer.Type.IsSpan());
            if ((bothEnds || (farEnd && stretch.Stride < 0)) && !Holds(0, stretch.Low))
            {
                Add(stretch, new(stretch.Low, BinaryOperatorKind.GreaterThanOrEqual, 0));
                Learn(stretch, 0, stretch.Low);
            }

            if (((bothEnds || (farEnd && stretch.Stride > 0)) && !Holds(stretch.End, stretch.Length)) || (IsUntried(stretch) && !failure.HasFlag(Failure.RejectsNull) && !IsMeasured(stretch)))
            {
                Add(stretch, EndsWithin(stretch));
                Learn(stretch, stretch.End, stretch.Length);
            }

            if (mustSucceed && IsUntried(stretch))
            {
                Unguardable ??= $"{stretch.Buffer.Quote()} may be null";
            }
            else if (mayOverflow)
            {
                Unguardable ??= $"the indexes of {stretch.Buffer.Quote()} may overflow";
            }
        }
    }

    public List<SumTest> Tests { get; } = [];

    /// <summary>Whether a <c>catch</c> around the loop would notice that a call throws another exception than an indexer does.</summary>
    public bool IsWatched => HasWatcher(_sweep.Loop.Operation);

    /// <summary>The first stretch that needs a test.</summary>
    public Stretch? Suspect { get; private set; }

    /// <summary>Why no test can make the rewrite fail as the loop does, if so.</summary>
    public string? Unguardable { get; }

    /// <summary>Whether a value or an offset may throw, so that it must not be evaluated for a loop with no rounds.</summary>
    public bool ValuesMayThrow { get; }

    /// <summary>Whether a test subtracts from the count or compares it, which is only sound if the count has not wrapped.</summary>
    public bool CountMayWrap { get; private set; }

    /// <summary>Whether a test shows that a bound such as <c>start + count</c> does not wrap.</summary>
    public bool RulesOutWrapping { get; private set; }

    /// <summary>False if <see cref="Unguardable"/> would be null, which shows without any proof.</summary>
    public static bool MayBeUnguardable(Sweep sweep, IReadOnlyList<Stretch> stretches, Failure failure) => MustSucceed(sweep, stretches, failure) || sweep.Loop.Operation.IsInCheckedContext();

    /// <summary>Whether a comparison of sums is known to hold whenever the loop has rounds.</summary>
    public bool Holds(Linear low, Linear high) => _sweep.MayRunOn ? low.Folded().Value <= high.Folded().Value : _running.IsAtMost(low.Folded(), high.Folded());

    public bool MayBeNull(IOperation buffer) =>
        !buffer.Type!.IsValueType && !(buffer is IFieldReferenceOperation { Field.IsStatic: false } && ArrayFields.KeepsItsFirst(buffer)) && !Nullness.IsNotNull(buffer, _sweep.Loop.Operation);

    /// <summary>Whether the buffer may be null or throw, and the loop only finds that out in its first round.</summary>
    public bool IsUntried(Stretch stretch) =>
        (stretch.Buffer.Type!.IsValueType ? Effects.Of(stretch.Buffer).MayThrow : MayBeNull(stretch.Buffer))
        && !_sweep.Limits.SelectMany(limit => new[] { limit.First, limit.Bound }).Any(side => side.Mentions(stretch.Length.Terms[0].Quantity));

    private bool HasRiskyOffset(Stretch stretch) => stretch.Position.Terms.Select(term => term.Quantity).Any(offset => !_sweep.Cursors.Exists(cursor => cursor.Self == offset)
        && (offset.Dimension is null ? Effects.Of(offset.Operation).MayThrow : MayBeNull(offset.Operation) && !Expressions.AreSame(offset.Operation, stretch.Buffer)));

    /// <summary>Whether a test reads the buffer's length.</summary>
    public bool IsMeasured(Stretch stretch) => Tests.Exists(test => test.Right.Mentions(stretch.Length.Terms[0].Quantity));

    private static bool MustSucceed(Sweep sweep, IReadOnlyList<Stretch> stretches, Failure failure) =>
        failure.HasFlag(Failure.AfterWrite) || HasWatcher(sweep.Loop.Operation) || sweep.Cursors.Exists(cursor => MovesBeforeFailure(sweep, cursor, stretches));

    private static bool HasWatcher(IOperation loop) => loop.Nearest(outer => outer is ITryOperation attempt && loop.IsWithin(attempt.Body) && attempt.Catches.Any(TellsFaultsApart)) is not null;

    private static bool TellsFaultsApart(ICatchClauseOperation handler) =>
        handler.Filter is not null || handler.ExceptionType.Name is nameof(IndexOutOfRangeException) or nameof(NullReferenceException)
            or nameof(ArgumentException) or nameof(ArgumentOutOfRangeException) or nameof(ArgumentNullException);

    private bool Fits(Linear sum) => sum.IsSingle() || _running.Fits(sum.Folded());

    /// <summary>Whether the cursor changes before the first element is reached, where code that runs after an exception would see it.</summary>
    private static bool MovesBeforeFailure(Sweep sweep, Cursor cursor, IReadOnlyList<Stretch> stretches) =>
        !cursor.IsOwn && Cursor.SurvivesThrow(cursor.Reference) && cursor.IsLive
        && (cursor.HeaderStart is not null || stretches.Any(stretch => sweep.Shape.Precedes(cursor.Update!, stretch.Use) || (stretch.Use.Parent is IAssignmentOperation store && cursor.Update!.IsWithin(store))));

    private SumTest EndsWithin(Stretch stretch)
    {
        if (stretch.Count.Opened().IsSingle() && !stretch.End.Opened().IsSingle() && stretch.End.Folded().Value is null && stretch.Stride > 0)
        {
            RulesOutWrapping |= stretch.Low.IsSameAs(_sweep.Limits[0].First);
            return new(stretch.Count, BinaryOperatorKind.LessThanOrEqual, stretch.Length - stretch.Low);
        }

        if (Fits(stretch.Low) && (stretch.End - 1).IsSingle())
        {
            return new(stretch.End - 1, BinaryOperatorKind.LessThan, stretch.Length);
        }

        if (Fits(stretch.Low) && (stretch.End.IsSingle() || Fits(stretch.End)))
        {
            return new(stretch.End, BinaryOperatorKind.LessThanOrEqual, stretch.Length);
        }

        CountMayWrap |= !stretch.Count.Opened().IsSingle() && !Fits(stretch.Count);
        return new(stretch.Count, BinaryOperatorKind.LessThanOrEqual, stretch.Length - stretch.Low);
    }

    /// <summary>One test may make another needless, as for a move within one array.</summary>
    private void Learn(Stretch stretch, Linear low, Linear high)
    {
        if (Fits(stretch.Low) && !_sweep.MayRunOn)
        {
            _running = _running.Assuming(low.Folded(), high.Folded());
        }
    }

    private void Add(Stretch stretch, SumTest test)
    {
        Suspect ??= stretch;
        if (!Tests.Exists(known => known.Kind == test.Kind && known.Left.IsSameAs(test.Left) && known.Right.IsSameAs(test.Right)))
        {
            Tests.Add(test);
        }
    }
}
