namespace Headroom.Analyzers.Rules.Collections;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class IdentitySortAnalyzer() : OperationAnalyzer(Metadata, OperationKind.Invocation)
{
    public static readonly RuleMetadata Metadata = new("HR1004", "Sort with Order instead of an identity key")
    {
        Message = "Use {0}(), which sorts the items without copying them as keys",
        Description = "OrderBy(x => x) calls a delegate for each item and copies the items into an array of keys. "
            + "Order() does neither.",
    };

    protected override string[] Methods { get; } = ["OrderBy", "OrderByDescending"];

    protected override Finding? Match(IOperation operation, RuleContext context) =>
        IdentitySort.Match((IInvocationOperation)operation, context);
}

/// <summary>A call of <c>OrderBy</c> or <c>OrderByDescending</c> whose key is the item itself.</summary>
/// <param name="Method">What replaces <paramref name="Name"/>.</param>
internal sealed record IdentitySort(SimpleNameSyntax Name, string Method, ArgumentSyntax Key)
    : Finding(Name.GetLocation(), Method)
{
    private const string Enumerable = "System.Linq.Enumerable";

    public override IEnumerable<string> ExtensionCalls => [Method];

    /// <summary>The new name, with the first of the type arguments if the call spells them out.</summary>
    public string NewName =>
        Name is GenericNameSyntax generic ? $"{Method}<{generic.TypeArgumentList.Arguments[0]}>" : Method;

    public static IdentitySort? Match(IInvocationOperation call, RuleContext context)
    {
        var method = call.TargetMethod;
        bool isSort = method.Is(Enumerable, "OrderBy") || method.Is(Enumerable, "OrderByDescending");
        if (!isSort || !method.TypeArguments[0].IsSameAs(method.TypeArguments[1]))
        {
            return null;
        }

        if (call.Arguments.For(1) is not IDelegateCreationOperation { Target: IAnonymousFunctionOperation key }
            || !IsIdentity(key))
        {
            return null;
        }

        // A query's `orderby` has no call in the source.
        if (call.Syntax is not InvocationExpressionSyntax syntax || syntax.CalleeName() is not { } name)
        {
            return null;
        }

        if (Directives.AreInside(syntax.ArgumentList) || !context.Supports(Capability.Order, syntax))
        {
            return null;
        }

        var argument = syntax.ArgumentList.Arguments.First(argument => argument.Contains(key.Syntax));
        var sort = new IdentitySort(name, method.Name == "OrderBy" ? "Order" : "OrderDescending", argument);
        return sort.BindsToLinq(call, syntax) ? sort : null;
    }

    private static bool IsIdentity(IAnonymousFunctionOperation key) =>
        key.Body.Operations is { Length: 1 } statements
        && statements[0] is IReturnOperation { ReturnedValue: IParameterReferenceOperation item }
        && item.Parameter.IsSameAs(key.Symbol.Parameters[0]);

    /// <summary>
    /// Whether the new call would reach LINQ's method for the same item type. A member or a nearer extension named
    /// <c>Order</c> would take it, and without the lambda another item type may be inferred.
    /// </summary>
    private bool BindsToLinq(IInvocationOperation call, InvocationExpressionSyntax syntax)
    {
        var arguments = syntax.ArgumentList.WithArguments(syntax.ArgumentList.Arguments.Remove(Key));
        var rewritten = SyntaxFactory.InvocationExpression(NewCallee(call, syntax.Expression), arguments);
        var bound = call.SemanticModel!
            .GetSpeculativeSymbolInfo(syntax.SpanStart, rewritten, SpeculativeBindingOption.BindAsExpression).Symbol;
        return bound is IMethodSymbol order
            && order.Is(Enumerable, Method)
            && order.TypeArguments[0].IsSameAs(call.TargetMethod.TypeArguments[0]);
    }

    private ExpressionSyntax NewCallee(IInvocationOperation call, ExpressionSyntax callee)
    {
        // What follows a `?.` cannot be bound out of its place, so a value of the receiver's type stands in.
        if (callee.GetFirstToken().Parent is MemberBindingExpressionSyntax or ElementBindingExpressionSyntax)
        {
            var receiver = call.Arguments[0].Value.WithoutImplicitConversions().Type!;
            string type = receiver.ToDisplayString(SymbolDisplayFormat.FullyQualifiedFormat);
            return SyntaxFactory.ParseExpression($"default({type}).{NewName}");
        }

        var name = (SimpleNameSyntax)SyntaxFactory.ParseName(NewName);
        return callee is MemberAccessExpressionSyntax access ? access.WithName(name) : name;
    }
}
