namespace Headroom.Analyzers.Syntax;

/// <summary>Which parts of an operation are sure to run. Those that do, run in the order of its children.</summary>
internal static class EvaluationOrder
{
    /// <summary>
    /// Whether a part runs exactly once whenever its parent completes. A statement in a block does not count, since
    /// an earlier one may jump past it. Nor does a part of any operation that is not listed here.
    /// </summary>
    public static bool RunsWithParent(this IOperation part) => part.Parent switch
    {
        IConditionalOperation branch => part == branch.Condition,
        IBinaryOperation chain when ShortCircuits(chain) => part == chain.LeftOperand,
        ICoalesceOperation coalesce => part == coalesce.Value,
        ICoalesceAssignmentOperation coalesce => part == coalesce.Target,
        IConditionalAccessOperation access => part == access.Operation,
        IForEachLoopOperation loop => part == loop.Collection,
        IForLoopOperation loop => loop.Before.Contains(part),
        ISwitchOperation choice => part == choice.Value,
        ISwitchExpressionOperation choice => part == choice.Value,
        IIsPatternOperation test => part == test.Value,
        IUsingOperation scope => part == scope.Resources,
        IInvocationOperation call => !MayBeOmitted(call.TargetMethod),
        { } parent => RunsAllItsParts(parent.Kind),
        null => false,
    };

    /// <summary>Whether a part runs exactly once whenever <paramref name="container"/> completes.</summary>
    public static bool RunsWith(this IOperation part, IOperation container)
    {
        while (part != container && part.RunsWithParent())
        {
            part = part.Parent!;
        }

        return part == container;
    }

    /// <summary>The operation, and each within it that runs whenever it completes.</summary>
    public static IEnumerable<IOperation> PartsThatAlwaysRun(this IOperation operation)
    {
        for (var pending = new Stack<IOperation>([operation]); pending.Count > 0;)
        {
            var part = pending.Pop();
            yield return part;
            foreach (var child in part.ChildOperations.Reverse().Where(RunsWithParent))
            {
                pending.Push(child);
            }
        }
    }

    private static bool ShortCircuits(IBinaryOperation chain) =>
        chain.OperatorKind is BinaryOperatorKind.ConditionalAnd or BinaryOperatorKind.ConditionalOr;

    /// <summary>The compiler drops such a call with its arguments, in some configurations or in all.</summary>
    private static bool MayBeOmitted(IMethodSymbol method) =>
        method.ReturnsVoid && (method.IsConditional || method.IsPartialDefinition);

    private static bool RunsAllItsParts(OperationKind kind) =>
        kind is OperationKind.ExpressionStatement or OperationKind.Return or OperationKind.YieldReturn
            or OperationKind.VariableDeclarationGroup or OperationKind.VariableDeclaration
            or OperationKind.VariableDeclarator or OperationKind.VariableInitializer or OperationKind.UsingDeclaration
            or OperationKind.SimpleAssignment or OperationKind.CompoundAssignment
            or OperationKind.Increment or OperationKind.Decrement or OperationKind.Binary or OperationKind.Unary
            or OperationKind.Conversion or OperationKind.IsType or OperationKind.Await or OperationKind.Argument
            or OperationKind.FieldReference or OperationKind.PropertyReference or OperationKind.MethodReference
            or OperationKind.ArrayElementReference or OperationKind.ImplicitIndexerReference or OperationKind.Range
            or OperationKind.ObjectCreation or OperationKind.ArrayCreation or OperationKind.ArrayInitializer
            or OperationKind.Tuple or OperationKind.InterpolatedString or OperationKind.Interpolation;
}
