namespace Headroom.Analyzers.Rules.Loops;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class ElementwiseLoopAnalyzer() : OperationAnalyzer(Metadata, OperationKind.Loop)
{
    public static readonly RuleMetadata Metadata = new("HR4006", "Vectorise an element-wise loop")
    {
        Message = "Process the elements a Vector<{0}> at a time",
        Description = "The JIT does not vectorise loops, so each iteration computes one element "
            + "where one instruction could compute several.",
        Level = RuleLevel.Suggestion,
    };

    private const int MostSteps = 4;

    /// <summary>The bytes of a vector on the commonest hardware, and on the widest.</summary>
    private const int UsualWidth = 32, GreatestWidth = 64;

    protected override Finding? Match(IOperation operation, RuleContext context)
    {
        if (LoopBody.Of(operation) is not { Exit: null } iteration
            || UnitStrideLoop.Of(iteration) is not { Converges: false, Limits.Count: 1, OtherTests.Count: 0 } loop)
        {
            return null;
        }

        if (LaneTypeOf(loop) is not { } type || !Supports(Capability.LanesOfArrays))
        {
            return null;
        }

        var reader = new LaneReader(loop, type, canShift: Supports(Capability.LaneShifts));
        LaneStep[] steps = [.. loop.Work.Select(new LaneStepReader(loop, reader, type).Read).OfType<LaneStep>()];
        if (steps.Length < loop.Work.Count || !AreWorthVectors(steps) || !KeepTheirMeaning(steps, loop))
        {
            return null;
        }

        var stores = steps.OfType<LaneStore>().Select(store => store.Target).ToList();
        List<ElementRange> touched = [.. reader.Loads, .. stores];
        if (touched.Exists(range =>
            range.Stride != touched[0].Stride || (!range.IsArray && !Supports(Capability.LanesOfSpans))))
        {
            return null;
        }

        int usualLanes = UsualWidth / SizeOf(type), mostLanes = GreatestWidth / SizeOf(type);
        if (loop.IsTooShort()
            || loop.Facts.IsBelow(loop.TripCount.Expanded().Folded(), usualLanes)
            || loop.Loop.MustStay())
        {
            return null;
        }

        var independence = new LaneIndependence(loop, mostLanes, hasSeveralSteps: steps.Length > 1);
        if (independence.TestsFor(stores, touched, reader.ScalarElements) is not { } apart)
        {
            return null;
        }

        var work = new LoopWork(loop, touched)
        {
            Values = reader.Scalars,
            Needs = apart,
            WritesInStages = steps.Length > 1
                && steps.Any(step => step is not LaneTotal total || total.Variable.SurvivesThrow()),
        };
        var (guard, reason) = GuardOf(work, mostLanes, hasTotals: stores.Count < steps.Length, context);
        bool hasExtremes = steps.Any(step => step is LaneTotal { Kind: TotalKind.Min or TotalKind.Max });
        return new ElementwiseLoop(loop, type, steps, guard)
        {
            ReviewReason = work.ReviewReason ?? reason,
            Payoff = Payoff.CanLose,
            BreakEven = $"{Math.Max(usualLanes, ReplaceableLoops.BreakEven) * (hasExtremes ? 4 : 1)} elements",
            HasLaneSum = Supports(Capability.LaneSum),
            CopiesLanes = hasExtremes && Supports(Capability.LanesOfSpans) && AllowsStackalloc(operation),
        };

        bool Supports(Capability capability) => context.Supports(capability, operation.Syntax);
    }

    private static ITypeSymbol? LaneTypeOf(UnitStrideLoop loop)
    {
        if (loop.Work.Count is 0 or > MostSteps)
        {
            return null;
        }

        var type = ValueSetReader.FirstRangeIn(loop.Work[0], loop)?.ElementType;
        return type.IsFloatingPoint() || (type.IsWhole() && type.IsInteger()) ? type : null;
    }

    private static int SizeOf(ITypeSymbol type) => type.SpecialType switch
    {
        SpecialType.System_Single => 4,
        SpecialType.System_Double => 8,
        _ => type.BitwiseSize(),
    };

    /// <summary>Plain fills and copies are for HR4005.</summary>
    private static bool AreWorthVectors(LaneStep[] steps) =>
        steps.Any(step => step is not LaneStore { Value: EqualLanes or LoadedLanes });

    private static bool KeepTheirMeaning(LaneStep[] steps, UnitStrideLoop loop)
    {
        // A temporary holds an element as it was before the stores, while a later vector step would load it again.
        if (loop.Iteration.Temporaries.Count > 0 && steps.Length > 1 && steps.Any(step => step is LaneStore))
        {
            return false;
        }

        // Each total is gathered on its own, so no two may touch the same variable.
        var writes = loop.Loop.FullIterationEffects.Writes
            .Where(write => steps.OfType<LaneTotal>().Any(total => total.Variable == write.Operation))
            .ToList();
        return writes.TrueForAll(write => writes.Count(other => Aliasing.MayOverlap(write, other)) == 1);
    }

    private static (Precondition[] Guard, string? ReviewReason) GuardOf(
        LoopWork work, int mostLanes, bool hasTotals, RuleContext context)
    {
        var loop = work.Loop;
        var checks = new RangeChecks(work, range => MayBeNullAfterTest(range, loop));
        var hazards = new Hazards(work, context);
        bool assumesValid = context.Settings.AssumesValidIndexes(loop.Loop.Syntax.SyntaxTree);
        string? reason = assumesValid ? null : hazards.ReviewReason ?? checks.ReviewReason;
        List<Precondition> guard = assumesValid || reason is not null
            ? [.. work.Needs]
            : [.. checks.Tests, .. work.Needs];

        // The vector loop's own test will do for the length if it cannot wrap, and nothing else runs for a short loop.
        var count = loop.TripCount.Folded();
        bool cannotWrap = !loop.MayOverrun
            && loop.Facts.IsAtMost(0, count)
            && loop.Facts.IsAtMost(0, loop.Limits[0].Bound.Folded());
        bool runsNothingElse = !hasTotals && (guard.Count == 0 || !hazards.ExistInBody);
        if (!(cannotWrap && runsNothingElse) && !loop.Facts.IsAtMost(mostLanes, count))
        {
            guard.Insert(0, new FillsVector(loop.TripCount));
            if (!loop.TripCount.IsSingle() && !loop.Facts.Fits(count))
            {
                guard.Insert(0, SumTest.Entering(loop.Limits[0], cannotWrap: false));
            }
        }

        return (PlainTests.Of(guard), reason);
    }

    private static bool MayBeNullAfterTest(ElementRange range, UnitStrideLoop loop) =>
        !range.IsMeasuredBy(loop.Limits[0].First)
        && !range.IsMeasuredBy(loop.Limits[0].Bound)
        && Hazards.MayBeNull(range.Buffer, loop.Loop);

    /// <summary>The stack memory of a <c>stackalloc</c> that runs again and again is only freed on return.</summary>
    private static bool AllowsStackalloc(IOperation loop) =>
        !loop.IsInLoop()
        && Body.Of(loop) is { HasGoto: false, HasYield: false }
        && loop.Owner() is IMethodSymbol { IsAsync: false }
        && !loop.Syntax.Ancestors().Any(outer => outer is CatchClauseSyntax or FinallyClauseSyntax);
}
