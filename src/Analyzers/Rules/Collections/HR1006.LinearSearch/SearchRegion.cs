namespace Headroom.Analyzers.Rules.Collections;

/// <summary>A loop, or the lambda of a query, before which a copy of a list can be made.</summary>
/// <param name="Start">The statement that holds it. The copy is made just before that.</param>
/// <param name="Change">A step that may change the list between the copy and a search, or null.</param>
internal sealed record SearchRegion(IOperation Repeater, IOperation Start, IOperation? Change)
{
    /// <summary>The statement, or the expression body that has to become a block.</summary>
    public SyntaxNode Anchor => Start.Syntax as StatementSyntax ?? Start.Syntax.Parent!;

    /// <summary>Those around a search, innermost first, up to one in which the list plainly changes.</summary>
    public static IEnumerable<SearchRegion> Around(ContainsCall search, RuleContext context)
    {
        var list = search.Collection;
        foreach (var repeater in RepeatedCalls.Around(search.Call))
        {
            // A lambda that is one expression has no room for a statement.
            if (StartOf(repeater) is not { } start)
            {
                continue;
            }

            if (!RunsAtOnce(search.Call, start) || IsDeclaredIn(list, start))
            {
                yield break;
            }

            var effects = EffectsUntilEnd(repeater, start);
            if (effects.Writes.Any(write => IsPlainChange(write, list)) || !Repetition.MayMoveBefore(list, start))
            {
                yield break;
            }

            var items = new Query(list, ImmutableArray<QueryStep>.Empty);
            yield return new(repeater, start, effects.Changing(list) ?? items.ItemsChangedBy(effects, context));
        }
    }

    /// <summary>Whether a search in the repeater can use the copy.</summary>
    public bool Holds(ContainsCall search) => RunsAtOnce(search.Call, Start);

    private static IOperation? StartOf(IOperation repeater)
    {
        var start = repeater.Ancestors().Prepend(repeater).FirstOrDefault(outer =>
            outer.Syntax is StatementSyntax
            || (outer != repeater && outer.IsFunction())
            || outer.Parent?.Syntax is ArrowExpressionClauseSyntax);
        return start is { Syntax: StatementSyntax } or IReturnOperation { Syntax.Parent: ArrowExpressionClauseSyntax }
            ? start
            : null;
    }

    /// <summary>A function that is kept for later would search the list as it is then.</summary>
    private static bool RunsAtOnce(IOperation search, IOperation start) =>
        search.Ancestors().TakeWhile(outer => outer != start).Where(Operations.IsFunction)
            .All(function => WholeQuery(function) is { } query
                && (!new QueryStep(query).IsLazy || QueryStep.LoopOver(query) is not null)
                && function.Syntax is not AnonymousFunctionExpressionSyntax { Modifiers.Count: > 0 });

    /// <summary>The operator that ends the chain to which a lambda is given, or null.</summary>
    private static IInvocationOperation? WholeQuery(IOperation lambda)
    {
        var step = QueryStep.Of(lambda.Parent?.Parent?.Parent);
        while (step is { IsLazy: true, Next: { } next })
        {
            step = next;
        }

        return step?.Call;
    }

    private static bool IsDeclaredIn(IOperation list, IOperation statement) => list.Has(part =>
        part.Variable()?.Locations.Any(place => statement.Syntax.Span.Contains(place.SourceSpan)) == true);

    private static bool IsPlainChange(Access write, IOperation list) =>
        Expressions.AreSame(write.Container, list) || list.Has(part => Expressions.AreSame(write.Operation, part));

    /// <summary>What runs from the start of the statement to the last search, in lambdas of queries too.</summary>
    private static Effects EffectsUntilEnd(IOperation repeater, IOperation start)
    {
        var effects = WithQueries(Effects.Of(start));
        if (start is ILoopOperation)
        {
            return effects;
        }

        // The code that takes the result of the query runs after it.
        var query = QueryStep.Outermost(WholeQuery(repeater)!);
        int end = query.Syntax.Span.End;
        return effects.WithoutUnknownCode(IsLater).WithoutWrites(write => IsLater(write.Operation));

        bool IsLater(IOperation step) => !step.IsWithin(query) && step.Syntax.Span.End > end;
    }

    /// <summary>Puts what a query is known to do in place of its calls, which count as unknown code.</summary>
    private static Effects WithQueries(Effects effects)
    {
        Operations.GuardStack();
        var others = effects.WithoutUnknownCode(step => IsPartOfQuery(step) || IsPlainSearch(step));
        var queries = others.UnknownCode.Select(EnumeratedBy).OfType<Query>().ToList();
        var lambdas = queries.SelectMany(query => query.Lambdas).Select(lambda => WithQueries(lambda.Effects)).ToList();
        return others with
        {
            Writes = [.. others.Writes, .. lambdas.SelectMany(lambda => lambda.Writes)],
            UnknownCode =
            [
                .. others.UnknownCode.Where(step => EnumeratedBy(step) is null),
                .. lambdas.SelectMany(lambda => lambda.UnknownCode),
                .. queries.SelectMany(UnknownCodeOutsideLambdas),
            ],
        };
    }

    private static IEnumerable<IOperation> UnknownCodeOutsideLambdas(Query query) =>
        query.Effects.UnknownCode.Except(query.Lambdas.SelectMany(lambda => lambda.Effects.UnknownCode));

    private static bool IsPlainSearch(IOperation step) => ContainsCall.Of(step)?.Collection.Type is IArrayTypeSymbol;

    private static bool IsPartOfQuery(IOperation step) =>
        step is ITranslatedQueryOperation || QueryStep.Of(step) is { IsLazy: true };

    private static Query? EnumeratedBy(IOperation step) => step switch
    {
        IForEachLoopOperation { Syntax: ForEachStatementSyntax syntax, IsAsynchronous: false } loop
            when Query.Behind(loop.Collection) is { IsLazy: true } query
                && !loop.SemanticModel.GetForEachStatementInfo(syntax).ElementConversion.IsUserDefined => query,
        _ => QueryStep.Of(step) is { IsLazy: false } ? Query.Of(step) : null,
    };
}
