namespace Headroom.Analyzers.Semantics;

/// <summary>
/// The checks that throw from inside a call, which <see cref="Conditions"/> does not see:
/// <c>ArgumentOutOfRangeException.ThrowIfNegative(n)</c> and <c>if (n &lt; 0) ThrowHelper.Fail();</c>.
/// </summary>
internal static class ArgumentChecks
{
    /// <summary>How the first argument compares with the second, or with zero, once each check has returned.</summary>
    private static readonly Dictionary<string, BinaryOperatorKind> Outcomes = new()
    {
        ["ThrowIfNegative"] = BinaryOperatorKind.GreaterThanOrEqual,
        ["ThrowIfNegativeOrZero"] = BinaryOperatorKind.GreaterThan,
        ["ThrowIfZero"] = BinaryOperatorKind.NotEquals,
        ["ThrowIfEqual"] = BinaryOperatorKind.NotEquals,
        ["ThrowIfNotEqual"] = BinaryOperatorKind.Equals,
        ["ThrowIfGreaterThan"] = BinaryOperatorKind.LessThanOrEqual,
        ["ThrowIfGreaterThanOrEqual"] = BinaryOperatorKind.LessThan,
        ["ThrowIfLessThan"] = BinaryOperatorKind.GreaterThanOrEqual,
        ["ThrowIfLessThanOrEqual"] = BinaryOperatorKind.GreaterThan,
    };

    /// <summary>The checks that every path to the point has passed, nearest first.</summary>
    public static IEnumerable<PassedTest> Before(IOperation point) =>
        point.Ancestors().Prepend(point)
            .TakeWhile(outer => outer is not ILocalFunctionOperation)
            .SelectMany(Conditions.EarlierStatements)
            .SelectMany(Of);

    private static IEnumerable<PassedTest> Of(IOperation statement) => statement switch
    {
        IExpressionStatementOperation { Operation: IInvocationOperation call } => OfThrowIf(call),
        IConditionalOperation branch when CallsThrowHelper(branch.WhenTrue.Statements().LastOrDefault()) =>
            Conditions.Split(branch.Condition, holds: false).Select(PassedTest.Of).OfType<PassedTest>(),
        _ => [],
    };

    private static PassedTest[] OfThrowIf(IInvocationOperation call)
    {
        var method = call.TargetMethod;
        if (!Outcomes.TryGetValue(method.Name, out var outcome)
            || !method.ContainingType.Is("System.ArgumentOutOfRangeException")
            || !Effects.Of(call.Arguments).IsPure)
        {
            return [];
        }

        // The last parameter is the argument's name.
        var other = method.Parameters.Length == 3 ? call.Arguments.For(1) : null;
        return [new(call, PassedTest.Compare(call.Arguments.For(0)!, outcome, other))];
    }

    /// <summary><c>[DoesNotReturn]</c> is a promise and no proof, so the helper's body is read.</summary>
    private static bool CallsThrowHelper(IOperation? statement)
    {
        if (statement is not IExpressionStatementOperation { Operation: IInvocationOperation call }
            || call.TargetMethod is not { IsStatic: true, IsAsync: false, IsVirtual: false } method
            || !method.ContainingAssembly.IsSameAs(call.SemanticModel?.Compilation.Assembly))
        {
            return false;
        }

        if (method.IsConditional || method.DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax()
            is not MethodDeclarationSyntax { ContainsDirectives: false } declaration)
        {
            return false;
        }

        return declaration.ExpressionBody?.Expression is ThrowExpressionSyntax
            || (declaration.Body?.Statements is { Count: 1 } body && body[0] is ThrowStatementSyntax);
    }
}
