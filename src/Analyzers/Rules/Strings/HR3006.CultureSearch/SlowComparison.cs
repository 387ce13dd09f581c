namespace Headroom.Analyzers.Rules.Strings;

/// <summary>A comparison that follows the culture, or that changes the case of a copy.</summary>
/// <param name="Site">A call that gains an argument, or an <c>==</c> or <c>!=</c> that becomes a call.</param>
/// <param name="Mode">The comparison to pass.</param>
/// <param name="CaseChanges">The calls of <c>ToLower</c> and its kin that go, without their receivers.</param>
internal sealed record SlowComparison(
    Location Location, ExpressionSyntax Site, StringComparison Mode, List<TextSpan> CaseChanges)
{
    /// <summary>The <c>ignoreCase</c> argument of <c>string.Compare</c>, whose place the comparison takes.</summary>
    public ArgumentSyntax? Flag { get; init; }

    /// <summary>Whether the left side of the operator threw for null, and so can take the call.</summary>
    public bool CallsOnLeft { get; init; }

    public bool Copies => CaseChanges.Count > 0;

    public static SlowComparison? Of(IOperation operation, RuleContext context)
    {
        var found = operation switch
        {
            IBinaryOperation test when IsEquality(test) => OfOperator(test),
            IInvocationOperation call when call.TargetMethod.Is("System.String", "Compare") => OfCompare(call),
            IInvocationOperation call when IsSearch(call.TargetMethod) => OfSearch(call, context),
            _ => null,
        };
        return found is null || Directives.AreInside(found.Site) || operation.IsInExpressionTree() ? null : found;
    }

    public bool IsLike(SlowComparison other) => Mode == other.Mode && Copies == other.Copies;

    private static bool IsEquality(IBinaryOperation test) =>
        test.OperatorKind is BinaryOperatorKind.Equals or BinaryOperatorKind.NotEquals;

    /// <summary>Whether the method looks for a string, and takes no comparison and no culture.</summary>
    private static bool IsSearch(IMethodSymbol method) =>
        method.ContainingType.IsString()
        && method.Name is "StartsWith" or "EndsWith" or "IndexOf" or "LastIndexOf" or "Contains" or "Equals"
        && method.Parameters[0].Type.IsString()
        && method.Parameters.All(other =>
            other.Type.SpecialType is SpecialType.System_String or SpecialType.System_Int32);

    private static SlowComparison? OfOperator(IBinaryOperation test)
    {
        var (left, right) = (test.LeftOperand, test.RightOperand);
        if (!left.Type.IsString() || !right.Type.IsString() || test.Syntax is not BinaryExpressionSyntax syntax)
        {
            return null;
        }

        if (CaseChange.Between(left, right) is not { Count: > 0 } changes)
        {
            return null;
        }

        return new(syntax.OperatorToken.GetLocation(), syntax, StringComparison.OrdinalIgnoreCase, changes)
        {
            CallsOnLeft = left is IInvocationOperation && CaseChange.Of(left) is not null,
        };
    }

    private static SlowComparison? OfCompare(IInvocationOperation call)
    {
        // An ordinal order is another order, so only a test for equality is worth a look.
        if (call.Parent is not IBinaryOperation test
            || !IsEquality(test)
            || !test.ChildOperations.Any(side => side.IntegerConstant() == 0))
        {
            return null;
        }

        var syntax = (InvocationExpressionSyntax)call.Syntax;
        var written = syntax.ArgumentList.Arguments;
        if (written.Take(2).Any(argument => argument.NameColon is not null))
        {
            return null;
        }

        return written.Count switch
        {
            2 => new(NameOf(syntax), syntax, StringComparison.Ordinal, []),
            3 when call.Arguments[2].Value.ConstantValue.Value is true =>
                new(NameOf(syntax), syntax, StringComparison.OrdinalIgnoreCase, []) { Flag = written[2] },
            3 when call.Arguments[2].Value.ConstantValue.Value is false =>
                new(NameOf(syntax), syntax, StringComparison.Ordinal, []) { Flag = written[2] },
            _ => null,
        };
    }

    private static SlowComparison? OfSearch(IInvocationOperation call, RuleContext context)
    {
        string name = call.TargetMethod.Name;
        if (call.Syntax is not InvocationExpressionSyntax syntax
            || (name == "Contains" && !context.Supports(Capability.CharOverloads, syntax)))
        {
            return null;
        }

        var changes = CaseChange.Between(call.Instance ?? call.Arguments.For(1)!, call.Arguments.For(0)!);
        if (changes.Count > 0)
        {
            return new(NameOf(syntax), syntax, StringComparison.OrdinalIgnoreCase, changes);
        }

        // These two are ordinal already.
        return name is "Contains" or "Equals" ? null : new(NameOf(syntax), syntax, StringComparison.Ordinal, []);
    }

    private static Location NameOf(InvocationExpressionSyntax call) =>
        ((call.Expression as MemberAccessExpressionSyntax)?.Name ?? call.Expression).GetLocation();
}
