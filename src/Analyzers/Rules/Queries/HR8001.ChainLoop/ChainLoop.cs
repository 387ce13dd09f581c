namespace Headroom.Analyzers.Rules.Queries;

/// <summary>What becomes of the items at the end of a chain. All but the last are named like their operators.</summary>
internal enum Outcome
{
    Any,
    All,
    First,
    FirstOrDefault,
    Count,
    Sum,
    Min,
    Max,
    ToList,
    ToArray,
    ToHashSet,

    /// <summary>They go to a <c>foreach</c>.</summary>
    Enumerated,
}

/// <summary>
/// A chain that one loop can stand for. LINQ too takes each item through all the steps before the next, so the lambdas
/// run in the same order and may have any effects.
/// </summary>
internal sealed record ChainLoop(Query Query, IReadOnlyList<Stage> Stages, Outcome Outcome, LoopPlace Place)
    : Finding(Query.Steps.Last().Location, Query.Source.Quote())
{
    /// <summary>A longer chain reads worse as a loop.</summary>
    private const int MostSteps = 8;

    public IInvocationOperation Last => Query.Steps.Last().Call;

    public ITypeSymbol ResultType => Last.Type!;

    public NullGuard? Guard { get; init; }

    public bool IsSearch => Outcome <= Outcome.FirstOrDefault;

    /// <summary>Whether the result has an item for each of the source's.</summary>
    public bool KeepsCount => Stages.All(stage => stage.Kind == StageKind.Map);

    public bool Flattens => Stages.Any(stage => stage.Kind == StageKind.Flatten);

    public static ChainLoop? Match(QueryStep last, RuleContext context)
    {
        var loop = last.IsLazy ? QueryStep.LoopOver(last.Call) : null;
        if (last.IsLazy && loop is null)
        {
            return null;
        }

        var query = Query.Of(last.Call);
        if (query.Kind is not (SourceKind.Array or SourceKind.List or SourceKind.String)
            || query.Steps.Length > MostSteps
            || Stage.Of(query) is not { Count: > 0 } stages)
        {
            return null;
        }

        var outcome = Outcome.Enumerated;
        if (!last.IsLazy && !Enum.TryParse(last.Name, out outcome))
        {
            return null;
        }

        var place = loop is null ? LoopPlace.Of(last.Call, Work(query)) : new LoopPlace(loop);
        if (place is null or { Syntax.Parent: LabeledStatementSyntax })
        {
            return null;
        }

        if (MemberHome.RunsOnce(last.Call) || Directives.AreInside(last.Call.Syntax))
        {
            return null;
        }

        var chain = new ChainLoop(query, stages, outcome, place);
        if (!chain.Pays() || !chain.HasLoopForm(context) || !ChainNames.AreFree(chain))
        {
            return null;
        }

        // The enumerator of a list throws if the list changes, and LINQ may read it as a span instead.
        bool mayBeSpan = query.Kind == SourceKind.List && loop is null;
        var change = mayBeSpan ? query.ItemsChangedBy(query.Effects, context) : null;
        return chain with
        {
            Guard = NullGuard.For(query.Source, context),
            ReviewReason = change is null ? null : $"{change.Quote()} may change {query.Source.Quote()}",
            Payoff = chain.MayLose() ? Payoff.CanLose : Payoff.AddsCode,
        };
    }

    private static Effects Work(Query query)
    {
        var (source, items) = (Effects.Of(query.Source), query.Effects);
        return items with
        {
            Writes = [.. source.Writes, .. items.Writes],
            UnknownCode = [.. source.UnknownCode, .. items.UnknownCode],
        };
    }

    private bool Pays()
    {
        // These copy whole collections, or count without reading them.
        if (Stages[Stages.Count - 1].Kind == StageKind.Flatten)
        {
            return false;
        }

        if (Query.Steps.Length > 1 || !(IsSearch || Outcome == Outcome.Count))
        {
            return true;
        }

        // A lone search or count is a loop over a span already. Only a closure is left to save, and a list's
        // enumerator costs more than that.
        return Query.Kind != SourceKind.List && Captures(Stages[0].Lambda);

        static bool Captures(QueryLambda lambda) => lambda.Function.Has(part =>
            part.Variable() is { } variable && !lambda.Function.Syntax.Span.Contains(variable.Locations[0].SourceSpan));
    }

    /// <summary>With enough items, LINQ's spans and pooled buffers make up for its fixed cost.</summary>
    private bool MayLose() => Outcome is Outcome.ToList or Outcome.ToArray or Outcome.ToHashSet
        || (IsSearch && Query.Kind == SourceKind.List);

    private bool HasLoopForm(RuleContext context)
    {
        if (Outcome == Outcome.Enumerated)
        {
            return FiltersItsLoop();
        }

        // The result is dropped, or is only a copy for other code to enumerate.
        var user = QueryStep.Outermost(Last).Parent;
        if (user is IExpressionStatementOperation or IForEachLoopOperation || ResultType.HasAnonymousType())
        {
            return false;
        }

        // Whether these run a selector whose result they do not need depends on the version of .NET.
        bool endsWithMap = Stages[Stages.Count - 1].Kind == StageKind.Map;
        bool returns = Place.Returns(Last);
        return Outcome switch
        {
            Outcome.Any or Outcome.Count when endsWithMap => false,
            Outcome.First => returns,

            // A break leaves only the inner loop.
            _ when IsSearch => returns || !Flattens,
            Outcome.Sum => ResultType.SpecialType is SpecialType.System_Int32 or SpecialType.System_Int64
                or SpecialType.System_Double or SpecialType.System_Decimal,
            Outcome.Min or Outcome.Max => ResultType.IsInteger() && context.Supports(Capability.CSharp7, Last.Syntax),

            // LINQ collects a filtered array in pooled buffers, which a list cannot beat.
            Outcome.ToArray => KeepsCount,
            _ => true,
        };
    }

    private bool FiltersItsLoop() =>
        Stages.All(stage => stage.Kind == StageKind.Filter)
        && Place.Statement is IForEachLoopOperation { Syntax: ForEachStatementSyntax syntax } loop
        && loop.Body.Statements().FirstOrDefault()?.Syntax is { } first and not LabeledStatementSyntax
        && Last.SemanticModel!.GetDeclaredSymbol(syntax) is ILocalSymbol item
        && item.Type.IsSameAs(Stages[0].Lambda.Item.Type)
        && !Directives.AreInside(syntax, TextSpan.FromBounds(syntax.SpanStart, first.SpanStart));
}
