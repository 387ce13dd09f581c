namespace Headroom.Analyzers.Rules.Queries;

/// <summary><c>Except</c> or <c>Intersect</c> of two sets, which copies the second into a set of its own.</summary>
/// <param name="Other">The second set.</param>
internal sealed record SetFilter(QueryStep Step, IOperation Other) : CheaperOperator(Step, "Where with Contains", "set")
{
    private const string HashSet = "System.Collections.Generic.HashSet`1";

    public override IEnumerable<string> ExtensionCalls => ["Where"];

    public static SetFilter? Match(QueryStep step, RuleContext context)
    {
        if (step.Call.Arguments.Length != 2 || !step.Input.Type.Is(HashSet))
        {
            return null;
        }

        var other = step.Operands.First().WithoutImplicitConversions();
        if (!other.Type.IsSameAs(step.Input.Type) || !step.ItemType.IsSameAs(Query.ItemTypeOf(other.Type)))
        {
            return null;
        }

        // With a comparer of its own, a set is known to answer otherwise.
        if (!CanBeCaptured(other) || HasComparer(step.Input) || HasComparer(other))
        {
            return null;
        }

        return new(step, other) { ReviewReason = Obstacle(step, other, context) };
    }

    private static string? Obstacle(QueryStep step, IOperation other, RuleContext context)
    {
        if (new[] { step.Input, other }.FirstOrDefault(set => !HasDefaultComparer(set)) is { } unknown)
        {
            return $"{unknown.Quote()} may be null or have a comparer, which {step.Name} ignores";
        }

        if (!step.ItemType.WithoutNullable().IsSimple())
        {
            return "an item may have changed since it was added";
        }

        // The operator takes its copy when it starts, and the filter would see later changes.
        return IsNeverChanged(other, context) || IsConsumedQuietly(step, other)
            ? null
            : $"{other.Quote()} may change while the result is enumerated";
    }

    private static bool CanBeCaptured(IOperation set) => set switch
    {
        IFieldReferenceOperation { Field: { IsStatic: true } field } => field.IsReadOnly,
        IFieldReferenceOperation { Instance: IInstanceReferenceOperation { Type.IsReferenceType: true } } reference =>
            reference.Field.IsReadOnly,
        _ => set.Variable() is { } variable && !Places.IsState(variable) && Body.Of(set).IsNeverReassigned(variable),
    };

    private static bool HasComparer(IOperation set) =>
        FixedValues.Source(set).WithoutImplicitConversions().Callee() is IMethodSymbol maker
        && maker.IsFramework()
        && maker.Parameters.Any(parameter => parameter.Name == "comparer");

    private static bool HasDefaultComparer(IOperation set)
    {
        var made = FixedValues.Source(set);
        if (made is IFieldReferenceOperation { Field: var field } && Fields.IsAlwaysNew(made))
        {
            // Which argument is a comparer cannot be told without binding the initializer.
            return Fields.OnlyValue(field) switch
            {
                ObjectCreationExpressionSyntax creation =>
                    creation.ArgumentList is not { Arguments.Count: > 0 } && NamesHashSet(creation.Type),
                ImplicitObjectCreationExpressionSyntax creation => creation.ArgumentList.Arguments.Count == 0,
                _ => true,
            };
        }

        return !HasComparer(made)
            && (NewCollection.Of(made) is not null || QueryStep.Of(made) is { Name: "ToHashSet" });
    }

    private static bool NamesHashSet(TypeSyntax type) =>
        ((type as QualifiedNameSyntax)?.Right ?? type) is GenericNameSyntax { Identifier.ValueText: "HashSet" };

    private static bool IsNeverChanged(IOperation set, RuleContext context) =>
        FixedValues.InitializerOf(set) is { } made
        && FixedValues.Source(set) == made
        && Lifetime.Of(made, context).IsOnlyRead;

    /// <summary>Whether the result is enumerated in its own expression, by code that leaves the set alone.</summary>
    private static bool IsConsumedQuietly(QueryStep step, IOperation set)
    {
        var later = new List<QueryStep>();
        for (; step is { IsLazy: true, Next: { } next }; step = next)
        {
            later.Add(next);
        }

        var read = QueryEffects.ReadOfItems(set)!;
        if (new Query(set, later.ToImmutableArray()).Effects.Changing(read) is not null)
        {
            return false;
        }

        return !step.IsLazy
            || (QueryStep.LoopOver(step.Call) is { Syntax: ForEachStatementSyntax } loop
                && loop.Locals.Length == 1
                && loop.Locals[0].Type.IsSimple()
                && Effects.Of(loop.Body).Changing(read) is null);
    }
}
