namespace Headroom.Analyzers.Rules.Strings;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class CultureSearchAnalyzer() : OperationAnalyzer(Catalog.CultureSearch, OperationKind.Invocation, OperationKind.Binary)
{
    protected override string[] Methods { get; } = ["StartsWith", "EndsWith", "IndexOf", "LastIndexOf", "Contains", "Equals", "Compare"];

    protected override Finding? Match(IOperation operation, RuleContext context) => CultureSearch.Match(operation, context);
}

/// <summary>A comparison that follows the culture, or that changes the case of a copy. The ordinal form may differ, so a person decides.</summary>
/// <param name="Site">A call that gains an argument, or an <c>==</c> or <c>!=</c> that becomes a call.</param>
/// <param name="Comparison">The member of <c>StringComparison</c> to pass.</param>
/// <param name="Folds">The calls of <c>ToLower</c> and its kin that go, without their receivers.</param>
internal sealed record CultureSearch(Location Location, ExpressionSyntax Site, string Comparison, List<TextSpan> Folds)
    : Finding(Location, $"Compare with StringComparison.{Comparison}, which {(Folds.Count > 0 ? "makes no copy" : "skips the culture's rules")}")
{
    /// <summary>The <c>ignoreCase</c> argument of <c>string.Compare</c>, whose place the comparison takes.</summary>
    public ArgumentSyntax? Flag { get; init; }

    /// <summary>Whether the left side of the operator was dereferenced, and so can take the call of <c>Equals</c>.</summary>
    public bool CallsOnLeft { get; init; }

    public static CultureSearch? Match(IOperation operation, RuleContext context)
    {
        var found = operation switch
        {
            IBinaryOperation { OperatorKind: BinaryOperatorKind.Equals or BinaryOperatorKind.NotEquals, Syntax: BinaryExpressionSyntax syntax } test
                when test.LeftOperand.Type.IsString() && test.RightOperand.Type.IsString() && FoldsOf(test.LeftOperand, test.RightOperand) is { Count: > 0 } folds =>
                new(syntax.OperatorToken.GetLocation(), syntax, "OrdinalIgnoreCase", folds) { CallsOnLeft = test.LeftOperand is IInvocationOperation && Fold(test.LeftOperand) is not null },
            IInvocationOperation call when call.TargetMethod.ContainingType.IsString() => MatchCall(call, context),
            _ => null,
        };
        return found is null || Directives.AreInside(found.Site) ? null : found with
        {
            Doubt = found.Folds.Count > 0 ? "a few letters change case differently" : "the culture may ignore or combine some characters",
        };
    }

    private static CultureSearch? MatchCall(IInvocationOperation call, RuleContext context)
    {
        var (method, arguments) = (call.TargetMethod, call.Arguments);
        if (call.Syntax is not InvocationExpressionSyntax syntax || arguments.IsEmpty || !method.Parameters[0].Type.IsString())
        {
            return null;
        }

        var location = ((syntax.Expression as MemberAccessExpressionSyntax)?.Name ?? syntax.Expression).GetLocation();
        if (method.Name == "Compare")
        {
            // An ordinal order is another order, so only a test for equality is worth a look.
            bool? ignoresCase = arguments.Length == 2 ? false : arguments.Length == 3 ? arguments[2].Value.ConstantValue.Value as bool? : null;
            return ignoresCase is not null && syntax.ArgumentList.Arguments.All(argument => argument.NameColon is null || argument == arguments.Last().Syntax)
                && call.Parent is IBinaryOperation { OperatorKind: BinaryOperatorKind.Equals or BinaryOperatorKind.NotEquals } test && test.ChildOperations.Any(side => side.IntegerConstant() == 0)
                ? new(location, syntax, ignoresCase.Value ? "OrdinalIgnoreCase" : "Ordinal", []) { Flag = arguments.Length == 3 ? syntax.ArgumentList.Arguments[2] : null }
                : null;
        }

        if (method.Parameters.Any(parameter => !parameter.Type.IsString() && parameter.Type.SpecialType != SpecialType.System_Int32)
            || (method.Name == "Contains" && !context.Supports(Capability.CharOverloads, syntax)))
        {
            return null;
        }

        var folds = FoldsOf(call.Instance ?? arguments[1].Value, call.Instance is null ? arguments[0].Value : arguments.For(0)!);
        return folds.Count > 0 ? new(location, syntax, "OrdinalIgnoreCase", folds)
            : method.Name is "Contains" or "Equals" ? null
            : new(location, syntax, "Ordinal", []);
    }

    /// <summary>Empty unless both sides have the same case, since ignoring it would otherwise find matches that there were not.</summary>
    private static List<TextSpan> FoldsOf(IOperation left, IOperation right) => (Fold(left), Fold(right)) switch
    {
        ({ } first, { } second) when first.Lowers == second.Lowers => [first.Span, second.Span],
        ({ } only, null) when HasCase(right, only.Lowers) => [only.Span],
        (null, { } only) when HasCase(left, only.Lowers) => [only.Span],
        _ => [],
    };

    private static bool HasCase(IOperation value, bool lower) =>
        !value.ConstantValue.HasValue || (value.ConstantValue.Value is string text && text == (lower ? text.ToLowerInvariant() : text.ToUpperInvariant()));

    private static (TextSpan Span, bool Lowers)? Fold(IOperation value)
    {
        var access = value as IConditionalAccessOperation;
        if ((access?.WhenNotNull ?? value) is not IInvocationOperation { TargetMethod: { Name: "ToLower" or "ToUpper" or "ToLowerInvariant" or "ToUpperInvariant" } method, Arguments.IsEmpty: true } call
            || !method.ContainingType.IsString())
        {
            return null;
        }

        bool lowers = method.Name.StartsWith("ToLower", StringComparison.Ordinal);
        int? start = (call.Syntax as InvocationExpressionSyntax)?.Expression switch
        {
            MemberAccessExpressionSyntax member => member.Expression.Span.End,
            MemberBindingExpressionSyntax when access is not null => (access.Syntax as ConditionalAccessExpressionSyntax)?.Expression.Span.End,
            MemberBindingExpressionSyntax binding => binding.SpanStart,
            _ => null,
        };
        return start is null ? null : (TextSpan.FromBounds(start.Value, call.Syntax.Span.End), lowers);
    }
}
