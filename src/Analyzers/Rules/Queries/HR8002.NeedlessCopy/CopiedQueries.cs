namespace Headroom.Analyzers.Rules.Queries;

/// <summary>A query or a collection that is copied for a loop, another query, a count or <c>string.Join</c>.</summary>
internal static class CopiedQueries
{
    public static NeedlessCopy? Match(IInvocationOperation copy, RuleContext context)
    {
        if (QueryOf(copy) is not { } query || UseOf(copy, query) is not { } use)
        {
            return null;
        }

        var finding = new NeedlessCopy(copy);
        if (QueryStep.LoopOver(use) is { } loop)
        {
            return ForLoop(finding, query, loop, context);
        }

        if (QueryStep.On(use) is { } next)
        {
            return ForOperators(finding, query, next, context);
        }

        return use.Parent is IPropertyReferenceOperation size
            ? ForSize(finding, query, size, context)
            : ForJoin(finding, query, use, context);
    }

    private static Query? QueryOf(IInvocationOperation copy)
    {
        if (QueryStep.Of(copy) is { } step)
        {
            return step.ItemType.IsSameAs(Query.ItemTypeOf(step.Input.Type)) ? Query.Behind(step.Input) : null;
        }

        return KnownApis.IsSelfContained(copy.TargetMethod.ContainingType) ? Query.Behind(copy.Instance!) : null;
    }

    /// <summary>The copy itself, or the only use of a <c>var</c> that holds it, if that follows at once.</summary>
    private static IOperation? UseOf(IInvocationOperation copy, Query query)
    {
        if (CodeMotion.LocalOf(copy) is not { } local)
        {
            return copy;
        }

        var body = Body.Of(copy);
        if (!query.IsLazy
            || local.DeclarationStatement() is not { Declaration.Type.IsVar: true }
            || body.References(local.Symbol) is not { Count: 1 } uses)
        {
            return null;
        }

        return CodeMotion.Follows(copy, uses[0], MayComeFirst) ? uses[0] : null;

        bool MayComeFirst(IOperation step) => QueryMotion.IsIdle(step) && query.Effects.Changing(step) is null;
    }

    private static NeedlessCopy? ForLoop(
        NeedlessCopy copy, Query query, IForEachLoopOperation loop, RuleContext context)
    {
        if (loop.Syntax.Parent is LabeledStatementSyntax || !QueryMotion.TakesItemsAsTheyAre(loop))
        {
            return null;
        }

        var body = Effects.Of(loop.Body);
        bool mayStop = body.Jumps.Any(jump => jump is not IBranchOperation { BranchKind: BranchKind.Continue });
        if (!query.IsLazy && copy.Call.Instance is null && NullGuard.For(query.Source, context) is { } guard)
        {
            copy = copy with { Guarded = (loop, guard), Payoff = Payoff.AddsCode };
        }

        return Interleaving.Judge(copy, query, body, mayStop, context);
    }

    private static NeedlessCopy? ForOperators(NeedlessCopy copy, Query query, QueryStep first, RuleContext context)
    {
        var steps = new List<QueryStep> { first };
        while (steps.Last() is { IsLazy: true, Next: { } next })
        {
            steps.Add(next);
        }

        if (steps.Last().IsLazy || !steps.TrueForAll(ReadsInOrder) || !query.Steps.All(IsItemByItem))
        {
            return null;
        }

        // On a collection itself, a call with no lambda may go to a member, and its own ToArray throws another type.
        if (!query.IsLazy && (first.IsBare || (copy.Call.Instance is { } source && !Nullness.IsNotNull(source))))
        {
            return null;
        }

        var rest = new Query(copy.Call, steps.ToImmutableArray()).Effects;
        bool mayStop = steps.Last().MayStopEarly;
        return first.HasRival(context) ? null : Interleaving.Judge(copy, query, rest, mayStop, context);
    }

    private static bool IsItemByItem(QueryStep step) => step.Name is "Where" or "Select" or "OfType";

    /// <summary>A bare <c>Sum</c> of an array is vectorised, and a bare <c>Any</c> may skip selectors.</summary>
    private static bool ReadsInOrder(QueryStep step) => step.Name switch
    {
        "Where" or "Select" or "Any" or "All" or "Sum" or "Min" or "Max" => step.Lambda is not null,
        "Count" or "First" or "FirstOrDefault" or "ToList" or "ToArray" => step.IsBare || step.Lambda is not null,
        _ => false,
    };

    private static NeedlessCopy? ForSize(
        NeedlessCopy copy, Query query, IPropertyReferenceOperation size, RuleContext context)
    {
        if (size is not { Property.Name: "Count" or "Length", Syntax: MemberAccessExpressionSyntax access }
            || !query.IsLazy
            || Renaming.Shows(access)
            || access.Parent is ArgumentSyntax { Parent: TupleExpressionSyntax })
        {
            return null;
        }

        // The SDK warns of a Count() that only tests for any item.
        if (size.Parent is IBinaryOperation test && test.ChildOperations.Any(side => side.IntegerConstant() is 0 or 1))
        {
            return null;
        }

        // Count() need not run the lambdas of other operators.
        bool mayStop = !query.Steps.All(IsItemByItem);
        return QueryStep.HasRival("Count", size, context)
            ? null
            : Interleaving.Judge(copy with { Size = access.Name }, query, Effects.Of([]), mayStop, context);
    }

    /// <summary><c>string.Join</c> runs no other code between the items, so the lambdas may have any effects.</summary>
    private static NeedlessCopy? ForJoin(NeedlessCopy copy, Query query, IOperation use, RuleContext context)
    {
        if (QueryStep.Outermost(use).Parent is not IArgumentOperation { Parent: IInvocationOperation join } argument
            || !join.TargetMethod.Is("System.String", "Join")
            || join.Arguments.Length != 2
            || argument is not { Parameter.Ordinal: 1, Syntax: ArgumentSyntax { NameColon: null } })
        {
            return null;
        }

        // Without a filter the copy is made at its exact size, and joining an array is faster.
        if (!query.Steps.Any(step => step.Name == "Where")
            || !query.Steps.All(step => IsItemByItem(step) || step.Sorts))
        {
            return null;
        }

        var work = query.Effects.WithoutUnknownCode(code => code == query.Source);
        var item = Query.ItemTypeOf(copy.Call.Type);
        if (!item.IsString() && !(item.IsSimple() && work.IsPure))
        {
            return null;
        }

        // A copy may read a list as a span, which does not notice a change.
        var change = query.Kind is SourceKind.List or SourceKind.Unknown ? query.ItemsChangedBy(work, context) : null;
        return copy with
        {
            ReviewReason = change is null ? null : $"{change.Quote()} may change {query.Source.Quote()}",
            Payoff = Payoff.CanLose,
        };
    }
}
