namespace Headroom.Analyzers.Semantics;

/// <summary>
/// Proves that a value is not null. Nullable annotations are no proof, since callers can ignore them.
/// </summary>
internal static class Nullness
{
    /// <summary>A variable with more writes than this is not searched for one that stores null.</summary>
    private const int MostWrites = 32;

    /// <summary>Whether <paramref name="value"/> cannot be null where it stands.</summary>
    public static bool IsNotNull(IOperation value) => IsNotNull(value, value);

    /// <summary>Whether a value would not be null if it were evaluated just before <paramref name="point"/>.</summary>
    public static bool IsNotNull(IOperation value, IOperation point)
    {
        Operations.GuardStack();
        value = value.WithoutImplicitConversions();
        return NonNullSources.Include(value)
            || Assignments.LatestArray(value, point) is not null
            || WasTested(value, point)
            || WasDereferenced(value, point);
    }

    /// <summary>Whether a test cannot have had its result if the value was null.</summary>
    public static bool FollowsFrom(Fact fact, IOperation value) =>
        RulesOutNull(fact, value) || Dereferences(fact.Test, value);

    private static bool WasTested(IOperation value, IOperation point) =>
        Conditions.At(point).Any(fact => FollowsFrom(fact, value) && StaysNonNull(value, fact.Test, point));

    private static bool WasDereferenced(IOperation value, IOperation point) =>
        point.Ancestors().Prepend(point)
            .TakeWhile(outer => outer is not ILocalFunctionOperation)
            .SelectMany(EarlierSteps)
            .Any(step => Dereferences(step, value) && StaysNonNull(value, step, point));

    private static bool StaysNonNull(IOperation value, IOperation from, IOperation to) =>
        IsNeverSetToNull(value) || Paths.IsUnchanged(value, from, to);

    /// <summary>Whether this is a variable to which only strings are added, or new objects are assigned.</summary>
    private static bool IsNeverSetToNull(IOperation value)
    {
        if (value.Variable() is not { } variable || Places.IsReference(variable) || Places.IsState(variable))
        {
            return false;
        }

        var body = Body.Of(value);
        var writes = body.Writes(variable);
        return !body.IsExposed(variable) && writes.Count <= MostWrites && writes.All(write => write.Parent switch
        {
            ICompoundAssignmentOperation { OperatorMethod: null } append => append.Type.IsString(),
            ISimpleAssignmentOperation store => store.Value is IObjectCreationOperation or IArrayCreationOperation,
            _ => false,
        });
    }

    private static IEnumerable<IOperation> EarlierSteps(IOperation operation) => operation.Parent switch
    {
        IConditionalOperation branch when operation != branch.Condition => [branch.Condition],
        IForEachLoopOperation loop when operation == loop.Body => [loop.Collection],
        _ => Conditions.EarlierStatements(operation),
    };

    private static bool RulesOutNull(Fact fact, IOperation value) => fact.Test switch
    {
        IBinaryOperation test => ComparesToNull(test, value) && ResultForNull(test) == !fact.Holds,
        IIsPatternOperation test when Yields(test.Value, value) => MatchesNull(test.Pattern) == !fact.Holds,
        IIsPatternOperation test when fact.Holds => Declares(test.Pattern, value),
        IIsTypeOperation test when fact.Holds => Yields(test.ValueOperand, value),
        IInvocationOperation test when !fact.Holds => IsTrueForNull(test) && Yields(test.Arguments[0].Value, value),
        _ => false,
    };

    private static bool? ResultForNull(IBinaryOperation comparison) => comparison switch
    {
        // An operator of the user's own may mean anything.
        { OperatorMethod: { } method } when !method.IsFramework() => null,
        { OperatorKind: BinaryOperatorKind.Equals } => true,
        { OperatorKind: BinaryOperatorKind.NotEquals } => false,
        _ => null,
    };

    private static bool IsTrueForNull(IInvocationOperation test) =>
        test.TargetMethod.Is("System.String", "IsNullOrEmpty")
        || test.TargetMethod.Is("System.String", "IsNullOrWhiteSpace");

    private static bool ComparesToNull(IBinaryOperation test, IOperation value) =>
        (test.RightOperand.IsNullConstant() && Yields(test.LeftOperand, value))
        || (test.LeftOperand.IsNullConstant() && Yields(test.RightOperand, value));

    private static bool Declares(IPatternOperation pattern, IOperation value) =>
        pattern is IDeclarationPatternOperation { MatchesNull: false, DeclaredSymbol: { } local }
        && local.IsSameAs(value.Variable());

    private static bool? MatchesNull(IPatternOperation pattern) => pattern switch
    {
        IConstantPatternOperation constant => constant.Value.IsNullConstant(),
        INegatedPatternOperation { Pattern: not INegatedPatternOperation } not => !MatchesNull(not.Pattern),
        IDeclarationPatternOperation declaration => declaration.MatchesNull,
        IRecursivePatternOperation or ITypePatternOperation or IListPatternOperation => false,
        _ => null,
    };

    /// <summary>Whether a step cannot complete if the value is null, and does not change it.</summary>
    private static bool Dereferences(IOperation step, IOperation value)
    {
        if (step.Parent is IForEachLoopOperation loop && step == loop.Collection && Is(step, value))
        {
            return !IsEnumeratedByExtension(loop);
        }

        return step is not ILoopOperation
            && step.PartsThatAlwaysRun().Any(part => Is(OperandThatMustNotBeNull(part), value))
            && (IsNeverSetToNull(value) || Keeps(step, value));
    }

    private static bool IsEnumeratedByExtension(IForEachLoopOperation loop) =>
        loop.SemanticModel.GetForEachStatementInfo((CommonForEachStatementSyntax)loop.Syntax)
            .GetEnumeratorMethod.IsExtension();

    /// <summary>A branch that never completes may change the value, since nothing after the step sees that.</summary>
    private static bool Keeps(IOperation step, IOperation value)
    {
        var parts = step is IConditionalOperation ? step.ChildOperations.ToList() : [step];
        return parts.TrueForAll(part => Paths.NeverCompletes(part) || Effects.Of(part).Changing(value) is null);
    }

    private static IOperation? OperandThatMustNotBeNull(IOperation operation)
    {
        var operand = operation switch
        {
            _ when operation.Callee().IsExtension() => null,
            IInvocationOperation call when call.TargetMethod.Is("System.ArgumentNullException", "ThrowIfNull") =>
                call.Arguments.For(0),
            IInvocationOperation { TargetMethod.Name: "GetByteCount" } call
                when NonNullSources.IsFrameworkEncoding(call.Instance) && call.Arguments.For(0)?.Type.IsString() == true
                => call.Arguments.For(0),
            IInvocationOperation { Instance.Type.IsReferenceType: true } call => call.Instance,
            IMemberReferenceOperation { Instance.Type.IsReferenceType: true } member => member.Instance,
            IArrayElementReferenceOperation element => element.ArrayReference,
            _ => null,
        };
        return operand?.RunsWithParent() == true ? operand : null;
    }

    /// <summary>Whether an expression is the value, or assigns it, as in <c>(line = ReadLine()) != null</c>.</summary>
    private static bool Yields(IOperation expression, IOperation value) =>
        expression.WithoutImplicitConversions() is ISimpleAssignmentOperation store
            ? store.Target.Variable() is not null && Is(store.Target, value)
            : Is(expression, value);

    private static bool Is(IOperation? candidate, IOperation value) =>
        candidate is not null && Expressions.AreSame(candidate.WithoutImplicitConversions(), value);
}
