namespace Headroom.Analyzers.Rules.Queries;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class RepeatedQueryAnalyzer() : OperationAnalyzer(Metadata, OperationKind.Invocation)
{
    public static readonly RuleMetadata Metadata = new("HR8003", "Evaluate a query once")
    {
        Message = "Evaluate the query over {0} once, and keep its result",
        Description = "A query runs again each time that it is counted, indexed or searched. In a loop, that makes "
            + "linear work quadratic.",
    };

    protected override Finding? Match(IOperation operation, RuleContext context) => QueryStep.Of(operation) switch
    {
        null => null,
        { IsLazy: true } step => RepeatedLocal.Match(step, context),
        { Access: null } => null,
        { Name: "Any" } step => AnyThenFirst.Match(step, context),
        { Name: "Count" or "ElementAt" } step => QueryInLoop.Match(step, context),
        _ => null,
    };
}

/// <summary>A query that runs more often than its result can change.</summary>
internal abstract record RepeatedQuery(Location Location, Query Query) : Finding(Location, Query.Source.Quote())
{
    /// <summary>Whether other code is seen to change the query's result, or the query changes something.</summary>
    protected static bool IsMeantToRunAgain(Query query, Effects between, RuleContext context) =>
        query.Effects.Writes.Count > 0
        || query.ChangedBy(between.WithoutUnknownCode(_ => true), context) is not null
        || between.UnknownCode.Any(code => IsCallOn(QueryEffects.ReadOfItems(query.Source)?.Container, code));

    /// <summary>Why one run's items may not do for all the runs, or null.</summary>
    protected static string? Obstacle(Query query, Effects between, RuleContext context)
    {
        if (query.Effects.UnknownCode.FirstOrDefault() is { } code)
        {
            return $"{code.Quote()} may give something else each time";
        }

        if (query.ChangedBy(between, context) is { } change)
        {
            return $"{change.Quote()} may change what the query reads";
        }

        var shared = query.Steps.Select(MakerOfObjects).FirstOrDefault(maker => maker is not null);
        return shared is null ? null : $"the object of {shared.Quote()} would be shared";
    }

    private static bool IsCallOn(IOperation? collection, IOperation code) =>
        code is IInvocationOperation { Instance: { } receiver } && Expressions.AreSame(receiver, collection);

    /// <summary>What gives each run objects of its own, or null. Equal strings may stand for each other.</summary>
    private static IOperation? MakerOfObjects(QueryStep step)
    {
        var result = Query.ItemTypeOf(step.Call.Type);
        if (result.IsSimple())
        {
            return null;
        }

        return step.Name switch
        {
            "Select" or "SelectMany" => step.Lambdas.SelectMany(selector => selector.Function.Body.Descendants())
                .FirstOrDefault(part => NewObjects.MayBeMadeBy(part) && !part.Type.IsString()),
            "Cast" or "OfType" when MayBox(Query.ItemTypeOf(step.Input.Type)) => step.Call,
            _ => null,
        };

        bool MayBox(ITypeSymbol? item) => item is not { IsReferenceType: true } && result is not { IsValueType: true };
    }
}
