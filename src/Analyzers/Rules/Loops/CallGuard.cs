namespace Headroom.Analyzers.Rules.Loops;

/// <summary>How a stretch is best named in a call.</summary>
/// <param name="MayBeNull">Whether the call has to throw for a null buffer, as the loop's header did.</param>
internal sealed record Extent(bool StartsAtZero, bool ReachesEnd, bool MayBeNull)
{
    public bool IsWhole => StartsAtZero && ReachesEnd;
}

/// <summary>The shortest guard under which one call does exactly what a loop does.</summary>
/// <param name="FindEntry">Works out <see cref="Entry"/>, which mostly only a fix needs.</param>
/// <param name="Checks">Tests that the call is exact. If one fails the loop has to run.</param>
/// <param name="FallsBack">Whether the loop stays, for when the guard fails.</param>
internal sealed record CallGuard(Func<Precondition[]> FindEntry, Precondition[] Checks, bool FallsBack, Func<Stretch, Extent> ExtentOf, string? Doubt)
{
    /// <summary>A longer guard with a fallback is more code than a maintainer would take unasked.</summary>
    private const int MostConditions = 2;

    /// <summary>Fewer rounds cost less than a call, so a loop that stays anyway keeps them.</summary>
    private const int FewestRounds = 8;

    /// <summary>Whether the loop would stay, and a buffer is too short for the call.</summary>
    public bool IsPointless { get; private init; }

    /// <summary>Tests that the loop has rounds. If one fails there is nothing to do.</summary>
    public Precondition[] Entry => field ??= FindEntry();

    public bool IsEmpty => Entry.Length == 0 && Checks.Length == 0;

    /// <param name="values">What else the call evaluates, and the loop in its first round.</param>
    /// <param name="needs">Checks that have nothing to do with range or null.</param>
    /// <param name="flag">The loop's test of a flag, if it has one.</param>
    public static CallGuard For(
        Sweep sweep, IReadOnlyList<Stretch> stretches, IReadOnlyList<IOperation> values, Failure failure, IReadOnlyList<Precondition> needs, RuleContext context, IOperation? flag = null)
    {
        var ranges = new RangeChecks(sweep, stretches, values, failure);
        bool assumes = context.Settings.AssumesValidIndexes(sweep.Loop.Syntax.SyntaxTree);
        var guard = Build(assumes);
        bool isPointless = guard.FallsBack && stretches.Any(stretch => sweep.Facts.IsBelow(stretch.Length, FewestRounds));
        if (!assumes && (ranges.Unguardable is not null || (guard.FallsBack && IsTooLong(guard))))
        {
            guard = Build(isValid: true) with
            {
                Doubt = ranges.Unguardable ?? (ranges.Suspect is { } suspect ? $"the loop may run outside {suspect.Buffer.Quote()}" : "the guard that it needs is longer than the loop"),
            };
        }

        return guard with { Doubt = DoubtAbout(sweep, stretches) ?? guard.Doubt, IsPointless = isPointless };

        bool IsTooLong(CallGuard longest) =>
            sweep.Limits.Count + (flag is null ? 0 : 1) + longest.Checks.Length > MostConditions && longest.Entry.Length + longest.Checks.Length > MostConditions;

        CallGuard Build(bool isValid)
        {
            var tests = isValid ? [] : ranges.Tests;
            bool fallsBack = tests.Count + needs.Count > 0 || (sweep.MayRunOn && !isValid);
            var counted = !isValid && ranges.CountMayWrap ? tests.Prepend(new(sweep.Count, BinaryOperatorKind.GreaterThan, 0)) : tests;
            bool? isNeedless = null;
            return new(FindEntry, [.. counted, .. needs], fallsBack, ExtentOf, null);

            bool IsEntryNeedless() => isNeedless ??= flag is null && !(ranges.IsWatched && !isValid && stretches.Any(stretch => ranges.MayBeNull(stretch.Buffer)))
                && (!sweep.MayRunOn || (isValid && sweep.Limits[0].Kind == BinaryOperatorKind.NotEquals)) && IsHarmlessWhenEmpty(sweep, stretches, ranges, failure, isValid);

            Precondition[] FindEntry()
            {
                var entry = IsEntryNeedless() ? [] : sweep.Limits.Select(limit => EntryOf(limit, isValid || ranges.RulesOutWrapping));
                entry = fallsBack && !sweep.Converges ? entry.Select(LongEnough) : entry;
                return flag is null ? [.. entry] : [.. entry, new OwnTest(flag)];
            }

            Extent ExtentOf(Stretch stretch) => new(
                stretch.Low.Opened().Folded().Value == 0 && stretch.Low.Opened().Terms.Length != 1,
                stretch.End.Opened().IsSameAs(stretch.Length) || (ranges.Holds(stretch.End, stretch.Length) && ranges.Holds(stretch.Length, stretch.End) && (!IsEntryNeedless() || ReachesEndWhenEmpty(sweep, stretch))),
                IsEntryNeedless() && !isValid && ranges.MayBeNull(stretch.Buffer) && !ranges.IsMeasured(stretch));
        }
    }

    /// <summary>What stands in the way of any rewrite of the sweep.</summary>
    public static string? DoubtAbout(Sweep sweep, IEnumerable<Stretch> stretches) =>
        sweep.UnknownGetter is { } getter ? $"{getter.Quote()} may not give the same in every round"
        : stretches.FirstOrDefault(sweep.MayRewrite) is { } stretch ? $"the loop may write to {stretch.Buffer.Quote()} through a reference"
        : null;

    /// <summary>The test that the loop has rounds.</summary>
    /// <param name="cannotWrap">Whether the bound may be taken not to wrap, so that <c>start &lt; start + n</c> is <c>n &gt; 0</c>.</param>
    public static SumTest EntryOf(Limit limit, bool cannotWrap)
    {
        var count = cannotWrap ? limit.Count.Opened() : limit.Count;
        return (count - count.Constant).IsSingle()
            ? count.Constant == 1 ? new(count - 1, BinaryOperatorKind.GreaterThanOrEqual, 0) : new(count - count.Constant, BinaryOperatorKind.GreaterThan, -count.Constant)
            : new(limit.First, limit.Kind != BinaryOperatorKind.NotEquals ? limit.Kind : limit.Step > 0 ? BinaryOperatorKind.LessThan : BinaryOperatorKind.GreaterThan, limit.Bound);
    }

    private static SumTest LongEnough(SumTest entry) =>
        entry is { Kind: BinaryOperatorKind.GreaterThan or BinaryOperatorKind.GreaterThanOrEqual, Right.Value: { } floor and < int.MaxValue - FewestRounds }
            ? new(entry.Left, BinaryOperatorKind.GreaterThanOrEqual, floor + FewestRounds - (entry.Kind == BinaryOperatorKind.GreaterThan ? 0 : 1))
            : entry;

    private static bool ReachesEndWhenEmpty(Sweep sweep, Stretch stretch) => sweep.Facts.AreEqual(stretch.End.Folded(), stretch.Length);

    /// <summary>Whether the call, like the loop, does nothing when there are no rounds, and throws whatever the header would.</summary>
    private static bool IsHarmlessWhenEmpty(Sweep sweep, IReadOnlyList<Stretch> stretches, RangeChecks ranges, Failure failure, bool isValid)
    {
        var facts = sweep.Facts;
        bool IsAtMost(Linear low, Linear high) => facts.IsAtMost(low.Folded(), high.Folded());
        if (sweep.Limits.TrueForAll(limit => IsAtMost(1, limit.Count)) && sweep.Header.TrueForAll(part => Effects.Of(part).IsHarmless))
        {
            return true;
        }

        foreach (var limit in sweep.Limits)
        {
            if (!(sweep.MayRunOn || IsAtMost(0, sweep.Converges ? stretches[0].Count : limit.Count) || stretches.Any(stretch => IsAtMost(stretch.Length, limit.Count) && !ranges.MayBeNull(stretch.Buffer))) || (limit != sweep.Limits[0] && !IsSafeToRead(limit.Bound)))
            {
                return false;
            }
        }

        facts = facts.Assuming(0, stretches[0].Count.Folded());
        return !ranges.ValuesMayThrow
            && (!failure.HasFlag(Failure.RejectsEmptyPart) || (stretches[0].Low.Opened().Value == 0 && facts.AreEqual(stretches[0].End.Opened().Folded(), stretches[0].Length)))
            && stretches.All(stretch => !ranges.IsUntried(stretch) && IsAtMost(0, stretch.Low) && IsAtMost(stretch.Low, stretch.Length))
            && (isValid || sweep.Header.SelectMany(part => Effects.Of(part).Throwers).All(IsRepeated));

        bool IsSafeToRead(Linear bound) =>
            bound.Terms.All(term => Effects.Of(term.Quantity.Operation).IsHarmless && (term.Quantity.Dimension is null || !ranges.MayBeNull(term.Quantity.Operation)));

        bool IsRepeated(IOperation thrower) =>
            Quantity.LengthReadBy(thrower) is { } length && !ranges.MayBeNull(length.Operation)
            || stretches.Any(stretch => stretch.Buffer.Has(part => Expressions.AreSame(part, thrower))
                || (Quantity.LengthReadBy(thrower) is { } own && Expressions.AreSame(own.Operation, stretch.Buffer) && (stretch.Count.Mentions(own) || stretch.Low.Mentions(own))));
    }
}
