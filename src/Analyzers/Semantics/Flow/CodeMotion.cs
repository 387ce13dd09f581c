namespace Headroom.Analyzers.Semantics;

/// <summary>Tells whether work can move from a local's declaration down to a use of that local.</summary>
internal static class CodeMotion
{
    /// <summary>The local that a value initialises, if that is declared on its own and never assigned again.</summary>
    public static IVariableDeclaratorOperation? LocalOf(IOperation value) =>
        Outermost(value).Parent is IVariableInitializerOperation { Parent: IVariableDeclaratorOperation declarator }
        && declarator.Parent is IVariableDeclarationOperation { Declarators.Length: 1 }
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

    /// <summary>Whether the use runs exactly once after the start, with only constants evaluated in between.</summary>
    public static bool IsImmediate(IOperation start, IOperation use) => Follows(start, use, static _ => false);

    /// <summary>
    /// Whether the use runs exactly once after the start, with only constants in between, and steps that
    /// <paramref name="mayPrecede"/> it.
    /// </summary>
    public static bool Follows(IOperation start, IOperation use, Func<IOperation, bool> mayPrecede)
    {
        for (var inner = use; RunsAfterItsEarlierSiblings(inner); inner = inner.Parent!)
        {
            int steps = 0;
            foreach (var step in EarlierSiblings(inner))
            {
                if (start.IsWithin(step))
                {
                    int end = Math.Max(start.Syntax.Span.End, use.Syntax.SpanStart);
                    return !Directives.BranchInside(
                        use.Root().Syntax, TextSpan.FromBounds(start.Syntax.SpanStart, end));
                }

                if (++steps > Conditions.LookBack || !(IsInert(step) || mayPrecede(step)))
                {
                    return false;
                }
            }

            // A jump may run a labelled statement again.
            if (inner is ILabeledOperation)
            {
                return false;
            }
        }

        return false;
    }

    /// <summary>
    /// Whether a step changes nothing but the locals that it declares. It may throw, and may run code that is
    /// <paramref name="known"/> to change nothing.
    /// </summary>
    public static bool IsQuiet(IOperation step, Func<IOperation, bool> known) =>
        Effects.Of(step) is { Jumps.Count: 0 } effects
        && effects.Writes.All(write => write.Operation is IVariableDeclaratorOperation)
        && effects.UnknownCode.All(known);

    /// <summary>The statements of a block count, since each one before them is checked for jumps.</summary>
    private static bool RunsAfterItsEarlierSiblings(IOperation part) =>
        part.RunsWithParent() || part.Parent is IBlockOperation or ISwitchCaseOperation or IUsingOperation;

    /// <summary>Nearest first.</summary>
    private static IEnumerable<IOperation> EarlierSiblings(IOperation part) =>
        Paths.StatementList(part.Parent) is { } statements && Paths.IndexOf(statements, part) is >= 0 and int index
            ? Enumerable.Range(1, index).Select(back => statements[index - back])
            : part.Parent!.ChildOperations.TakeWhile(sibling => sibling != part).Reverse();

    private static bool IsInert(IOperation step) => (step is IArgumentOperation argument ? argument.Value : step) switch
    {
        { ConstantValue.HasValue: true } or IInterpolatedStringTextOperation => true,
        IInstanceReferenceOperation { Type.IsReferenceType: true } => true,

        // The variable on the left of an assignment is not read.
        { Parent: ISimpleAssignmentOperation store } when store.Target == step =>
            step.Variable() is { } variable && !Places.IsReference(variable),
        _ => false,
    };
}
