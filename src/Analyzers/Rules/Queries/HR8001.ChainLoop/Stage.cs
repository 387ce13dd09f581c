namespace Headroom.Analyzers.Rules.Queries;

internal enum StageKind
{
    /// <summary>An <c>if</c>.</summary>
    Filter,

    /// <summary>A local.</summary>
    Map,

    /// <summary>An inner loop.</summary>
    Flatten,
}

/// <summary>One lambda of a chain, as a part of a loop's body.</summary>
internal sealed record Stage(StageKind Kind, QueryLambda Lambda)
{
    /// <summary>The lambda's expression as it is written.</summary>
    public IOperation Value => Lambda.Value!.WithoutImplicitConversions();

    public ITypeSymbol ResultType => Lambda.Function.Symbol.ReturnType;

    /// <summary>Whether the expression has the type of the lambda's result by itself.</summary>
    public bool IsExact =>
        Value.Type.IsSameAs(ResultType)
        && Value.Syntax.Kind() is not (SyntaxKind.DefaultLiteralExpression or SyntaxKind.CollectionExpression
            or SyntaxKind.ImplicitObjectCreationExpression);

    /// <summary>The stages of a chain's lambdas, or null if a step is not a part of a plain loop.</summary>
    public static List<Stage>? Of(Query query)
    {
        var stages = new List<Stage>();
        var itemType = Query.ItemTypeOf(query.Source.Type);
        foreach (var step in query.Steps)
        {
            // A lambda that takes a base type of the items may call other overloads with them.
            if (!step.ItemType.IsSameAs(itemType))
            {
                return null;
            }

            if (step is { IsLazy: false, IsBare: true })
            {
                break;
            }

            if (KindOf(step) is not { } kind || step.Lambda is not { Value: not null } lambda)
            {
                return null;
            }

            stages.Add(new(kind, lambda));
            itemType = kind == StageKind.Flatten
                ? Query.ItemTypeOf(lambda.Value.WithoutImplicitConversions().Type)
                : Query.ItemTypeOf(step.Call.Type);
        }

        return stages.TrueForAll(stage => stage.CanBeInlined()) ? stages : null;
    }

    private static StageKind? KindOf(QueryStep step) => step.Name switch
    {
        "Where" or "Any" or "All" or "Count" or "First" or "FirstOrDefault" => StageKind.Filter,
        "Select" or "Sum" or "Min" or "Max" => StageKind.Map,
        "SelectMany" => StageKind.Flatten,
        _ => null,
    };

    private static bool ShowsName(IOperation use) =>
        use.Syntax is not IdentifierNameSyntax
        || Renaming.Shows(use.Syntax)
        || use.Nearest(OperationKind.NameOf) is not null;

    private bool CanBeInlined()
    {
        // The variable of a foreach is read-only.
        if (!Body.Of(Value).IsNeverReassigned(Lambda.Item) || Lambda.ItemUses.Any(ShowsName))
        {
            return false;
        }

        // A constant would leave unreachable code or an unused local.
        if (Value is IThrowOperation or { ConstantValue.HasValue: true } || Value.Type?.TypeKind == TypeKind.Dynamic)
        {
            return false;
        }

        return Kind switch
        {
            StageKind.Filter => IsExact,
            StageKind.Flatten => Query.KindOf(Value.Type) is SourceKind.Array or SourceKind.List or SourceKind.String,
            _ => IsExact || !ResultType.HasAnonymousType(),
        };
    }
}
