namespace Headroom.Analyzers.Rules.Queries;

/// <summary>A query that a loop counts in its condition, or indexes with <c>ElementAt</c>, on every pass.</summary>
/// <param name="Step">The first <c>ElementAt</c>, or else the <c>Count</c>.</param>
/// <param name="Readers">Each <c>Count</c> and <c>ElementAt</c> of the query that the fix replaces.</param>
internal sealed record QueryInLoop(QueryStep Step, Query Query, ILoopOperation Loop, IReadOnlyList<QueryStep> Readers)
    : RepeatedQuery(Step.Location, Query)
{
    /// <summary>Whether the items are kept in a list. If not, only their number is kept.</summary>
    public bool KeepsItems => Step.Name == "ElementAt";

    public override IEnumerable<string> ExtensionCalls => KeepsItems ? ["ToList"] : [];

    /// <summary>The source, or the dictionary whose keys or values it is.</summary>
    private IOperation Container => QueryEffects.ReadOfItems(Query.Source)?.Container ?? Query.Source;

    public static QueryInLoop? Match(QueryStep step, RuleContext context)
    {
        var loop = step.Name == "Count"
            ? LoopStartingWith(step.Call)
            : step.Call.Nearest(outer => outer is ILoopOperation || outer.IsFunction()) as IForLoopOperation;
        var items = Query.Behind(step.Input);
        if (loop is null or { Syntax.Parent: LabeledStatementSyntax } || !RunsAgain(step, items))
        {
            return null;
        }

        var readers = loop.Descendants().Select(QueryStep.Of).OfType<QueryStep>()
            .Where(other => other.Call.Owner().IsSameAs(loop.Owner()) && Reads(other, items))
            .ToList();
        if (step != (readers.Find(IsIndexing) ?? (step.Name == "Count" ? step : null)))
        {
            return null;
        }

        var finding = step.Name == "Count"
            ? new QueryInLoop(step, Query.Of(step.Call), loop, [step])
            : new QueryInLoop(step, items, loop, readers);
        return finding.CanMoveAboveLoop() ? finding.Judged(context) : null;
    }

    /// <summary>The loop that evaluates this on every pass, and on the first before anything that shows.</summary>
    public static ILoopOperation? LoopStartingWith(IOperation count)
    {
        if (count.Parent is not IBinaryOperation { OperatorMethod: null } test)
        {
            return null;
        }

        // As in `i < items.Count() - 1`.
        var condition = test.Parent is IBinaryOperation { OperatorMethod: null } outer ? outer : test;
        bool comesFirst = count.RunsWith(condition) && condition.DescendantsAndSelf()
            .Where(part => part.Syntax.Span.End <= count.Syntax.SpanStart)
            .All(part => Effects.Of(part).IsHarmless);
        return !comesFirst ? null : condition.Parent switch
        {
            IForLoopOperation loop when loop.Condition == condition && loop.Before.All(QueryMotion.IsIdle) => loop,
            IWhileLoopOperation { ConditionIsTop: true } loop => loop,
            _ => null,
        };
    }

    public static bool IsIndexing(QueryStep step) =>
        step is { Name: "ElementAt", Access: not null, Call.Parent: not IExpressionStatementOperation }
        && step.Call.Syntax is InvocationExpressionSyntax { ArgumentList.Arguments: var arguments }
        && arguments[0].NameColon is null
        && step.Operands.First().Type?.SpecialType == SpecialType.System_Int32;

    private static bool Reads(QueryStep reader, Query items) =>
        (IsIndexing(reader) || reader is { Name: "Count", IsBare: true, Access: not null })
        && Query.Behind(reader.Input).IsSameAs(items);

    /// <summary>
    /// A collection knows its count, and a list its items. A query in a local is a <see cref="RepeatedLocal"/>.
    /// </summary>
    private static bool RunsAgain(QueryStep step, Query items)
    {
        if (items.IsLazy || step.Lambda is not null)
        {
            return true;
        }

        bool isLocalQuery = QueryStep.Of(QueryStep.Unwrap(FixedValues.Source(items.Source))) is { IsLazy: true };
        bool hasNoIndex =
            items.Kind == SourceKind.Collection || items.Source.Type.Is("System.Collections.Generic.IEnumerable`1");
        return step.Name == "ElementAt" && hasNoIndex && !isLocalQuery;
    }

    private static bool IsStepped(IOperation variable, Effects passes) =>
        passes.Writes.Any(write => variable.Variable().IsSameAs(write.Symbol));

    private bool CanMoveAboveLoop()
    {
        var code = KeepsItems ? Step.Input : Step.Call;
        return NullGuard.CanRepeat(Container)
            && !Directives.AreInside(Loop.Syntax)
            && !code.Syntax.Ancestors().TakeWhile(outer => outer != Loop.Syntax).Any(SetsContext)
            && Query.Steps.SelectMany(step => step.Operands).All(IsLambdaOrConstant)
            && !code.Has(part => part.Variable() is { } variable && IsOfLoop(variable, code));

        static bool SetsContext(SyntaxNode outer) =>
            outer is CheckedExpressionSyntax or CheckedStatementSyntax or UnsafeStatementSyntax;

        static bool IsLambdaOrConstant(IOperation operand) =>
            QueryLambda.Of(operand) is not null || operand.ConstantValue.HasValue;
    }

    private bool IsOfLoop(ISymbol variable, IOperation code) => variable.Locations.Any(place =>
        Loop.Syntax.Span.Contains(place.SourceSpan) && !code.Syntax.Span.Contains(place.SourceSpan));

    private QueryInLoop? Judged(RuleContext context)
    {
        var passes = Effects.Of(Loop).WithoutUnknownCode(code =>
            Readers.Any(reader => code == reader.Call || code.IsWithin(reader.Input)));
        if (IsMeantToRunAgain(Query, passes, context)
            || passes.WithoutUnknownCode(_ => true).Changing(Container) is not null)
        {
            return null;
        }

        // A loop whose condition has nothing else that changes waits for the count to change.
        var condition = Step.Call.Ancestors().First(outer => outer.Parent == Loop);
        if (!KeepsItems && !condition.Has(part => part.Variable() is not null && IsStepped(part, passes)))
        {
            return null;
        }

        // The first pass may index only some items, or none, unless it counts them all.
        bool isCounted = Readers.Any(reader => reader.Name == "Count" && LoopStartingWith(reader.Call) == Loop);
        bool runsAtOnce = !KeepsItems || (isCounted && Query.Steps.All(step => step.Name is "Where" or "Select"));
        bool mayThrow =
            Query.Effects.MayThrow || Effects.Of(Container).MayThrow || !Nullness.IsNotNull(Container, Loop);
        var change = passes.Changing(Container);
        return this with
        {
            ReviewReason = Obstacle(Query, passes, context)
                ?? (change is null ? null : $"{change.Quote()} may replace {Container.Quote()}")
                ?? (mayThrow && !runsAtOnce ? "the query may throw before the loop" : null),
            Payoff = runsAtOnce ? Payoff.Clear : Payoff.CanLose,
        };
    }
}
