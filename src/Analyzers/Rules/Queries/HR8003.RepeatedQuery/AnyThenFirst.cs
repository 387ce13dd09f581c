namespace Headroom.Analyzers.Rules.Queries;

/// <summary>A test with <c>Any</c>, and a <c>First</c> that it guards and that makes the same search.</summary>
internal sealed record AnyThenFirst(QueryStep Any, QueryStep First, Query Query)
    : RepeatedQuery(Any.Location, Query)
{
    /// <summary>The declaration that only holds the item, and whose name a pattern can take over.</summary>
    public IVariableDeclaratorOperation? Local { get; init; }

    public bool HasEmptyPattern { get; init; }

    public bool HasNotPattern { get; init; }

    public override IEnumerable<string> ExtensionCalls => ["FirstOrDefault"];

    /// <summary>The code in which the pattern's variable is visible.</summary>
    public SyntaxNode Scope => ScopeOf(Any);

    public static AnyThenFirst? Match(QueryStep any, RuleContext context)
    {
        // A value type has no null to stand for a miss.
        if (any.ItemType is not { IsReferenceType: true } item || item.HasAnonymousType())
        {
            return null;
        }

        var query = Query.Of(any.Call);
        if (!query.Steps.All(IsFilter) || !query.Lambdas.Any(test => test.RejectsNull))
        {
            return null;
        }

        if (FirstAfter(any, query) is not { } first || Route.Between(any.Call, first.Call) is not { } route)
        {
            return null;
        }

        var effects = query.Effects;
        if (effects.Writes.Count > 0
            || any.Access!.Name.Arity > 0
            || !Paths.IsUnchanged(query.Source, any.Call, first.Call))
        {
            return null;
        }

        if (!context.Supports(Capability.CSharp7, any.Call.Syntax) || Directives.AreInside(ScopeOf(any)))
        {
            return null;
        }

        string? obstacle = effects.Reads.Any(route.MayChange) ? "what the query reads may change in between" : null;
        return new(any, first, query)
        {
            Local = LocalFor(first, ScopeOf(any)),
            HasEmptyPattern = context.Supports(Capability.CSharp8, any.Call.Syntax),
            HasNotPattern = context.Supports(Capability.CSharp9, any.Call.Syntax),
            ReviewReason = effects.UnknownCode.FirstOrDefault() is { } code
                ? $"{code.Quote()} may give something else each time"
                : obstacle,
        };
    }

    private static bool IsFilter(QueryStep step) =>
        step.Lambda is not null ? step.Name is "Where" or "Any" : step is { Name: "Any", IsBare: true };

    private static SyntaxNode ScopeOf(QueryStep any) => any.Call.Syntax.Ancestors().First(outer =>
        outer is BlockSyntax or SwitchStatementSyntax or AnonymousFunctionExpressionSyntax or CompilationUnitSyntax
            or (MemberDeclarationSyntax and not GlobalStatementSyntax));

    private static QueryStep? FirstAfter(QueryStep any, Query query)
    {
        // The pattern's variable must be in scope, and assigned as the compiler sees it.
        IOperation test = any.Call;
        while (test.Parent?.Syntax.Kind()
            is SyntaxKind.LogicalNotExpression or SyntaxKind.LogicalAndExpression or SyntaxKind.LogicalOrExpression)
        {
            test = test.Parent;
        }

        var region = test.Parent switch
        {
            IConditionalOperation { Syntax: IfStatementSyntax, Parent: IBlockOperation block } => block,
            IConditionalOperation or IWhileLoopOperation { ConditionIsTop: true } => test.Parent,
            _ => test,
        };
        return region.Descendants().Select(QueryStep.Of).FirstOrDefault(step =>
            step is { Name: "First" or "FirstOrDefault", Call.Parent: not IExpressionStatementOperation }
            && MakesSameSearch(step, any, query)
            && Conditions.At(step.Call).Any(fact => fact.Test == any.Call && fact.Holds));
    }

    private static bool MakesSameSearch(QueryStep first, QueryStep any, Query query)
    {
        var other = Query.Of(first.Call);
        return first.ItemType.IsSameAs(any.ItemType)
            && Expressions.AreSame(other.Source, query.Source)
            && other.Steps.All(step => step == first ? step.IsBare || step.Lambda is not null : IsFilter(step))
            && other.Lambdas.Count() == query.Lambdas.Count()
            && other.Lambdas.Zip(query.Lambdas, (test, twin) => test.IsSameAs(twin)).All(same => same);
    }

    private static IVariableDeclaratorOperation? LocalFor(QueryStep first, SyntaxNode scope)
    {
        if (CodeMotion.LocalOf(first.Call) is not { } local
            || !local.Symbol.Type.IsSameAs(first.Call.Type)
            || local.DeclarationStatement() is not { UsingKeyword.RawKind: 0 })
        {
            return null;
        }

        // The name must mean nothing else in its wider scope.
        int mentions = scope.DescendantTokens().Count(token => token.ValueText == local.Symbol.Name);
        return mentions == Body.Of(local).References(local.Symbol).Count + 1 ? local : null;
    }
}
