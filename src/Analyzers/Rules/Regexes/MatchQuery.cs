namespace Headroom.Analyzers.Rules.Regexes;

internal enum Answer
{
    /// <summary>Whether there is a match.</summary>
    Any,

    /// <summary>Whether there is no match.</summary>
    None,

    /// <summary>How many matches there are.</summary>
    Count,
}

/// <summary>What the code around a match, a collection of matches or their number wants to know.</summary>
/// <param name="Whole">The expression that gives the answer.</param>
internal sealed record MatchQuery(Answer Answer, IOperation Whole)
{
    /// <param name="method">The method of <c>Regex</c> that gave <paramref name="result"/>.</param>
    public static MatchQuery? About(IOperation result, string method)
    {
        var query = method switch
        {
            "IsMatch" => new(Answer.Any, result),
            "Match" => AboutMatch(result),
            "Matches" => AboutMatches(result),
            "Count" => AboutCount(result),
            _ => null,
        };
        return query is null || IsNameUsed(query.Whole) ? null : query;
    }

    /// <summary>The matches, with the <c>Cast&lt;Match&gt;()</c> that older frameworks needed, if any.</summary>
    public static IOperation WithCast(IOperation matches) =>
        LinqCallOn(matches) is { TargetMethod: { Name: "Cast" or "OfType" } method } cast
        && method.TypeArguments[0].Is(RegexCall.Namespace + ".Match")
            ? cast
            : matches;

    /// <summary><c>nameof(m.Success)</c>, <c>new { m.Success }</c> and <c>(m.Success, 1)</c> take the name.</summary>
    private static bool IsNameUsed(IOperation whole)
    {
        if (whole.Syntax is not MemberAccessExpressionSyntax)
        {
            return false;
        }

        return whole.Syntax.Ancestors().First(outer => outer is not ConditionalAccessExpressionSyntax) switch
        {
            AnonymousObjectMemberDeclaratorSyntax member => member.NameEquals is null,
            ArgumentSyntax { NameColon: null, Parent: TupleExpressionSyntax tuple } => tuple.Parent
                is not (ReturnStatementSyntax or ArrowExpressionClauseSyntax or AssignmentExpressionSyntax),
            _ => whole.Parent is INameOfOperation,
        };
    }

    private static MatchQuery? AboutMatch(IOperation match) => match.Parent switch
    {
        IPropertyReferenceOperation success when IsSuccess(success) => new(Answer.Any, success),
        IIsPatternOperation test when SuccessWantedBy(test.Pattern) is { } wanted =>
            new(wanted ? Answer.Any : Answer.None, test),
        _ => null,
    };

    private static bool IsSuccess(IOperation member) => member.Callee().Is(RegexCall.Namespace + ".Group", "Success");

    /// <summary>The constant in <c>{ Success: true }</c>, or null for any other pattern.</summary>
    private static bool? SuccessWantedBy(IPatternOperation pattern)
    {
        if (pattern is not IRecursivePatternOperation { DeclaredSymbol: null, DeconstructSymbol: null } recursive
            || recursive.PropertySubpatterns.Length != 1)
        {
            return null;
        }

        var part = recursive.PropertySubpatterns[0];
        return part.Member is IPropertyReferenceOperation { Instance: IInstanceReferenceOperation }
            && IsSuccess(part.Member)
                ? (part.Pattern as IConstantPatternOperation)?.Value.ConstantValue.Value as bool?
                : null;
    }

    private static MatchQuery? AboutMatches(IOperation matches)
    {
        if (matches.Parent.Callee().Is(RegexCall.Namespace + ".MatchCollection", "Count"))
        {
            return AboutCount(matches.Parent!);
        }

        var call = LinqCallOn(WithCast(matches));
        return call?.TargetMethod.Name switch
        {
            "Any" => new(Answer.Any, call),
            "Count" => AboutCount(call),
            _ => null,
        };
    }

    /// <summary>The call in <c>source.Method()</c>, if that is a method of LINQ with no other argument.</summary>
    private static IInvocationOperation? LinqCallOn(IOperation source) =>
        CodeMotion.Outermost(source).Parent is IArgumentOperation { Parent: IInvocationOperation call }
        && call is { Arguments.Length: 1, Syntax: InvocationExpressionSyntax { ArgumentList.Arguments.Count: 0 } }
        && call.TargetMethod.ContainingType.Is("System.Linq.Enumerable")
            ? call
            : null;

    private static MatchQuery AboutCount(IOperation count)
    {
        var (kind, bound) = count.Parent switch
        {
            IBinaryOperation { OperatorMethod: null } test when test.LeftOperand == count =>
                (test.OperatorKind, test.RightOperand),
            IBinaryOperation { OperatorMethod: null } test => (test.OperatorKind.Mirrored(), test.LeftOperand),
            IIsPatternOperation { Pattern: IRelationalPatternOperation test } => (test.OperatorKind, test.Value),
            IIsPatternOperation { Pattern: IConstantPatternOperation test } => (BinaryOperatorKind.Equals, test.Value),
            _ => (BinaryOperatorKind.None, null),
        };

        // A named bound is a setting that happens to be zero or one today.
        return (kind, (bound as ILiteralOperation).IntegerConstant()) switch
        {
            (BinaryOperatorKind.GreaterThan or BinaryOperatorKind.NotEquals, 0) => new(Answer.Any, count.Parent!),
            (BinaryOperatorKind.GreaterThanOrEqual, 1) => new(Answer.Any, count.Parent!),
            (BinaryOperatorKind.Equals or BinaryOperatorKind.LessThanOrEqual, 0) => new(Answer.None, count.Parent!),
            (BinaryOperatorKind.LessThan, 1) => new(Answer.None, count.Parent!),
            _ => new(Answer.Count, count),
        };
    }
}
