namespace Headroom.Analyzers.Semantics;

/// <summary>A test with no <c>!</c>, <c>&amp;&amp;</c> or <c>||</c> on top, and its result when it last ran.</summary>
internal sealed record Fact(IOperation Test, bool Holds);

/// <summary>
/// The tests that control must have passed to reach a point. A fact is about the past:
/// check with <see cref="Paths.IsUnchanged"/> that its operands still have the same values.
/// </summary>
internal static class Conditions
{
    /// <summary>How many earlier statements of each block are searched, which keeps a huge method linear.</summary>
    public const int LookBack = 64;

    /// <summary>The facts from enclosing branches and loops and from earlier exits, nearest first.</summary>
    public static IEnumerable<Fact> At(IOperation point) =>
        point.Ancestors().Prepend(point)
            .TakeWhile(inner => inner.Parent is not (null or ILocalFunctionOperation))
            .SelectMany(FromParent);

    /// <summary>The facts that follow from a condition having had the result <paramref name="holds"/>.</summary>
    public static IEnumerable<Fact> Split(IOperation condition, bool holds)
    {
        for (var pending = new Stack<Fact>([new(condition, holds)]); pending.Count > 0;)
        {
            var fact = pending.Pop();
            if (Unwrap(fact.Test) is (IOperation operand, bool negates))
            {
                pending.Push(new(operand, fact.Holds != negates));
            }
            else if (fact.Test is IBinaryOperation chain && DecidesBothOperands(chain, fact.Holds))
            {
                pending.Push(fact with { Test = chain.LeftOperand });
                pending.Push(fact with { Test = chain.RightOperand });
            }
            else
            {
                yield return fact;
            }
        }
    }

    /// <summary>The operand of <c>!x</c>, <c>x == false</c> or <c>x is true</c>, and whether it is negated.</summary>
    public static (IOperation Operand, bool Negates)? Unwrap(IOperation test) => test switch
    {
        IUnaryOperation { OperatorKind: UnaryOperatorKind.Not, OperatorMethod: null, IsLifted: false } not =>
            (not.Operand, true),
        IBinaryOperation { OperatorMethod: null, LeftOperand.Type.SpecialType: SpecialType.System_Boolean } equality =>
            UnwrapEquality(equality),
        IIsPatternOperation
        {
            Value.Type.SpecialType: SpecialType.System_Boolean,
            Pattern: IConstantPatternOperation { Value.ConstantValue.Value: bool constant },
        } pattern => (pattern.Value, !constant),
        _ => null,
    };

    /// <summary>
    /// The statements before this one in its list, nearest first, which have all run. It stops at a label, which a jump
    /// may enter, and at the end of an <c>#if</c>, since another configuration may not have its statements.
    /// </summary>
    public static IEnumerable<IOperation> EarlierStatements(IOperation statement) =>
        StatementsBefore(statement, LookBack);

    /// <summary>The nearest few of the <see cref="EarlierStatements"/>.</summary>
    public static IEnumerable<IOperation> StatementsBefore(IOperation statement, int most)
    {
        if (Paths.StatementList(statement.Parent) is not { } statements)
        {
            yield break;
        }

        int index = Paths.IndexOf(statements, statement);
        for (int i = index; i > Math.Max(0, index - most) && IsOnlyEnteredFromAbove(statements[i]); i--)
        {
            yield return statements[i - 1];
        }
    }

    private static bool IsOnlyEnteredFromAbove(IOperation statement) =>
        statement is not ILabeledOperation
        && !(statement.Syntax.ContainsDirectives
            && statement.Syntax.GetLeadingTrivia().Any(SyntaxKind.EndIfDirectiveTrivia));

    private static IEnumerable<Fact> FromParent(IOperation inner) => inner.Parent switch
    {
        IBlockOperation or ISwitchCaseOperation => EarlierStatements(inner).SelectMany(AfterExits),
        IConditionalOperation branch when inner != branch.Condition =>
            Split(branch.Condition, inner == branch.WhenTrue),
        IBinaryOperation { OperatorMethod: null } chain when !inner.RunsWithParent() =>
            Split(chain.LeftOperand, chain.OperatorKind == BinaryOperatorKind.ConditionalAnd),
        IWhileLoopOperation { ConditionIsTop: true, Condition: { } test } loop when inner == loop.Body =>
            Split(test, true),
        IForLoopOperation { Condition: { } test } loop when inner == loop.Body => Split(test, true),
        _ => [],
    };

    /// <summary>What holds after <c>if (a) return; else if (b) throw …;</c>.</summary>
    private static IEnumerable<Fact> AfterExits(IOperation statement)
    {
        var facts = new List<Fact>();
        var branch = statement as IConditionalOperation;
        while (branch is not null && Paths.NeverCompletes(branch.WhenTrue))
        {
            facts.AddRange(Split(branch.Condition, holds: false));
            branch = branch.WhenFalse as IConditionalOperation;
        }

        if (branch is not null && Paths.NeverCompletes(branch.WhenFalse))
        {
            facts.AddRange(Split(branch.Condition, holds: true));
        }

        return facts;
    }

    /// <summary>Both operands of a true "and" are true, and both of a false "or" are false.</summary>
    private static bool DecidesBothOperands(IBinaryOperation chain, bool result) =>
        chain is { OperatorMethod: null, Type.SpecialType: SpecialType.System_Boolean } && chain.OperatorKind switch
        {
            BinaryOperatorKind.ConditionalAnd or BinaryOperatorKind.And => result,
            BinaryOperatorKind.ConditionalOr or BinaryOperatorKind.Or => !result,
            _ => false,
        };

    private static (IOperation Operand, bool Negates)? UnwrapEquality(IBinaryOperation test)
    {
        if (test.OperatorKind is not (BinaryOperatorKind.Equals or BinaryOperatorKind.NotEquals))
        {
            return null;
        }

        bool isEquals = test.OperatorKind == BinaryOperatorKind.Equals;
        return (test.LeftOperand.ConstantValue.Value, test.RightOperand.ConstantValue.Value) switch
        {
            (_, bool constant) => (test.LeftOperand, constant != isEquals),
            (bool constant, _) => (test.RightOperand, constant != isEquals),
            _ => null,
        };
    }
}
