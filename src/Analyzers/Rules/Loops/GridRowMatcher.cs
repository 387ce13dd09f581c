namespace Headroom.Analyzers.Rules.Loops;

/// <summary>Chooses the shortest exact way to give each row that a loop walks a span.</summary>
internal static class GridRowMatcher
{
    /// <summary>A fallback doubles the loop, which a reader accepts only for a short one.</summary>
    private const int MostCopiedStatements = 12, MostCopiedLines = 20, MostRows = 12;

    public static GridRow? Match(Loop loop, RuleContext context)
    {
        if (!Memo.Of(loop.Operation).HasGrid || !IsWorthIt(loop) || !MayHoldSpans(loop, context))
        {
            return null;
        }

        var entry = loop.OnEntry();
        var all = Row.In(loop).FindAll(row => !entry.IsAtMost(row.Width, Loop.ShortTripCount));
        var rows = all.FindAll(row => row.Disturber() is null);
        if (all.Count is 0 or > MostRows || loop.IsShort || UsesRowSpan(loop))
        {
            return null;
        }

        if (rows.Count == 0)
        {
            return Dispatches(loop) ? null : ForReview(loop, all, $"{all[0].Disturber()!.Quote()} may replace the array or move to another row");
        }

        var stores = new RowStores(loop, context.Settings.AssumesValidIndexes(loop.Syntax.SyntaxTree));
        var direct = Direct(loop, rows, stores);
        int wanted = rows.Sum(row => row.Uses.Count(row.IsWalking));
        int Covered(GridRow? finding) => finding?.Rows.Sum(span => span.Uses.Count(rows[0].IsWalking)) ?? 0;
        if (Covered(direct) == wanted || Dispatches(loop))
        {
            return direct;
        }

        var tried = MayCopy(loop, context) ? Tried(loop, rows, stores) : null;
        return (Covered(tried) > Covered(direct) ? tried : direct)
            ?? ForReview(loop, rows, $"{rows[0].Grid.Quote()} must not be null, must start at index 0 and must hold every index that the loop uses");
    }

    public static IOperation? BoundToHoist(Loop loop) =>
        loop.Test is { Bound: var bound } test && bound.Has(part => part is IInvocationOperation call && Quantity.DimensionReadBy(call) is not null)
        && !bound.Has(part => Element.Of(part) is not null)
        && loop.IsFixed(bound) && GridLoops.HasQuietHeader(loop) && Failures.IsSafeAt(GridLoops.StartOf(test.Index), loop.Operation)
            ? bound
            : null;

    /// <summary>Beside a long inner loop or formatted output, the cost of indexing does not show.</summary>
    private static bool IsWorthIt(Loop loop) =>
        !loop.Operation.Body.Has(GridLoops.IsLongLoop)
        && GridLoops.UsesGrid(loop)
        && !loop.Statements.Any(statement => statement is IExpressionStatementOperation && statement.HasBelow(GridLoops.MakesText));

    /// <summary>Whether every round calls a delegate or a virtual method. Little gain is left then: too little for a second copy or a review.</summary>
    private static bool Dispatches(Loop loop) =>
        loop.Effects.UnknownCode.Exists(step =>
            step is IInvocationOperation { IsVirtual: true } or IInvocationOperation { TargetMethod.MethodKind: MethodKind.DelegateInvoke }
            && step.Ancestors().TakeWhile(outer => outer != loop.Operation).All(outer => outer is not (IConditionalOperation or ISwitchOperation)));

    private static bool MayHoldSpans(Loop loop, RuleContext context) =>
        context.Supports(Capability.RowSpans, loop.Syntax) && loop.Effects.Suspensions.Count == 0
        && loop.Syntax.Parent is not LabeledStatementSyntax && !Directives.BranchInside(loop.Syntax, loop.Syntax.Span)
        && loop.Operation.AllowsRefLocal(context);

    /// <summary>Whether the loop has had its fix, which may have left some uses as they were.</summary>
    private static bool UsesRowSpan(Loop loop) =>
        loop.Elements.Any(element => element.Buffer is ILocalReferenceOperation { Local: var span } && span.Type.IsSpan()
            && span.DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax().FirstAncestorOrSelf<SyntaxNode>(node => node is VariableDeclaratorSyntax or InvocationExpressionSyntax) is { } origin
            && origin.DescendantTokens().Any(token => token.ValueText == "CreateSpan" || token.ValueText.StartsWith(RowHelper.Name, StringComparison.Ordinal)));

    private static GridRow? Direct(Loop loop, List<Row> rows, RowStores stores)
    {
        var tested = rows
            .Where(row => row.IsMadeByNew && (Nullness.IsNotNull(row.Grid, loop.Operation) || GridOrigins.IsSetOnConstruction(row.Grid)) && IsSafeBefore(loop, row))
            .ToDictionary(row => row, row => Tested(loop, row));
        var sure = rows.FindAll(row => tested.TryGetValue(row, out var span) && span.IndexTests.All(test => test == default));
        var firstRound = FirstRound.Of(loop, [.. rows.Except(sure)]);
        var notNull = firstRound.Rows.Concat(tested.Keys).Select(row => row.Grid).ToList();

        var spans = firstRound.Rows
            .Select(row => new RowSpan(row.Sample, RowForm.OnEntry, [.. row.Uses.Where(use => firstRound.IsOnSpan(row, use) && stores.IsExact(use, notNull, rowExists: true))]) { StartsAtZero = row.IsMadeByNew })
            .ToList();
        if (spans.Exists(span => !span.Uses.Any(rows[0].IsWalking)))
        {
            // The later rows counted on this one's checks, so none of them can be made first.
            return Direct(loop, [.. rows.Where(row => row.Sample != spans.First(span => !span.Uses.Any(row.IsWalking)).Sample)], stores);
        }

        // Where the entry test is there anyway and shows that the array has columns, every row reads the same.
        bool sharesEntry = spans.Count > 0 && firstRound.Entry is not null && loop.Test!.Rest.IsEmpty;
        foreach (var row in sure.Where(row => sharesEntry && tested[row].MayBeEmpty && Ranges.At(loop.Operation.Body).IsAtMost(1, row.Width)))
        {
            tested[row] = tested[row] with { Form = RowForm.OnEntry };
        }

        spans.AddRange(rows.Except(firstRound.Rows).Where(tested.ContainsKey)
            .Select(row => tested[row] with { Uses = [.. row.Uses.Where(use => stores.IsExact(use, notNull, rowExists: false))] })
            .Where(span => span.Uses.Any(rows[0].IsWalking)));
        return spans.Count == 0 ? null : new GridRow(loop, [.. spans], firstRound.Entry);
    }

    private static RowSpan Tested(Loop loop, Row row)
    {
        var entry = loop.OnEntry();
        var tests = row.Address.Skip(1).Select((index, dimension) => Linear.Of(index) is { } sum && entry.Fits(sum)
            ? new IndexTest(!entry.IsAtMost(0, sum), !entry.IsBelow(sum, Linear.LengthOf(row.Grid, dimension)))
            : new IndexTest(true, true));
        return new(row.Sample, RowForm.Tested, [.. row.Uses]) { StartsAtZero = row.IsMadeByNew, IndexTests = [.. tests], MayBeEmpty = !entry.IsAtMost(1, row.Width) };
    }

    private static GridRow? Tried(Loop loop, List<Row> rows, RowStores stores)
    {
        rows = rows.FindAll(row => row.Sample.Indices.Length <= RowHelper.HighestRank && IsSafeBefore(loop, row));
        while (rows.Count > 0)
        {
            var notNull = rows.ConvertAll(row => row.Grid);
            var spans = rows.ConvertAll(row => stores.Limited(row, notNull));
            if (spans.FindIndex(span => !span.Uses.Any(rows[0].IsWalking)) is var useless and >= 0)
            {
                rows.RemoveAt(useless);
                continue;
            }

            return new GridRow(loop, [.. spans]);
        }

        return null;
    }

    private static bool IsSafeBefore(Loop loop, Row row) => row.Address.All(part => Failures.IsSafeAt(part, loop.Operation));

    private static bool MayCopy(Loop loop, RuleContext context) =>
        loop.Effects.Functions.Count == 0 && !Directives.AreInside(loop.Syntax)
        && loop.Syntax.DescendantNodes().Count(node => node is StatementSyntax and not BlockSyntax) <= MostCopiedStatements
        && loop.Syntax.GetLocation().GetLineSpan() is var lines && lines.EndLinePosition.Line - lines.StartLinePosition.Line < MostCopiedLines
        && RowHelper.Host(loop.Syntax) is { } host && context.Supports(Capability.RowSpans, host);

    private static GridRow ForReview(Loop loop, List<Row> rows, string doubt) => new(loop, [.. rows.Select(row => Tested(loop, row))]) { Doubt = doubt };
}
