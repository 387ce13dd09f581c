using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Analysis;

/// <summary>A test, with no <c>!</c>, <c>&amp;&amp;</c> or <c>||</c> on top, and the result that it had when it last ran.</summary>
internal sealed record Fact(IOperation Test, bool Holds);

/// <summary>
/// The tests that control must have passed to reach a point. A fact is about the past:
/// check with <see cref="Paths.IsUnchanged"/> that its operands still have the same values.
/// </summary>
internal static class Conditions
{
    /// <summary>How many earlier statements of each block are searched, which keeps a huge method linear.</summary>
    public const int LookBack = 64;

    /// <summary>The facts from enclosing branches and loops and from earlier exits, nearest first, across lambdas too.</summary>
    public static IEnumerable<Fact> At(IOperation point)
    {
        for (var inner = point; inner.Parent is { } outer and not ILocalFunctionOperation; inner = outer)
        {
            var facts = outer switch
            {
                { Kind: OperationKind.Block or OperationKind.SwitchCase } => AfterEarlierExits(inner),
                IConditionalOperation branch when inner != branch.Condition => Split(branch.Condition, inner == branch.WhenTrue),
                IBinaryOperation { OperatorKind: BinaryOperatorKind.ConditionalAnd or BinaryOperatorKind.ConditionalOr, OperatorMethod: null } chain when inner == chain.RightOperand =>
                    Split(chain.LeftOperand, chain.OperatorKind == BinaryOperatorKind.ConditionalAnd),
                IWhileLoopOperation { ConditionIsTop: true, Condition: { } test } loop when inner == loop.Body => Split(test, true),
                IForLoopOperation { Condition: { } test } loop when inner == loop.Body => Split(test, true),
                _ => [],
            };
            foreach (var fact in facts)
            {
                yield return fact;
            }
        }
    }

    /// <summary>The facts that follow from <paramref name="condition"/> having had the result <paramref name="holds"/>.</summary>
    public static IEnumerable<Fact> Split(IOperation condition, bool holds)
    {
        var pending = new Stack<Fact>();
        for (pending.Push(new(condition, holds)); pending.Count > 0;)
        {
            var fact = pending.Pop();
            if (Unwrap(fact.Test) is var (operand, negates))
            {
                pending.Push(new(operand, fact.Holds != negates));
            }
            else if (fact.Test is IBinaryOperation { OperatorMethod: null, Type.SpecialType: SpecialType.System_Boolean } chain
                && (fact.Holds ? chain.OperatorKind is BinaryOperatorKind.ConditionalAnd or BinaryOperatorKind.And : chain.OperatorKind is BinaryOperatorKind.ConditionalOr or BinaryOperatorKind.Or))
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

    /// <summary>The operand of <c>!x</c>, <c>x == false</c>, <c>x is true</c> and their kin, and whether the result is its opposite.</summary>
    [MethodImpl(Operations.Hot)]
    public static (IOperation Operand, bool Negates)? Unwrap(IOperation test) => test switch
    {
        { Kind: not (OperationKind.Unary or OperationKind.Binary or OperationKind.IsPattern) } => null,
        IUnaryOperation { OperatorKind: UnaryOperatorKind.Not, OperatorMethod: null, IsLifted: false } not => (not.Operand, true),
        IBinaryOperation { OperatorKind: BinaryOperatorKind.Equals or BinaryOperatorKind.NotEquals, OperatorMethod: null, LeftOperand.Type.SpecialType: SpecialType.System_Boolean } equality =>
            (equality.LeftOperand.ConstantValue.Value, equality.RightOperand.ConstantValue.Value) switch
            {
                (_, bool constant) => (equality.LeftOperand, constant != (equality.OperatorKind == BinaryOperatorKind.Equals)),
                (bool constant, _) => (equality.RightOperand, constant != (equality.OperatorKind == BinaryOperatorKind.Equals)),
                _ => null,
            },
        IIsPatternOperation { Value.Type.SpecialType: SpecialType.System_Boolean, Pattern: IConstantPatternOperation { Value.ConstantValue.Value: bool constant } } pattern =>
            (pattern.Value, !constant),
        _ => null,
    };

    /// <summary>
    /// The statements before this one in its list, nearest first, which have all run. It stops at a label, which a jump
    /// may enter, and at an <c>#if</c>, since another configuration may not have them.
    /// </summary>
    public static IEnumerable<IOperation> EarlierStatements(IOperation statement) => StatementsBefore(statement, LookBack);

    /// <summary>The nearest few of the <see cref="EarlierStatements"/>.</summary>
    public static IEnumerable<IOperation> StatementsBefore(IOperation statement, int most)
    {
        if (Paths.StatementList(statement.Parent) is not { } statements)
        {
            yield break;
        }

        int index = Paths.IndexOf(statements, statement);
        for (int i = index - 1; i >= Math.Max(0, index - most) && statements[i + 1] is not ILabeledOperation && !EndsBranch(statements[i + 1].Syntax); i--)
        {
            yield return statements[i];
        }
    }

    private static bool EndsBranch(SyntaxNode statement) =>
        statement.ContainsDirectives && statement.GetLeadingTrivia().Any(trivia => trivia.IsKind(SyntaxKind.EndIfDirectiveTrivia));

    private static IEnumerable<Fact> AfterEarlierExits(IOperation statement)
    {
        foreach (var earlier in EarlierStatements(statement))
        {
            for (var branch = earlier as IConditionalOperation; branch is not null;)
            {
                bool thenExits = Paths.NeverCompletes(branch.WhenTrue);
                foreach (var fact in thenExits || Paths.NeverCompletes(branch.WhenFalse) ? Split(branch.Condition, !thenExits) : [])
                {
                    yield return fact;
                }

                branch = thenExits ? branch.WhenFalse as IConditionalOperation : null;
            }
        }
    }
}
