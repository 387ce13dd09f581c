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
internal sealed record Question(Answer Answer, IOperation Whole)
{
    /// <param name="method">The method of <c>Regex</c> that gave <paramref name="result"/>.</param>
    public static Question? About(IOperation result, string method)
    {
        var question = method switch
        {
            "IsMatch" => new(Answer.Any, result),
            "Match" => AboutMatch(result),
            "Matches" => AboutMatches(result),
            "Count" => AboutCount(result),
            _ => null,
        };
        return question is null || LendsItsName(question.Whole.Syntax) ? null : question;
    }

    /// <summary>The matches, with the <c>Cast&lt;Match&gt;()</c> that older frameworks needed if they have one.</summary>
    public static IOperation WithCast(IOperation matches) =>
        LinqCallOn(matches) is { TargetMethod: { Name: "Cast" or "OfType" } method } cast && method.TypeArguments[0].Is("System.Text.RegularExpressions.Match") ? cast : matches;

    /// <summary>Whether a member of an anonymous type, or of a tuple that code may go on to use, is named after the expression.</summary>
    private static bool LendsItsName(SyntaxNode expression) =>
        expression is MemberAccessExpressionSyntax
        && expression.Ancestors().First(outer => outer is not ConditionalAccessExpressionSyntax) is AnonymousObjectMemberDeclaratorSyntax { NameEquals: null }
            or ArgumentSyntax { NameColon: null, Parent: TupleExpressionSyntax { Parent: not (ReturnStatementSyntax or ArrowExpressionClauseSyntax or AssignmentExpressionSyntax) } };

    private static Question? AboutMatch(IOperation match) => match.Parent switch
    {
        IPropertyReferenceOperation { Property.Name: "Success" } success when success.Parent is not INameOfOperation => new(Answer.Any, success),
        IIsPatternOperation { Pattern: IRecursivePatternOperation { DeclaredSymbol: null, PropertySubpatterns: { Length: 1 } parts } } test
            when parts[0] is { Member: IPropertyReferenceOperation { Property.Name: "Success", Instance: IInstanceReferenceOperation }, Pattern: IConstantPatternOperation { Value.ConstantValue.Value: bool wanted } } =>
            new(wanted ? Answer.Any : Answer.None, test),
        _ => null,
    };

    private static Question? AboutMatches(IOperation matches)
    {
        if (matches.Parent is IPropertyReferenceOperation { Property.Name: "Count", Parent: not INameOfOperation } count)
        {
            return AboutCount(count);
        }

        var call = LinqCallOn(WithCast(matches));
        return call?.TargetMethod.Name switch
        {
            "Any" => new(Answer.Any, call),
            "Count" => AboutCount(call),
            _ => null,
        };
    }

    private static IInvocationOperation? LinqCallOn(IOperation source) =>
        Handoff.Outermost(source).Parent is IArgumentOperation { Parent: IInvocationOperation { Arguments.Length: 1, Syntax: InvocationExpressionSyntax { ArgumentList.Arguments.Count: 0 } } call }
        && call.TargetMethod.ContainingType.Is("System.Linq.Enumerable")
            ? call
            : null;

    private static Question AboutCount(IOperation count)
    {
        var (kind, bound) = count.Parent switch
        {
            IBinaryOperation { OperatorMethod: null } test when test.LeftOperand == count => (test.OperatorKind, test.RightOperand),
            IBinaryOperation { OperatorMethod: null } test => (Mirrored(test.OperatorKind), test.LeftOperand),
            IIsPatternOperation { Pattern: IRelationalPatternOperation test } => (test.OperatorKind, test.Value),
            IIsPatternOperation { Pattern: IConstantPatternOperation test } => (BinaryOperatorKind.Equals, test.Value),
            _ => (BinaryOperatorKind.None, null),
        };

        // A named bound is a setting that happens to be zero or one today.
        return (kind, bound is ILiteralOperation ? bound.IntegerConstant() : null) switch
        {
            (BinaryOperatorKind.GreaterThan or BinaryOperatorKind.NotEquals, 0) or (BinaryOperatorKind.GreaterThanOrEqual, 1) => new(Answer.Any, count.Parent!),
            (BinaryOperatorKind.Equals or BinaryOperatorKind.LessThanOrEqual, 0) or (BinaryOperatorKind.LessThan, 1) => new(Answer.None, count.Parent!),
            _ => new(Answer.Count, count),
        };
    }

    private static BinaryOperatorKind Mirrored(BinaryOperatorKind kind) => kind switch
    {
        BinaryOperatorKind.LessThan => BinaryOperatorKind.GreaterThan,
        BinaryOperatorKind.LessThanOrEqual => BinaryOperatorKind.GreaterThanOrEqual,
        BinaryOperatorKind.GreaterThan => BinaryOperatorKind.LessThan,
        BinaryOperatorKind.GreaterThanOrEqual => BinaryOperatorKind.LessThanOrEqual,
        _ => kind,
    };
}
