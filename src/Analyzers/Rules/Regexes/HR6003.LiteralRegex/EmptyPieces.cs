namespace Headroom.Analyzers.Rules.Regexes;

/// <summary>Finds the code that leaves out the empty pieces of a <c>Split</c>.</summary>
internal static class EmptyPieces
{
    private const string Linq = "System.Linq.Enumerable";

    /// <summary>Whether no use of the pieces can tell how many are empty.</summary>
    public static bool AreSkipped(IOperation pieces)
    {
        if (CodeMotion.LocalOf(pieces) is not { Symbol: var local })
        {
            return IsSkippingUse(pieces);
        }

        return Body.Of(pieces).References(local).All(IsSkippingUse);
    }

    /// <summary>The <c>Where</c> that an option of <c>Split</c> can replace, with any <c>ToArray</c> next.</summary>
    /// <param name="atWhiteSpace">Whether the pieces have no white space, so that a blank one is empty.</param>
    public static SyntaxNode? DroppableFilter(IOperation pieces, bool atWhiteSpace, RuleContext context)
    {
        if (OperatorOn(pieces) is not { TargetMethod.Name: "Where" } filter || TestOf(filter) is not { } test)
        {
            return null;
        }

        if (!atWhiteSpace && test.Has(part => part.Callee().Is("System.String", "IsNullOrWhiteSpace")))
        {
            return null;
        }

        var whole = OperatorOn(filter) is { TargetMethod.Name: "ToArray" } copy ? copy : filter;
        if (whole.Syntax is not InvocationExpressionSyntax || Directives.AreInside(whole.Syntax))
        {
            return null;
        }

        return whole != filter || TakesArrayAlike(filter, pieces, context) ? whole.Syntax : null;
    }

    private static bool IsSkippingUse(IOperation pieces)
    {
        if (OperatorOn(pieces) is { TargetMethod.Name: "Where" or "Count" or "Any" } filter)
        {
            return TestOf(filter) is not null;
        }

        return CodeMotion.Outermost(pieces).Parent is IForEachLoopOperation loop && SkipsEmptyItems(loop);
    }

    private static bool SkipsEmptyItems(IForEachLoopOperation loop)
    {
        var statements = loop.Body.Statements();
        if (loop.LoopControlVariable is not IVariableDeclaratorOperation { Symbol: var item }
            || statements.FirstOrDefault() is not IConditionalOperation { WhenFalse: null } branch
            || Directives.AreInside(loop.Body.Syntax))
        {
            return false;
        }

        if (ResultForEmpty(branch.Condition, item) is not { } entersBranch)
        {
            return false;
        }

        return entersBranch
            ? branch.WhenTrue.Statements().FirstOrDefault() is IBranchOperation { BranchKind: BranchKind.Continue }
            : statements.Length == 1;
    }

    private static IInvocationOperation? OperatorOn(IOperation sequence) =>
        CodeMotion.Outermost(sequence).Parent
            is IArgumentOperation { Parameter.Ordinal: 0, Parent: IInvocationOperation call }
        && call.TargetMethod.ContainingType.Is(Linq)
            ? call
            : null;

    /// <summary>The body of an operator's lambda, if it does no more than turn down an empty piece.</summary>
    private static IOperation? TestOf(IInvocationOperation filter)
    {
        if (filter.Arguments.For(1)?.First(part => part.IsFunction() || part is not IDelegateCreationOperation)
            is not IAnonymousFunctionOperation { Symbol.Parameters.Length: 1, Body.Operations.Length: 1 } lambda)
        {
            return null;
        }

        var test = (lambda.Body.Operations[0] as IReturnOperation)?.ReturnedValue;
        return test is null || Directives.AreInside(lambda.Syntax)
            || ResultForEmpty(test, lambda.Symbol.Parameters[0]) != false
            ? null
            : test;
    }

    /// <summary>What a test of whether the piece is empty gives if it is. Null for any other test.</summary>
    private static bool? ResultForEmpty(IOperation test, ISymbol piece)
    {
        Operations.GuardStack();
        if (Conditions.Unwrap(test) is (IOperation operand, bool negates))
        {
            return ResultForEmpty(operand, piece) ^ negates;
        }

        return test switch
        {
            IInvocationOperation { Arguments.Length: 1 } call when IsPiece(call.Arguments[0].Value, piece) =>
                ResultOfCall(call.TargetMethod),
            IBinaryOperation { OperatorMethod: null or { ContainingType.SpecialType: SpecialType.System_String } } op =>
                ResultOfComparison(op, piece),
            _ => null,
        };
    }

    private static bool? ResultOfCall(IMethodSymbol method) => method.Name switch
    {
        "Any" when method.ContainingType.Is(Linq) => false,
        "IsNullOrEmpty" or "IsNullOrWhiteSpace" when method.ContainingType.IsString() => true,
        _ => null,
    };

    private static bool? ResultOfComparison(IBinaryOperation test, ISymbol piece)
    {
        var (left, right) = (test.LeftOperand, test.RightOperand);
        long? length = left switch
        {
            IPropertyReferenceOperation { Instance: { } text } when IsPiece(text, piece) =>
                left.Callee().Is("System.String", "Length") ? right.IntegerConstant() : null,
            _ when IsPiece(left, piece) && left.Type.IsString() =>
                right.ConstantValue.Value is "" || right.Callee().Is("System.String", "Empty") ? 0 : null,
            _ => null,
        };
        return (test.OperatorKind, length) switch
        {
            (BinaryOperatorKind.Equals, 0) or (BinaryOperatorKind.LessThan, 1) => true,
            (BinaryOperatorKind.NotEquals or BinaryOperatorKind.GreaterThan, 0) => false,
            (BinaryOperatorKind.GreaterThanOrEqual, 1) => false,
            _ => null,
        };
    }

    private static bool IsPiece(IOperation value, ISymbol piece) =>
        piece.IsSameAs(value.WithoutImplicitConversions().Variable());

    /// <summary>Whether what reads the query would read an array to the same effect, and hand it to nobody.</summary>
    private static bool TakesArrayAlike(IOperation query, IOperation pieces, RuleContext context)
    {
        var user = CodeMotion.Outermost(query).Parent;
        if (user is not IArgumentOperation { Parent: { } call, Parameter: { } parameter })
        {
            return user is IForEachLoopOperation;
        }

        var method = (IMethodSymbol)parameter.ContainingSymbol;
        if (method.ContainingType.Is(Linq))
        {
            return IsSameForArrays(method.Name) && Extensions.ReviewReason(method.Name, pieces, context) is null;
        }

        bool fillsCollection = call is IObjectCreationOperation && KnownApis.IsSelfContained(method.ContainingType);
        return fillsCollection || (method.Is("System.String", "Join") && method.Arity == 0);
    }

    /// <summary>Of the others, some return the array itself, and some have a twin for spans or a better way.</summary>
    private static bool IsSameForArrays(string name) => name
        is "Select" or "SelectMany" or "Where" or "OrderBy" or "OrderByDescending" or "Order" or "GroupBy" or "Distinct"
        or "Skip" or "Take" or "ToList" or "ToHashSet" or "ToDictionary" or "ToLookup";
}
