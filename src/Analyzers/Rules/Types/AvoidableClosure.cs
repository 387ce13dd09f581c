namespace Headroom.Analyzers.Rules.Types;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class AvoidableClosureAnalyzer() : OperationAnalyzer(Catalog.AvoidableClosure, OperationKind.AnonymousFunction)
{
    protected override Finding? Match(IOperation operation, RuleContext context) => AvoidableClosure.Match((IAnonymousFunctionOperation)operation, context);
}

/// <summary>A lambda that captures something, and need not.</summary>
internal abstract record AvoidableClosure(LambdaExpressionSyntax Lambda, string Advice)
    : Finding(Location.Create(Lambda.SyntaxTree, TextSpan.FromBounds(Lambda.SpanStart, Lambda.ArrowToken.Span.End)), Advice)
{
    public static AvoidableClosure? Match(IAnonymousFunctionOperation function, RuleContext context)
    {
        if (function is not { Syntax: LambdaExpressionSyntax { AttributeLists.Count: 0 } lambda, Parent: IDelegateCreationOperation creation, IsImplicit: false })
        {
            return null;
        }

        var state = creation.Parent is IArgumentOperation { Parent: IInvocationOperation call } ? StateArgument.Match(call, context) : null;
        return state is { IsProven: true } ? (state.Lambda == lambda ? state : null)
            : (AvoidableClosure?)Forwarder.Match(function, lambda, creation, context) ?? (state?.Lambda == lambda ? state : null);
    }

    /// <summary>Whether the compiler keeps the delegate with the variable's closure, and so makes it once for many runs of this code.</summary>
    protected static bool IsReused(IOperation function, ISymbol variable) =>
        function.Nearest(outer => outer is ILoopOperation || outer.IsFunction()) is { } repeated
        && !variable.Locations.Any(place => repeated.Syntax.Span.Contains(place.SourceSpan));
}
