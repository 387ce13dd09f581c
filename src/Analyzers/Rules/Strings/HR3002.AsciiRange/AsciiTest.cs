namespace Headroom.Analyzers.Rules.Strings;

/// <summary>Neighbouring terms of a condition that add up to one of the <c>char.IsAscii</c> methods.</summary>
/// <param name="First">The first of the terms, with its parentheses.</param>
/// <param name="Last">The last, which may be the same.</param>
internal sealed record AsciiTest(SyntaxNode First, SyntaxNode Last, CharacterTest Test)
{
    /// <summary>No known set takes more terms, even with the letters of a hexadecimal digit spelled out.</summary>
    private const int MostTerms = 16;

    public TextSpan Span => TextSpan.FromBounds(First.SpanStart, Last.Span.End);

    public IOperation Character => Test.Character;

    public AsciiSet Set => Test.Set;

    /// <summary>The largest tests in a condition, found from the outside in.</summary>
    public static List<AsciiTest> In(IOperation condition)
    {
        Operations.GuardStack();
        if (CharacterTest.Of(condition) is { Set.Method: not null } whole)
        {
            return [new(WithParentheses(condition), WithParentheses(condition), whole)];
        }

        return condition switch
        {
            IUnaryOperation not when CharacterTest.IsLogical(not) => In(not.Operand),
            IBinaryOperation chain when CharacterTest.IsLogical(chain) => InChain(chain),
            _ => [],
        };
    }

    private static List<AsciiTest> InChain(IBinaryOperation chain)
    {
        var (terms, tests) = (Terms(chain), new List<AsciiTest>());
        for (int first = 0; first < terms.Count; first++)
        {
            if (LongestRun(terms, first, chain.OperatorKind) is { } run)
            {
                tests.Add(new(WithParentheses(terms[first]), WithParentheses(terms[run.Last]), run.Test));
                first = run.Last;
            }
            else
            {
                tests.AddRange(In(terms[first]));
            }
        }

        return tests;
    }

    private static (int Last, CharacterTest Test)? LongestRun(
        List<IOperation> terms, int first, BinaryOperatorKind kind)
    {
        (int, CharacterTest)? longest = null;
        var test = CharacterTest.Of(terms[first]);
        int end = Math.Min(terms.Count, first + MostTerms);
        for (int last = first + 1; test is not null && last < end; last++)
        {
            test = test.Combine(kind, CharacterTest.Of(terms[last]));
            if (test is { Set.Method: not null })
            {
                longest = (last, test);
            }
        }

        return longest;
    }

    /// <summary>The terms of <c>a || b || c</c>, from left to right.</summary>
    private static List<IOperation> Terms(IBinaryOperation chain)
    {
        List<IOperation> terms = [chain.RightOperand];
        while (chain.LeftOperand is IBinaryOperation { Syntax.Parent: not ParenthesizedExpressionSyntax } left
            && CharacterTest.IsLogical(left)
            && left.OperatorKind == chain.OperatorKind)
        {
            chain = left;
            terms.Add(chain.RightOperand);
        }

        terms.Add(chain.LeftOperand);
        terms.Reverse();
        return terms;
    }

    private static SyntaxNode WithParentheses(IOperation term) =>
        term.Syntax.AncestorsAndSelf().First(node => node.Parent is not ParenthesizedExpressionSyntax);
}
