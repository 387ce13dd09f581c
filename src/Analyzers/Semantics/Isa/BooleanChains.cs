namespace Headroom.Analyzers.Semantics;

/// <summary>Takes apart conditions that are made with <c>!</c>, <c>&amp;&amp;</c>, <c>||</c> and their kin.</summary>
internal static class BooleanChains
{
    /// <summary>The operation, if it joins two conditions with "and" or with "or".</summary>
    public static IBinaryOperation? AsChain(IOperation? test) =>
        test is IBinaryOperation
        {
            OperatorKind: BinaryOperatorKind.ConditionalAnd or BinaryOperatorKind.ConditionalOr
                or BinaryOperatorKind.And or BinaryOperatorKind.Or,
            OperatorMethod: null,
            Type.SpecialType: SpecialType.System_Boolean,
        } chain
            ? chain
            : null;

    public static bool IsConjunction(IBinaryOperation chain) =>
        chain.OperatorKind is BinaryOperatorKind.ConditionalAnd or BinaryOperatorKind.And;

    /// <summary>The operands of a condition that are neither a chain nor a negation, in source order.</summary>
    public static IEnumerable<IOperation> Leaves(IOperation condition)
    {
        for (var pending = new Stack<IOperation>([condition]); pending.Count > 0;)
        {
            var test = pending.Pop();
            if (Conditions.Unwrap(test) is { } negation)
            {
                pending.Push(negation.Operand);
            }
            else if (AsChain(test) is { } chain)
            {
                pending.Push(chain.RightOperand);
                pending.Push(chain.LeftOperand);
            }
            else
            {
                yield return test;
            }
        }
    }

    /// <summary>The largest condition that has <paramref name="part"/> among its operands.</summary>
    public static IOperation WholeCondition(IOperation part)
    {
        while (part.Parent is { } parent && (AsChain(parent) is not null || Conditions.Unwrap(parent) is not null))
        {
            part = parent;
        }

        return part;
    }
}
