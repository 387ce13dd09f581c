namespace Headroom.Analyzers.Rules.Types;

/// <summary>A lambda that captures something, and need not.</summary>
internal abstract record AvoidableClosure(LambdaExpressionSyntax Lambda, string WhatToPass, string Gain)
    : Finding(HeaderOf(Lambda), WhatToPass, Gain)
{
    public static AvoidableClosure? Match(IAnonymousFunctionOperation function, RuleContext context)
    {
        if (function is not { IsImplicit: false, Parent: IDelegateCreationOperation creation }
            || function.Syntax is not LambdaExpressionSyntax { AttributeLists.Count: 0 } lambda)
        {
            return null;
        }

        // A state argument saves the delegate too. It serves all lambdas of a call, and is reported at the first.
        var state = creation.Parent is IArgumentOperation { Parent: IInvocationOperation call }
            ? StateArgument.Match(call, context)
            : null;
        AvoidableClosure? own = state?.Lambda == lambda ? state : null;
        return state is { IsProven: true } ? own : Forwarder.Match(function, lambda, creation) ?? own;
    }

    /// <summary>Whether the compiler keeps the delegate in the variable's closure, for many runs.</summary>
    protected static bool IsReused(IOperation function, ISymbol variable) =>
        function.Nearest(outer => outer is ILoopOperation || outer.IsFunction()) is { } repeated
        && !variable.Locations.Any(place => repeated.Syntax.Span.Contains(place.SourceSpan));

    private static Location HeaderOf(LambdaExpressionSyntax lambda) =>
        Location.Create(lambda.SyntaxTree, TextSpan.FromBounds(lambda.SpanStart, lambda.ArrowToken.Span.End));
}
