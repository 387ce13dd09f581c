namespace Headroom.Analyzers.Rules.Loops;

/// <summary>Chooses the shortest exact way to give each row that a loop walks a span.</summary>
internal static class GridRowMatcher
{
    private const int MostRows = 12;

    /// <summary>A fallback doubles the loop, which a reader accepts only for a short one.</summary>
    private const int MostCopiedStatements = 12;

    private const int MostCopiedLines = 20;

    /// <summary>
    /// A fix that adds more than these and a <c>using</c> is no longer about as short as the old code.
    /// </summary>
    private const int MostLinesOfAWarning = 2;

    public static GridRow? Match(Loop loop, RuleContext context)
    {
        if (!Body.Of(loop.Operation).HasGrid || !IsWorthIt(loop) || !MayHoldSpans(loop, context))
        {
            return null;
        }

        var ranges = loop.RangesOnEntry();
        var all = Row.In(loop).FindAll(row => !ranges.IsAtMost(row.Width, Loop.ShortTripCount));
        if (all.Count is 0 or > MostRows || loop.IsShort || UsesRowSpan(loop))
        {
            return null;
        }

        var rows = all.FindAll(row => row.InvalidatingCall() is null);
        if (rows.Count == 0)
        {
            string call = all[0].InvalidatingCall()!.Quote();
            return ForReview(loop, all, $"{call} may replace the array or move to another row");
        }

        var spans = Choose(loop, rows, context);
        if (spans.Count == 0)
        {
            string demands = "must not be null, must start at index 0 and must hold every index that the loop uses";
            return ForReview(loop, rows, $"{rows[0].Grid.Quote()} {demands}");
        }

        var finding = new GridRow(loop, RowHoisting.Apply(spans, loop));
        return finding with { Payoff = EarnsAWarning(finding) ? Payoff.Clear : Payoff.AddsCode };
    }

    /// <summary>Beside a long inner loop or formatted output, the cost of indexing does not show.</summary>
    private static bool IsWorthIt(Loop loop) =>
        !loop.Operation.Body.Has(GridLoops.IsLongLoop)
        && GridLoops.UsesGrid(loop)
        && !loop.Statements.OfType<IExpressionStatementOperation>().Any(step => step.Has(GridLoops.MakesText));

    private static bool MayHoldSpans(Loop loop, RuleContext context) =>
        context.Supports(Capability.RowSpans, loop.Syntax)
        && loop.Operation.AllowsRefLocal(context)
        && RowHoisting.MayFollowDeclarations(loop);

    /// <summary>Whether the loop has had its fix, which may have left some uses as they were.</summary>
    private static bool UsesRowSpan(Loop loop) =>
        loop.Elements.Any(element =>
            element.Buffer is ILocalReferenceOperation { Local: var span }
            && span.Type.IsSpan()
            && Body.Of(loop.Operation).References(span).Take(1).Any(first => IsRowSpan(span, first)));

    private static bool IsRowSpan(ILocalSymbol span, IOperation firstUse) =>
        firstUse.Parent is IDeclarationExpressionOperation { Parent.Parent: IInvocationOperation helper }
            ? helper.TargetMethod.Name.StartsWith(RowHelper.Name, StringComparison.Ordinal)
            : Body.Of(firstUse).OnlyValue(span)?.Has(CreatesSpan) == true;

    private static bool CreatesSpan(IOperation step) =>
        step.Callee().Is("System.Runtime.InteropServices.MemoryMarshal", "CreateSpan");

    /// <summary>A fallback is taken only if it gives more uses a span.</summary>
    private static List<RowSpan> Choose(Loop loop, List<Row> rows, RuleContext context)
    {
        var stores = new RowStores(loop, context.Settings.AssumesValidIndexes(loop.Syntax.SyntaxTree));
        var direct = DirectSpans.For(loop, rows, stores);
        int covered = direct.Sum(span => span.WalkingUses);
        if (covered == rows.Sum(row => row.Uses.Count(row.IsWalking)) || Dispatches(loop) || !MayCopy(loop, context))
        {
            return direct;
        }

        var eligible = rows.FindAll(row => row.Rank <= RowHelper.HighestRank && row.IsSafeBefore(loop));
        var guarded = WithFallback(eligible, stores);
        return guarded.Sum(span => span.WalkingUses) > covered ? guarded : direct;
    }

    private static List<RowSpan> WithFallback(List<Row> rows, RowStores stores)
    {
        var notNull = rows.ConvertAll(row => row.Grid);
        var spans = rows.ConvertAll(row => stores.WithFallback(row, notNull));

        // Without a row's test, the stores into the others may no longer count on its array.
        return spans.Find(span => span.WalkingUses == 0) is { } useless
            ? WithFallback(rows.FindAll(row => row != useless.Row), stores)
            : spans;
    }

    /// <summary>
    /// A delegate or a virtual call in every iteration leaves too little gain for a copy or a review.
    /// </summary>
    private static bool Dispatches(Loop loop) =>
        loop.Effects.UnknownCode.OfType<IInvocationOperation>()
            .Where(call => call.IsVirtual || call.TargetMethod.MethodKind == MethodKind.DelegateInvoke)
            .Any(loop.RunsEveryIteration);

    private static bool MayCopy(Loop loop, RuleContext context)
    {
        if (loop.Effects.Functions.Count > 0 || Directives.AreInside(loop.Syntax))
        {
            return false;
        }

        var lines = loop.Syntax.GetLocation().GetLineSpan();
        int statements = loop.Syntax.DescendantNodes().Count(node => node is StatementSyntax and not BlockSyntax);
        return statements <= MostCopiedStatements
            && lines.EndLinePosition.Line - lines.StartLinePosition.Line < MostCopiedLines
            && RowHelper.Host(loop.Syntax) is { } host
            && context.Supports(Capability.RowSpans, host);
    }

    private static GridRow? ForReview(Loop loop, List<Row> rows, string reason) =>
        Dispatches(loop)
            ? null
            : new(loop, rows.ConvertAll(row => RowSpan.Tested(row, loop))) { ReviewReason = reason };

    private static bool EarnsAWarning(GridRow finding)
    {
        if (!finding.Spans.All(span => span.IsUnconditional && !RowHoisting.IsRemade(span)))
        {
            return false;
        }

        // A lone pass over one row, or one that calls other code, gains too little to ask for a change.
        if (!finding.Loop.Operation.IsInLoop() || finding.Loop.FullIterationEffects.UnknownCode.Count > 0)
        {
            return false;
        }

        List<Loop> homes = [.. finding.Spans.Select(span => span.Home)];
        homes.AddRange(finding.Bound is null ? [] : [finding.Loop]);
        int braces = 2 * homes.Distinct().Count(home => home.Syntax.Parent is not (BlockSyntax or SwitchSectionSyntax));
        return homes.Count + braces <= MostLinesOfAWarning;
    }
}
