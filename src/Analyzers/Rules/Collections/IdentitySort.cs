namespace Headroom.Analyzers.Rules.Collections;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class IdentitySortAnalyzer() : OperationAnalyzer(Catalog.IdentitySort, OperationKind.Invocation)
{
    protected override string[] Methods { get; } = ["OrderBy", "OrderByDescending"];

    protected override Finding? Match(IOperation operation, RuleContext context) => IdentitySort.Match((IInvocationOperation)operation, context);
}

/// <summary>A call of <c>OrderBy</c> or <c>OrderByDescending</c> whose key is the item itself.</summary>
/// <param name="Method">What replaces <paramref name="Name"/>.</param>
internal sealed record IdentitySort(SimpleNameSyntax Name, string Method, ArgumentSyntax Key)
    : Finding(Name.GetLocation(), $"Use {Method}(), which sorts the items without copying them as keys")
{
    public static IdentitySort? Match(IInvocationOperation call, RuleContext context)
    {
        var method = call.TargetMethod;
        if (!method.ContainingType.Is("System.Linq.Enumerable")
            || call.Syntax is not InvocationExpressionSyntax syntax || Calls.NameOf(syntax) is not { } name
            || !SymbolEqualityComparer.Default.Equals(method.TypeArguments[0], method.TypeArguments[1])
            || call.Arguments.For(1) is not IDelegateCreationOperation { Target: IAnonymousFunctionOperation key } || !IsIdentity(key)
            || syntax.ArgumentList.Arguments.FirstOrDefault(argument => argument.Span.Contains(key.Syntax.Span)) is not { } argument
            || Directives.AreInside(syntax.ArgumentList) || !context.Supports(Capability.Order, syntax))
        {
            return null;
        }

        string replacement = method.Name == "OrderBy" ? "Order" : "OrderDescending";
        return Calls.StaysWithLinq(call, replacement, context) || BindsToLinq(call, syntax, name, replacement, argument) ? new(name, replacement, argument) : null;
    }

    /// <summary>The new name, with the first of the type arguments if the call spells them out.</summary>
    public static string NewName(SimpleNameSyntax name, string method) =>
        name is GenericNameSyntax generic ? $"{method}<{generic.TypeArgumentList.Arguments[0]}>" : method;

    private static bool IsIdentity(IAnonymousFunctionOperation key) =>
        key.Body.Operations is { Length: 1 } statements && statements[0] is IReturnOperation { ReturnedValue: IParameterReferenceOperation item }
        && item.Parameter.IsSameAs(key.Symbol.Parameters[0]);

    /// <summary>
    /// Whether the new call would reach LINQ's method for the same item type. A member or a nearer extension named
    /// <c>Order</c> would take it, and without the lambda another item type may be inferred.
    /// </summary>
    private static bool BindsToLinq(IInvocationOperation call, InvocationExpressionSyntax syntax, SimpleNameSyntax name, string method, ArgumentSyntax key)
    {
        var newName = (SimpleNameSyntax)SyntaxFactory.ParseName(NewName(name, method));
        var callee = syntax.Expression switch
        {
            MemberAccessExpressionSyntax access => access.WithName(newName),
            MemberBindingExpressionSyntax => SyntaxFactory.MemberAccessExpression(SyntaxKind.SimpleMemberAccessExpression, SyntaxFactory.IdentifierName("_"), newName),
            _ => (ExpressionSyntax)newName,
        };

        // What stands before a ?. cannot be bound out of its place, so a value of its type stands in for it.
        if (syntax.Expression.GetFirstToken().Parent is MemberBindingExpressionSyntax or ElementBindingExpressionSyntax)
        {
            string type = call.Arguments[0].Value.WithoutImplicitConversions().Type!.ToDisplayString(SymbolDisplayFormat.FullyQualifiedFormat);
            callee = ((MemberAccessExpressionSyntax)callee).WithExpression(SyntaxFactory.ParseExpression($"default({type})"));
        }

        var rewritten = SyntaxFactory.InvocationExpression(callee, syntax.ArgumentList.WithArguments(syntax.ArgumentList.Arguments.Remove(key)));
        return call.SemanticModel!.GetSpeculativeSymbolInfo(syntax.SpanStart, rewritten, SpeculativeBindingOption.BindAsExpression).Symbol is IMethodSymbol bound
            && bound.Is("System.Linq.Enumerable", method) && bound.TypeArguments[0].IsSameAs(call.TargetMethod.TypeArguments[0]);
    }
}
