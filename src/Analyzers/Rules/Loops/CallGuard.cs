namespace Headroom.Analyzers.Rules.Loops;

/// <summary>The shortest guard under which one call does exactly what a loop does, exceptions included.</summary>
internal sealed class CallGuard
{
    /// <summary>A longer guard is more code than the loop, so a person should decide.</summary>
    private const int MostConditions = 4;

    private readonly LoopWork _work;
    private readonly RangeChecks _checks;
    private readonly bool _assumesValid;
    private readonly bool _testsEntry;

    /// <param name="assumesValid">Whether to take for granted that the loop does not throw.</param>
    private CallGuard(LoopWork work, RangeChecks checks, Hazards hazards, bool assumesValid)
    {
        (_work, _checks, _assumesValid) = (work, checks, assumesValid);
        Precondition[] exactness = assumesValid ? [.. work.Needs] : [.. RangeTests(), .. work.Needs];
        KeepsLoop = exactness.Length > 0 || (Loop.MayOverrun && !assumesValid);
        _testsEntry = NeedsEntryTest(hazards);
        Precondition[] conditions = _testsEntry ? [.. EntryTests(hazards), .. exactness] : exactness;
        Conditions = KeepsLoop || assumesValid ? PlainTests.Of(conditions) : conditions;
    }

    /// <summary>What must hold for the call to run.</summary>
    public IReadOnlyList<Precondition> Conditions { get; }

    /// <summary>Whether the loop has to run if a condition fails. If not, it would have had no iteration.</summary>
    public bool KeepsLoop { get; }

    public bool IsEmpty => Conditions.Count == 0;

    public string? ReviewReason { get; private init; }

    public IEnumerable<string> ExtensionCalls => Conditions.SelectMany(condition => condition.ExtensionCalls);

    public Payoff Payoff
    {
        get
        {
            bool isLong = Loop.Facts.IsAtMost(ReplaceableLoops.BreakEven, Loop.TripCount.Expanded().Folded());
            if (!isLong && !_work.Touched.Any(range => StartsAtZero(range) && ReachesEnd(range)))
            {
                return Payoff.CanLose;
            }

            return IsEmpty ? Payoff.Clear : Payoff.AddsCode;
        }
    }

    private UnitStrideLoop Loop => _work.Loop;

    /// <summary>Null if the loop is not worth replacing, or must stay as it is.</summary>
    public static CallGuard? For(LoopWork work, RuleContext context)
    {
        var loop = work.Loop;
        if (loop.IsTooShort() || work.Touched.Any(IsTooShort) || loop.Loop.MustStay())
        {
            return null;
        }

        var checks = new RangeChecks(work, range => CallMissesNull(range, work));
        var hazards = new Hazards(work, context);
        string? reason = null;
        if (!context.Settings.AssumesValidIndexes(loop.Loop.Syntax.SyntaxTree))
        {
            var exact = new CallGuard(work, checks, hazards, assumesValid: false) { ReviewReason = work.ReviewReason };
            reason = hazards.ReviewReason ?? checks.ReviewReason ?? exact.ReasonIfTooLong();
            if (reason is null)
            {
                return exact;
            }
        }

        // For a finding that needs review, this is what the lightbulb writes.
        return new(work, checks, hazards, assumesValid: true) { ReviewReason = work.ReviewReason ?? reason };

        bool IsTooShort(ElementRange range) => loop.Facts.IsBelow(range.Length, ReplaceableLoops.BreakEven);
    }

    public Extent ExtentOf(ElementRange range)
    {
        bool isMeasured = Conditions.OfType<SumTest>()
            .Any(test => range.IsMeasuredBy(test.Left) || range.IsMeasuredBy(test.Right));
        bool mayBeNull = !_assumesValid && !isMeasured && Hazards.MayBeNull(range.Buffer, Loop.Loop);

        // After int n = a.Length; a call on the whole buffer would leave n unused.
        bool keepsCount = IsEmpty && !mayBeNull && range.Count.Expanded().Terms.Any(IsLocalOnlyForLoop);
        return new(StartsAtZero(range), ReachesEnd(range) && !keepsCount, mayBeNull);
    }

    /// <summary>A named constant that happens to be zero keeps its name.</summary>
    private static bool StartsAtZero(ElementRange range) =>
        range.Low.Expanded() is { Terms.Length: not 1 } low && low.Folded().Value == 0;

    /// <summary>Whether the buffer may be null, and no argument of the call can read its length.</summary>
    private static bool CallMissesNull(ElementRange range, LoopWork work)
    {
        bool isMeasured = range.IsMeasuredBy(range.Low) || range.IsMeasuredBy(range.Count);
        if (isMeasured || !Hazards.MayBeNull(range.Buffer, work.Loop.Loop))
        {
            return false;
        }

        bool isTested = work.Loop.Limits.Count > 1 && work.Loop.Limits.Any(limit => range.IsMeasuredBy(limit.Bound));
        bool endsAtLength = work.Touched.Count == 1 && work.Loop.Facts.AreEqual(range.End.Folded(), range.Length);
        return !isTested && !endsAtLength;
    }

    private bool ReachesEnd(ElementRange range)
    {
        if (range.End.Expanded().IsSameAs(range.Length))
        {
            return true;
        }

        // Without a test for an iteration, the call must reach the end when there is none, too.
        return _testsEntry
            ? _checks.IsAtMost(range.End, range.Length) && _checks.IsAtMost(range.Length, range.End)
            : Loop.Facts.AreEqual(range.End.Folded(), range.Length);
    }

    private bool IsLocalOnlyForLoop(Term term) =>
        term.SymbolicValue.Variable is ILocalSymbol local
        && Body.Of(Loop.Loop.Operation).References(local).All(use => use.IsWithin(Loop.Loop.Operation));

    private string? ReasonIfTooLong()
    {
        if (!KeepsLoop || Conditions.Count <= MostConditions)
        {
            return null;
        }

        return _checks.Suspect is { } range
            ? $"the loop may run outside {range.Buffer.Quote()}"
            : "the guard that it needs is longer than the loop";
    }

    private IEnumerable<SumTest> RangeTests() =>
        _checks.CountMayWrap ? _checks.Tests.Prepend(SumTest.Above(Loop.TripCount, 0)) : _checks.Tests;

    private IEnumerable<Precondition> EntryTests(Hazards hazards)
    {
        foreach (var limit in Loop.Limits)
        {
            var test = SumTest.Entering(limit, cannotWrap: _assumesValid || _checks.RulesOutWrapping);

            // A loop that stays anyway keeps the counts for which it is faster.
            const int Extra = ReplaceableLoops.BreakEven - 1;
            yield return KeepsLoop && !Loop.Converges && test.Floor is long floor and < int.MaxValue - Extra
                ? SumTest.AtLeast(test.Left, floor + Extra)
                : test;

            // The two tests differ if an end may wrap. The loop then never touches the buffer, but the range test does.
            var asWritten = SumTest.Entering(limit, cannotWrap: false);
            if (!_assumesValid && hazards.ExistInBody && !asWritten.IsSameAs(test))
            {
                yield return asWritten;
            }
        }

        if (_work.FlagTest is { } flag)
        {
            yield return new OwnTest(flag);
        }
    }

    private bool NeedsEntryTest(Hazards hazards)
    {
        if (_work.FlagTest is not null || !(_assumesValid || hazards.CallRepeatsFirstTest))
        {
            return true;
        }

        // With valid indexes, i != n does not start beyond its bound.
        if (Loop.MayOverrun && !(_assumesValid && Loop.Limits[0].IsInequality))
        {
            return true;
        }

        if (Loop.Limits.Count == 1 && Loop.Facts.IsAtMost(1, Loop.TripCount.Folded()))
        {
            return false;
        }

        return hazards.ExistInBody || !Loop.Limits.All(IsNeverNegative) || !_work.Touched.All(AcceptsNoElements);
    }

    private bool IsNeverNegative(LoopLimit limit)
    {
        var count = (Loop.Converges ? _work.Touched[0].Count : limit.TripCount).Folded();

        // Asking about a length brings in how its buffer was made: new int[n] shows that n is not negative.
        return Loop.MayOverrun
            || Loop.Facts.IsAtMost(0, count)
            || _work.Touched.Any(range =>
                !Hazards.MayBeNull(range.Buffer, Loop.Loop) && Loop.Facts.IsAtMost(range.Length, count));
    }

    /// <summary>Whether the call does nothing if the range is empty.</summary>
    private bool AcceptsNoElements(ElementRange range)
    {
        var facts = Loop.Facts.Assuming(0, range.Count.Folded());
        if (_work.RejectsEmptyPart)
        {
            return range.Low.Expanded().Value == 0 && facts.AreEqual(range.End.Expanded().Folded(), range.Length);
        }

        return facts.IsAtMost(0, range.Low.Folded()) && facts.IsAtMost(range.Low.Folded(), range.Length);
    }
}
