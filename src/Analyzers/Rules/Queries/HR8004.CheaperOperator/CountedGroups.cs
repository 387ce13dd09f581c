namespace Headroom.Analyzers.Rules.Queries;

/// <summary>A <c>GroupBy</c> of whose groups only the key and the size are read.</summary>
/// <param name="Counts">Each <c>group.Count()</c>.</param>
internal sealed record CountedGroups(QueryStep Step, IReadOnlyList<QueryStep> Counts)
    : CheaperOperator(Step, "CountBy", "groups")
{
    public override IEnumerable<string> ExtensionCalls => ["CountBy"];

    public static CountedGroups? Match(QueryStep step, RuleContext context)
    {
        // The other overloads select elements or results.
        var parameters = step.Call.TargetMethod.Parameters;
        if (parameters.Skip(2).Any(parameter => parameter.Name != "comparer")
            || QueryLambda.Of(step.Call.Arguments.For(1)) is not { } key)
        {
            return null;
        }

        if (!context.Supports(Capability.CountBy, step.Call.Syntax) || GroupUses(step, context) is not { } uses)
        {
            return null;
        }

        var counts = uses.Where(use => !ReadsKey(use)).Select(QueryStep.On).ToList();
        if (counts.Count == 0 || !counts.TrueForAll(IsPlainCount))
        {
            return null;
        }

        // The compiler would warn of a key that is declared as nullable.
        var type = step.Call.TargetMethod.TypeArguments[1];
        if (type.NullableAnnotation == NullableAnnotation.Annotated || type is ITypeParameterSymbol)
        {
            return null;
        }

        bool isNeverNull = type.IsValueType || (key.Value is { } value && Nullness.IsNotNull(value));
        return new(step, counts!) { ReviewReason = isNeverNull ? null : "CountBy throws if a key is null" };
    }

    /// <summary>Each use of a group by the operators that follow, or null if a group may leave the chain.</summary>
    private static List<IOperation>? GroupUses(QueryStep grouping, RuleContext context)
    {
        var uses = new List<IOperation>();
        for (var step = grouping.Next; step is not null; step = step.Next)
        {
            if (!InfersItsTypes(step, grouping) || step.HasRival(context))
            {
                return null;
            }

            uses.AddRange(step.Lambdas.SelectMany(lambda => lambda.ItemUses));
            if (!PassesGroupsOn(step))
            {
                return DropsGroups(step) ? uses : null;
            }
        }

        return null;
    }

    /// <summary>Whether an operator would take pairs as it takes groups.</summary>
    private static bool InfersItsTypes(QueryStep step, QueryStep grouping) =>
        step.Access?.Name is IdentifierNameSyntax
        && step.ItemType.IsSameAs(Query.ItemTypeOf(grouping.Call.Type))
        && step.Operands.All(operand => operand.Type.IsSimple() || IsUntypedLambda(operand.Syntax));

    private static bool IsUntypedLambda(SyntaxNode operand) =>
        operand is SimpleLambdaExpressionSyntax
        || (operand is ParenthesizedLambdaExpressionSyntax lambda
            && lambda.ParameterList.Parameters.All(parameter => parameter.Type is null));

    private static bool PassesGroupsOn(QueryStep step) =>
        step.Name is "Where" or "Skip" or "Take" or "SkipWhile" or "TakeWhile" || (step.Sorts && !step.IsBare);

    private static bool DropsGroups(QueryStep step) => step.Name switch
    {
        "Any" or "All" or "Count" => true,
        "Select" or "Sum" or "Average" or "Min" or "Max" => step.Lambdas.Any(),
        "ToDictionary" => step.Lambdas.Count() == 2,
        _ => false,
    };

    private static bool ReadsKey(IOperation group) =>
        group.Parent is IPropertyReferenceOperation { Property.Name: "Key" };

    private static bool IsPlainCount(QueryStep? step) =>
        step is { Name: "Count", IsBare: true, Access: not null, Call.Parent: not IExpressionStatementOperation }
        && !step.Call.IsInExpressionTree();
}
