namespace Headroom.Analyzers.Rules.Queries;

/// <summary>A lazy query in a local, which a loop runs again and again, or which sorts more than once.</summary>
/// <param name="Value">The local's initializer.</param>
/// <param name="Readers">The operators that have a cheaper form on a list, if the local becomes one.</param>
internal sealed record RepeatedLocal(Query Query, SyntaxNode Value, IReadOnlyList<QueryStep> Readers)
    : RepeatedQuery(Query.Steps.Last().Location, Query)
{
    public override IEnumerable<string> ExtensionCalls => ["ToList"];

    public static RepeatedLocal? Match(QueryStep last, RuleContext context)
    {
        var value = last.Call.Parent as ITranslatedQueryOperation ?? (IOperation)last.Call;
        if (CodeMotion.LocalOf(value) is not { } local
            || local.DeclarationStatement() is not { } statement
            || local.Parent!.Parent is not { Parent: IBlockOperation block } declaration)
        {
            return null;
        }

        var body = Body.Of(value);
        var uses = body.References(local.Symbol);
        bool isVar = statement.Declaration.Type.IsVar;
        if (body.HasGoto || body.IsCaptured(local.Symbol) || !uses.All(use => IsEnumerated(use, context)))
        {
            return null;
        }

        var query = Query.Of(last.Call);
        if (!Pays(query, uses, block) || !(isVar || local.Symbol.Type.Name == "IEnumerable"))
        {
            return null;
        }

        var readers = uses.Select(QueryStep.On).OfType<QueryStep>().ToList();
        var between = Between(declaration, block, uses, readers);
        if (IsMeantToRunAgain(query, between, context))
        {
            return null;
        }

        bool runsAtOnce = RunsAtOnce(value, uses[0]);
        var thrower = runsAtOnce ? null : query.Effects.Throwers.FirstOrDefault();
        return new(query, value.Written(), isVar ? readers.FindAll(HasListForm) : [])
        {
            ReviewReason = Obstacle(query, between, context)
                ?? (thrower is null ? null : $"{thrower.Quote()} may throw sooner"),
            Payoff = runsAtOnce ? Payoff.Clear : Payoff.CanLose,
        };
    }

    /// <summary>On a list, a bare <c>Sum</c> is vectorised and may overflow, and <c>Last</c> runs backwards.</summary>
    private static bool IsEnumerated(IOperation use, RuleContext context) => QueryStep.On(use) switch
    {
        null => QueryStep.LoopOver(use) is { } loop && QueryMotion.TakesItemsAsTheyAre(loop),
        { Access: null } or { IsLazy: true } or { Name: "Sum" or "Average", IsBare: true } => false,
        { Name: "Last" or "LastOrDefault", IsBare: false } => false,
        var step => !step.HasRival(context),
    };

    private static bool Pays(Query query, IReadOnlyList<IOperation> uses, IOperation block)
    {
        var full = uses.Where(use => QueryStep.On(use)?.MayStopEarly != true).ToList();
        bool sorts = query.Steps.Any(step => step.Sorts);
        return full.Exists(use => IsRepeated(use, block))
            || (sorts && full.Count(use => QueryStep.On(use) is null or { Name: "ToList" or "ToArray" }) > 1);
    }

    private static bool IsRepeated(IOperation use, IOperation block) => use.Ancestors().Prepend(use)
        .TakeWhile(part => part != block)
        .Any(part => part.Parent is ILoopOperation && !part.RunsWithParent());

    /// <summary>The effects of all code from the declaration to the last use, the query's own runs aside.</summary>
    private static Effects Between(
        IOperation declaration, IBlockOperation block, IReadOnlyList<IOperation> uses, List<QueryStep> readers)
    {
        int end = uses.Max(use => use.Syntax.Span.End);
        var statements = block.Operations
            .SkipWhile(statement => statement != declaration)
            .Skip(1)
            .TakeWhile(statement => statement.Syntax.SpanStart < end);
        var loops = uses.Select(QueryStep.LoopOver).ToList();
        return QueryEffects.WithSteps(Effects.Of(statements), readers).WithoutUnknownCode(loops.Contains);
    }

    /// <summary>Whether the first use counts every item, with nothing to notice before it.</summary>
    private static bool RunsAtOnce(IOperation value, IOperation use) =>
        QueryStep.On(use) is { Name: "Count", IsBare: true } count
        && Query.Of(value).Steps.All(step => step.Name is "Where" or "Select")
        && CodeMotion.Follows(value, QueryInLoop.LoopStartingWith(count.Call) ?? use, QueryMotion.IsIdle);

    private static bool HasListForm(QueryStep step) =>
        step is { Name: "Count" or "Any", IsBare: true, Call.Parent: not IExpressionStatementOperation }
        || QueryInLoop.IsIndexing(step);
}
