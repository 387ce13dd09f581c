namespace Headroom.Analyzers.Rules.Collections;

/// <summary>The code around a call that looks a key up.</summary>
internal static class LookupSite
{
    /// <summary>How many statements after a lookup are searched, which keeps a huge method linear.</summary>
    private const int MaxStatements = 32;

    /// <summary>The test with each <c>!</c> and <c>== false</c> around it, and whether they reverse it.</summary>
    public static (IOperation Test, bool IsNegated) WithNegations(IOperation test)
    {
        bool isNegated = false;
        while (test.Parent is { } parent && Conditions.Unwrap(parent) is { } inner && inner.Operand == test)
        {
            test = parent;
            isNegated ^= inner.Negates;
        }

        return (test, isNegated);
    }

    /// <summary>
    /// The statements that run only when the condition of an <c>if</c> has that result: its branch, or what follows an
    /// early exit.
    /// </summary>
    public static List<IOperation> StatementsAfter(IConditionalOperation branch, bool result)
    {
        if (!result && branch.WhenFalse is null && Paths.NeverCompletes(branch.WhenTrue))
        {
            return [.. Following(branch)];
        }

        return [.. (result ? branch.WhenTrue : branch.WhenFalse).Statements().Take(MaxStatements)];
    }

    /// <summary>The next few statements in the same list.</summary>
    public static IEnumerable<IOperation> Following(IOperation statement)
    {
        if (Paths.StatementList(statement.Parent) is not { } statements)
        {
            return [];
        }

        int next = Paths.IndexOf(statements, statement) + 1;
        int count = next == 0 ? 0 : Math.Min(statements.Length - next, MaxStatements);
        return Enumerable.Range(next, count).Select(index => statements[index]);
    }

    /// <summary>Initializers and query clauses got <c>out var</c> a little later than other places.</summary>
    public static bool MayDeclareOutVariable(SyntaxNode call, RuleContext context)
    {
        if (context.Supports(Capability.OutVariablesAnywhere, call))
        {
            return true;
        }

        var scope = call.Ancestors().FirstOrDefault(outer =>
            outer is StatementSyntax or LambdaExpressionSyntax or ArrowExpressionClauseSyntax or QueryBodySyntax);
        return scope is not (null or QueryBodySyntax) && context.Supports(Capability.CSharp7, call);
    }

    /// <summary>Whether code would leave a <c>checked</c>, <c>unchecked</c> or <c>unsafe</c> context behind.</summary>
    /// <param name="code">What is to move.</param>
    /// <param name="statement">The statement that it moves up to.</param>
    public static bool LeavesContext(SyntaxNode code, SyntaxNode statement) =>
        code.Ancestors().TakeWhile(outer => !outer.Contains(statement))
            .Any(outer => outer is CheckedExpressionSyntax or CheckedStatementSyntax or UnsafeStatementSyntax);
}
