namespace Headroom.Analyzers.Analysis;

/// <summary>Proves that a value is not null. Nullable annotations are no proof, since callers can ignore them.</summary>
internal static class Nullness
{
    /// <summary>Whether <paramref name="value"/> cannot be null where it stands.</summary>
    public static bool IsNotNull(IOperation value) => IsNotNull(value, value);

    /// <summary>Whether <paramref name="value"/> would not be null if it were evaluated just before <paramref name="point"/>.</summary>
    public static bool IsNotNull(IOperation value, IOperation point)
    {
        Operations.GuardStack();
        value = value.WithoutImplicitConversions();
        return IsNeverNull(value) || Assignments.LatestArray(value, point) is not null
            || Conditions.At(point).Any(fact => (Excludes(fact, value) || Dereferences(fact.Test, value)) && Paths.IsUnchanged(value, fact.Test, point))
            || WasDereferenced(value, point);
    }

    private static bool WasDereferenced(IOperation value, IOperation point)
    {
        for (var outer = point; outer is { Kind: not OperationKind.LocalFunction }; outer = outer.Parent)
        {
            foreach (var step in EarlierSteps(outer))
            {
                if (Dereferences(step, value) && Paths.IsUnchanged(value, step, point))
                {
                    return true;
                }
            }
        }

        return false;
    }

    private static bool IsNeverNull(IOperation value) => value switch
    {
        { ConstantValue.HasValue: true } => value.ConstantValue.Value is not null,
        { Type: { IsValueType: true } type } => type.WithoutNullable().IsSameAs(type),
        IObjectCreationOperation or IArrayCreationOperation or IInstanceReferenceOperation or IInterpolatedStringOperation or IDelegateCreationOperation => true,
        IBinaryOperation { OperatorKind: BinaryOperatorKind.Add, OperatorMethod: null } => value.Type.IsString(),
        ICoalesceOperation coalesce => coalesce.WhenNull.WithoutImplicitConversions() is IThrowOperation || IsNotNull(coalesce.WhenNull),
        IInvocationOperation { TargetMethod: var method } => method.IsFramework()
            && (method.Name is "ToArray" or "ToList" or "GetBytes" or "GetString" || (method.ContainingType.IsSimple() && method.Name != "IsInterned") || method.ContainingType.Name == "StringBuilder"),
        ILocalReferenceOperation local => Body.Of(local).OnlyValue(local.Local) is { } first && !local.IsWithin(first) && IsNotNull(first),
        IFieldReferenceOperation field => field.Field.Is("System.String", "Empty"),
        _ => value.Syntax is CollectionExpressionSyntax,
    };

    private static IEnumerable<IOperation> EarlierSteps(IOperation operation) => operation.Parent switch
    {
        IConditionalOperation branch when operation != branch.Condition => [branch.Condition],
        IForEachLoopOperation loop when operation == loop.Body => [loop.Collection],
        _ => Conditions.EarlierStatements(operation),
    };

    private static bool Excludes(Fact fact, IOperation value) => fact.Test switch
    {
        IBinaryOperation { OperatorKind: BinaryOperatorKind.Equals or BinaryOperatorKind.NotEquals } test when test.OperatorMethod?.IsFramework() != false =>
            fact.Holds == (test.OperatorKind == BinaryOperatorKind.NotEquals)
            && ((test.RightOperand.IsNullConstant() && Is(test.LeftOperand, value)) || (test.LeftOperand.IsNullConstant() && Is(test.RightOperand, value))),
        IIsPatternOperation test => Is(test.Value, value) ? MatchesNull(test.Pattern) == !fact.Holds : fact.Holds && Declares(test.Pattern, value),
        IIsTypeOperation test => fact.Holds && Is(test.ValueOperand, value),
        IInvocationOperation { TargetMethod.Name: "IsNullOrEmpty" or "IsNullOrWhiteSpace", Arguments.Length: 1 } test =>
            !fact.Holds && test.TargetMethod.ContainingType.IsString() && Is(test.Arguments[0].Value, value),
        _ => false,
    };

    private static bool Declares(IPatternOperation pattern, IOperation value) =>
        pattern is IDeclarationPatternOperation { MatchesNull: false, DeclaredSymbol: { } local } && local.IsSameAs(value.Variable());

    private static bool? MatchesNull(IPatternOperation pattern) => pattern switch
    {
        IConstantPatternOperation constant => constant.Value.IsNullConstant(),
        INegatedPatternOperation { Pattern: not INegatedPatternOperation } not => !MatchesNull(not.Pattern),
        IDeclarationPatternOperation declaration => declaration.MatchesNull,
        IRecursivePatternOperation or ITypePatternOperation or IListPatternOperation => false,
        _ => null,
    };

    /// <summary>Whether <paramref name="step"/> cannot complete with a null <paramref name="value"/>, and does not change it.</summary>
    private static bool Dereferences(IOperation step, IOperation value)
    {
        if (step.Parent is IForEachLoopOperation && Is(step, value))
        {
            return true;
        }

        if (step.Kind == OperationKind.Loop)
        {
            return false;
        }

        var pending = new Stack<IOperation>();
        for (pending.Push(step); pending.Count > 0;)
        {
            var operation = pending.Pop();
            if (Is(Receiver(operation), value))
            {
                return Keeps(step, value);
            }

            foreach (var child in AlwaysRun(operation))
            {
                pending.Push(child);
            }
        }

        return false;
    }

    private static bool Keeps(IOperation step, IOperation value) =>
        Effects.Of(step is IConditionalOperation branch ? branch.Condition : step).Changing(value) is null
        && (step is not IConditionalOperation whole || whole.ChildOperations.All(part => Paths.NeverCompletes(part) || Effects.Of(part).Changing(value) is null));

    private static IOperation? Receiver(IOperation operation) => operation switch
    {
        IInvocationOperation call when call.TargetMethod.Is("System.ArgumentNullException", "ThrowIfNull") => call.Arguments.For(0),
        IInvocationOperation { Instance.Type.IsReferenceType: true } call => call.Instance,
        IMemberReferenceOperation { Instance.Type.IsReferenceType: true } member => member.Instance,
        IArrayElementReferenceOperation element => element.ArrayReference,
        _ => null,
    };

    private static IEnumerable<IOperation> AlwaysRun(IOperation operation) => operation switch
    {
        IConditionalOperation branch => [branch.Condition],
        IBinaryOperation { OperatorKind: BinaryOperatorKind.ConditionalAnd or BinaryOperatorKind.ConditionalOr } chain => [chain.LeftOperand],
        IInvocationOperation call when call.TargetMethod.ReturnsVoid && (call.TargetMethod.IsConditional || call.TargetMethod.IsPartialDefinition) => [],
        IExpressionStatementOperation or IVariableDeclarationGroupOperation or IVariableDeclarationOperation or IVariableDeclaratorOperation
            or IVariableInitializerOperation or ISimpleAssignmentOperation or ICompoundAssignmentOperation or IBinaryOperation or IUnaryOperation
            or IConversionOperation or IInvocationOperation or IArgumentOperation or IMemberReferenceOperation or IArrayElementReferenceOperation
            or IArrayCreationOperation or IObjectCreationOperation or ITupleOperation or IInterpolatedStringOperation or IInterpolationOperation => operation.ChildOperations,
        _ => [],
    };

    private static bool Is(IOperation? candidate, IOperation value) => candidate is not null && Expressions.AreSame(candidate.WithoutImplicitConversions(), value);
}
