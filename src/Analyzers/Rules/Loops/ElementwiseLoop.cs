namespace Headroom.Analyzers.Rules.Loops;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class ElementwiseLoopAnalyzer() : OperationAnalyzer(Catalog.ElementwiseLoop, OperationKind.Loop)
{
    protected override Finding? Match(IOperation operation, RuleContext context) => LoopClassifier.Vectorise(operation, context);
}

/// <summary>A loop whose rounds a vector loop ahead of it can take over, a vector at a time, leaving it the rest.</summary>
/// <param name="Guard">Works out the tests for the vector loop, which only a fix needs.</param>
internal sealed record ElementwiseLoop(Sweep Sweep, ITypeSymbol LaneType, LaneStep[] Steps, Func<List<Precondition>> Guard, bool HasLaneSum)
    : Finding(Sweep.Loop.Location, $"Process the elements a Vector<{LaneType.ToDisplayString()}> at a time")
{
    private const int MostSteps = 4;

    /// <summary>The bytes of a vector on the commonest hardware, and on the widest.</summary>
    private const int UsualWidth = 32, GreatestWidth = 64;

    /// <summary>Whether a minimum or maximum can be read from a copy on the stack, which is faster than indexing the vector.</summary>
    public bool CopiesLanes { get; private init; }

    public static ElementwiseLoop? Match(Sweep sweep, RuleContext context)
    {
        var work = sweep.Work;
        bool Has(Capability capability) => context.Supports(capability, sweep.Loop.Syntax);
        if (sweep.Shape.Stop is not null || sweep.OtherTests.Any() || sweep.Converges || sweep.Limits.Count > 1 || work.Count is 0 or > MostSteps
            || FirstStretch(work[0], sweep) is not { ElementType: var type }
            || !(type.IsFloatingPoint() || (type.IsWhole() && type.IsInteger())) || !Has(Capability.LanesOfArrays))
        {
            return null;
        }

        var reader = new LaneReader(sweep, type, Has(Capability.LaneShifts));
        var steps = work.Select(step => LaneStep.Read(step, sweep, reader, type)).TakeWhile(step => step is not null).Select(step => step!).ToArray();
        var (stores, totals) = (steps.OfType<LaneStore>().Select(store => store.Target).ToList(), steps.OfType<LaneTotal>().ToList());
        List<Stretch> stretches = [.. reader.Loads, .. stores];
        int size = type.SpecialType switch { SpecialType.System_Single => 4, SpecialType.System_Double => 8, _ => type.BitwiseSize() };

        // A temporary holds what an element was before the round's stores, while a vector loop would load it again.
        if (steps.Length < work.Count || steps.All(step => step.Value is EqualLanes or LoadedLanes && step is LaneStore)
            || (sweep.Shape.Temporaries.Count > 0 && stores.Count > 0 && steps.Length > 1)
            || totals.Exists(total => totals.Exists(other => other != total && Expressions.AreSame(other.Total, total.Total)))
            || stretches.Exists(stretch => stretch.Stride != stretches[0].Stride || (!stretch.IsArray && !Has(Capability.LanesOfSpans)))
            || sweep.Facts.IsAtMost(sweep.Count.Opened().Folded(), (UsualWidth / size) - 1)
            || Independence(sweep, stores, stretches, reader.ScalarElements, steps.Length > 1, GreatestWidth / size) is not { } apart)
        {
            return null;
        }

        bool writesEarly = steps.Length > 1 && (stores.Count > 0 || totals.Exists(total => Cursor.SurvivesThrow(total.Total)));
        bool assumes = context.Settings.AssumesValidIndexes(sweep.Loop.Syntax.SyntaxTree);
        var failure = (writesEarly ? Failure.AfterWrite : Failure.Plain) | Failure.RejectsNull;
        var ranges = new Lazy<RangeChecks>(() => new(sweep, stretches, reader.Scalars, failure));
        string? doubt = assumes || !RangeChecks.MayBeUnguardable(sweep, stretches, failure) ? null
            : ranges.Value.Unguardable ?? (writesEarly && ranges.Value.ValuesMayThrow ? "a later statement may throw after the first has written" : null);
        return new(sweep, type, steps, Guard, Has(Capability.LaneSum))
        {
            Doubt = CallGuard.DoubtAbout(sweep, stretches) ?? doubt,
            CopiesLanes = totals.Exists(total => total.Kind is TotalKind.Min or TotalKind.Max) && Has(Capability.LanesOfSpans) && AllowsStackalloc(sweep.Loop.Operation),
        };

        List<Precondition> Guard()
        {
            List<Precondition> guard = [.. assumes || doubt is not null ? [] : ranges.Value.Tests, .. apart];
            var facts = sweep.Facts;
            bool startsOrEndsAtZero = facts.IsAtMost(0, sweep.Count.Folded()) && facts.IsAtMost(0, sweep.Limits[0].Bound.Folded()) && !sweep.MayRunOn;
            bool isQuiet = startsOrEndsAtZero && totals.Count == 0 && (guard.Count == 0 || !(ranges.Value.ValuesMayThrow || stretches.Exists(ranges.Value.IsUntried)));
            if (!isQuiet && !facts.IsAtMost(GreatestWidth / size, sweep.Count.Folded()))
            {
                guard.Insert(0, new FillsVector(sweep.Count));
                if (!sweep.Count.IsSingle() && !facts.Fits(sweep.Count.Folded()))
                {
                    guard.Insert(0, CallGuard.EntryOf(sweep.Limits[0], cannotWrap: false));
                }
            }

            return guard;
        }
    }

    private static Stretch? FirstStretch(IOperation step, Sweep sweep)
    {
        Operations.GuardStack();
        var found = sweep.StretchOf(step);
        for (var parts = sweep.Shape.Resolve(step).ChildOperations.GetEnumerator(); found is null && parts.MoveNext();)
        {
            found = FirstStretch(parts.Current, sweep);
        }

        return found;
    }

    private static bool AllowsStackalloc(IOperation loop) =>
        !loop.IsInLoop() && Body.Of(loop) is { HasGoto: false, HasYield: false } && loop.Owner() is IMethodSymbol { IsAsync: false }
        && !loop.Syntax.Ancestors().Any(outer => outer is CatchClauseSyntax or FinallyClauseSyntax);

    /// <summary>The tests under which no round reads or writes what one of the few before it wrote. Null if one surely does.</summary>
    private static List<Precondition>? Independence(Sweep sweep, List<Stretch> stores, List<Stretch> stretches, List<Element> scalars, bool hasSeveralSteps, int mostLanes)
    {
        var (tests, distances) = (new List<Precondition>(), new List<Linear>());
        foreach (var (store, other) in stores.SelectMany(store => stretches.Where(store.MayAlias).Select(other => (store, other))))
        {
            var ahead = ((other.Low - store.Low) * store.Stride).Opened();
            bool isSafe = other.IsInStepWith(store) || (!hasSeveralSteps && sweep.FactsIfEntered.IsAtMost(0, ahead.Folded()))
                || new[] { ahead.Folded(), ahead.Folded() * -1 }.Any(distance => sweep.FactsIfEntered.IsAtMost(mostLanes, distance) || sweep.FactsIfEntered.IsAtMost(sweep.Count.Folded(), distance));
            if (!store.SharesBuffer(other) && !(isSafe && store.IsArray && other.IsArray))
            {
                KeepApart(store.Buffer, other.Buffer);
            }
            else if (!isSafe && ahead.Folded().Value is not null)
            {
                return null;
            }
            else if (!isSafe && !distances.Exists(ahead.IsSameAs))
            {
                distances.Add(ahead);
                tests.Add(new EitherOf(hasSeveralSteps ? new FillsVector(ahead) : new SumTest(ahead, BinaryOperatorKind.GreaterThanOrEqual, 0), new FillsVector(ahead * -1)));
            }
        }

        foreach (var (store, scalar) in stores.SelectMany(store => scalars.Where(scalar => Aliasing.MayAlias(store.Buffer, scalar.Buffer)).Select(scalar => (store, scalar))))
        {
            if (!scalar.Operation.Type.IsSameAs(store.ElementType) || sweep.Read(scalar.LastIndex) is not { } index || !sweep.IsSteady(scalar.Buffer))
            {
                return null;
            }

            var facts = sweep.FactsIfEntered;
            if (!Expressions.AreSame(store.Buffer, scalar.Buffer))
            {
                KeepApart(store.Buffer, scalar.Buffer);
            }
            else if (facts.IsAtMost(store.Low.Folded(), index.Folded()) && facts.IsBelow(index.Folded(), store.End.Folded()))
            {
                return null;
            }
            else if (!facts.IsBelow(index.Folded(), store.Low.Folded()) && !facts.IsAtMost(store.End.Folded(), index.Folded()))
            {
                tests.Add(new EitherOf(new SumTest(index, BinaryOperatorKind.LessThan, store.Low), new SumTest(index - store.Low, BinaryOperatorKind.GreaterThanOrEqual, store.Count)));
            }
        }

        return tests;

        void KeepApart(IOperation first, IOperation second)
        {
            if (!tests.OfType<Disjoint>().Any(known => new[] { first, second }.All(buffer => Expressions.AreSame(known.First, buffer) || Expressions.AreSame(known.Second, buffer))))
            {
                tests.Add(new Disjoint(first, second));
            }
        }
    }
}
