namespace Headroom.Analyzers.Rules.Types;

/// <summary>Costly work that is done again with the same inputs.</summary>
/// <param name="What">The result of the work, for the message.</param>
internal abstract record RepeatedLookup(IInvocationOperation Call, string What)
    : Finding(((InvocationExpressionSyntax)Call.Syntax).CalleeName()!.GetLocation(), What)
{
    public const string KeepsKeys = "the cache keeps each key and its result for good";

    /// <summary>Whether the call is written as one whole expression, which a rewrite can wrap.</summary>
    public static bool IsPlain(IInvocationOperation call) =>
        call.Syntax is InvocationExpressionSyntax syntax
        && syntax.CalleeName() is not null
        && !Directives.AreInside(syntax)
        && syntax.GetFirstToken().Parent is not (MemberBindingExpressionSyntax or ElementBindingExpressionSyntax);
}

/// <summary>A call with the same inputs in every iteration, whose result a local can keep.</summary>
/// <param name="Anchor">The statement before which the local is declared.</param>
internal sealed record CachedInLocal(IInvocationOperation Call, string What, StatementSyntax Anchor)
    : RepeatedLookup(Call, What)
{
    public static CachedInLocal? For(IInvocationOperation call, string what)
    {
        var inputs = call.Arguments.Select(argument => argument.Value).Append(call.Instance).ToList();
        var repeater = RepeatedCalls.Around(call)
            .TakeWhile(outer => inputs.TrueForAll(input => RepeatedCalls.IsInvariantIn(outer, input)))
            .LastOrDefault();
        var anchor = repeater?.Syntax.AncestorsAndSelf()
            .FirstOrDefault(outer => outer is StatementSyntax || (outer != repeater.Syntax && IsFunction(outer)));
        if (anchor is not StatementSyntax statement || call.Syntax.Ancestors().Any(IsStaticFunction))
        {
            return null;
        }

        // The null that stands for "not yet" needs a reference, and a result that is stored is kept already.
        return call.Type is { IsReferenceType: true } && !CallResults.IsStored(call)
            ? new(call, what, statement) { ReviewReason = "all iterations then share one result" }
            : null;
    }

    private static bool IsFunction(SyntaxNode node) =>
        node is AnonymousFunctionExpressionSyntax or ArrowExpressionClauseSyntax or MemberDeclarationSyntax;

    private static bool IsStaticFunction(SyntaxNode node) =>
        ((node as AnonymousFunctionExpressionSyntax)?.Modifiers ?? (node as LocalFunctionStatementSyntax)?.Modifiers)
            ?.Any(SyntaxKind.StaticKeyword) == true;
}

/// <summary>A call whose result a static field can keep: one result, or one for each key.</summary>
/// <param name="Keys">The expressions that the result depends on.</param>
/// <param name="HoldsItsKeys">Whether the keys are parts of the call, and not of the statements before it.</param>
internal sealed record CachedInField(
    IInvocationOperation Call, string What, CachedValueHome Place, List<IOperation> Keys, bool HoldsItsKeys)
    : RepeatedLookup(Call, What)
{
    public static CachedInField? For(
        IInvocationOperation call, string what, List<IOperation> keys, bool holdsItsKeys, RuleContext context)
    {
        if (CacheKeys.HomeFor(call, keys.ConvertAll(key => key.Type!), call.Type!, context) is not { } place
            || (keys.Count == 0 && !call.Type!.IsReferenceType))
        {
            return null;
        }

        return new(call, what, place, keys, holdsItsKeys)
        {
            ReviewReason = keys.Count == 0 ? "all calls then share one result" : KeepsKeys,
        };
    }
}

/// <summary>A static method that compiles a delegate from its arguments alone.</summary>
internal sealed record CachedFactory(
    IInvocationOperation Call, IMethodSymbol Method, MethodDeclarationSyntax Declaration, CachedValueHome Place)
    : RepeatedLookup(Call, $"the delegate that '{Method.Name}' compiles for these arguments");

/// <summary>An XPath that is passed as text to a method which also takes it compiled.</summary>
/// <param name="Overload">The method that takes an <c>XPathExpression</c>.</param>
internal sealed record CachedXPath(
    IInvocationOperation Call, IOperation Text, IMethodSymbol Overload, CachedValueHome Place)
    : RepeatedLookup(Call, "the compiled XPath");
