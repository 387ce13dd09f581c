namespace Headroom.Analyzers.Analysis;

/// <summary>Tells whether work can move from a local's declaration down to a use of that local.</summary>
internal static class Handoff
{
    /// <summary>The local that this value initialises, if that local is declared on its own and all its uses can be seen and only read it.</summary>
    public static IVariableDeclaratorOperation? LocalOf(IOperation value) =>
        Outermost(value).Parent is IVariableInitializerOperation { Parent: IVariableDeclaratorOperation { Parent: IVariableDeclarationOperation { Declarators.Length: 1 } } declarator }
        && Body.Of(value).IsNeverReassigned(declarator.Symbol)
            ? declarator
            : null;

    /// <summary>The value with the implicit conversions around it.</summary>
    public static IOperation Outermost(IOperation value)
    {
        while (value.Parent is IConversionOperation { IsImplicit: true, OperatorMethod: null } conversion)
        {
            value = conversion;
        }

        return value;
    }

    /// <summary>Whether <paramref name="use"/> runs exactly once after <paramref name="start"/>, with only constants evaluated in between.</summary>
    public static bool IsImmediate(IOperation start, IOperation use) => Follows(start, use, static _ => false);

    /// <summary>Whether <paramref name="use"/> runs exactly once after <paramref name="start"/>, with only constants and steps that <paramref name="mayPrecede"/> it in between.</summary>
    public static bool Follows(IOperation start, IOperation use, Func<IOperation, bool> mayPrecede)
    {
        for (var inner = use; inner.Parent is { } outer && AlwaysRuns(outer, inner); inner = outer)
        {
            var earlier = Paths.StatementList(outer) is { } statements && Paths.IndexOf(statements, inner) is var index and >= 0
                ? Enumerable.Range(1, index).Select(back => statements[index - back])
                : outer.ChildOperations.TakeWhile(sibling => sibling != inner).Reverse();
            int steps = 0;
            foreach (var step in earlier)
            {
                if (start.IsWithin(step))
                {
                    return !Directives.BranchInside(use.Root().Syntax, TextSpan.FromBounds(start.Syntax.SpanStart, Math.Max(start.Syntax.Span.End, use.Syntax.SpanStart)));
                }

                if (++steps > Conditions.LookBack || !(IsInert(step) || mayPrecede(step)))
                {
                    return false;
                }
            }
        }

        return false;
    }

    /// <summary>Whether a step changes nothing but the locals that it declares. It may throw, and may run code that is <paramref name="known"/> to change nothing.</summary>
    public static bool IsQuiet(IOperation step, Func<IOperation, bool> known) =>
        Effects.Of(step) is { Jumps.Count: 0 } effects && effects.Writes.All(write => write.Operation is IVariableDeclaratorOperation) && effects.UnknownCode.All(known);

    private static bool IsInert(IOperation step) =>
        (step is IArgumentOperation argument ? argument.Value : step) is { ConstantValue.HasValue: true } or IInterpolatedStringTextOperation or IInstanceReferenceOperation { Type.IsReferenceType: true }
        || (step.Variable() is { } variable && !Places.IsReference(variable) && step.Parent is ISimpleAssignmentOperation store && store.Target == step);

    private static bool AlwaysRuns(IOperation outer, IOperation inner) => outer switch
    {
        IConditionalOperation branch => inner == branch.Condition,
        IBinaryOperation { OperatorKind: BinaryOperatorKind.ConditionalAnd or BinaryOperatorKind.ConditionalOr } chain => inner == chain.LeftOperand,
        IForEachLoopOperation loop => inner == loop.Collection,
        ISwitchOperation choice => inner == choice.Value,
        ISwitchExpressionOperation choice => inner == choice.Value,
        IInvocationOperation call => !call.TargetMethod.IsConditional && !(call.TargetMethod.ReturnsVoid && call.TargetMethod.IsPartialDefinition),
        _ => outer is IBlockOperation or ISwitchCaseOperation or IUsingOperation or IExpressionStatementOperation or IReturnOperation or IAwaitOperation
            or IVariableDeclarationGroupOperation or IVariableDeclarationOperation or IVariableDeclaratorOperation or IVariableInitializerOperation
            or ISimpleAssignmentOperation or ICompoundAssignmentOperation or IBinaryOperation or IUnaryOperation or IConversionOperation or IIsPatternOperation
            or IArgumentOperation or IPropertyReferenceOperation or IObjectCreationOperation or IArrayElementReferenceOperation or ITupleOperation
            or IInterpolatedStringOperation or IInterpolationOperation,
    };
}
