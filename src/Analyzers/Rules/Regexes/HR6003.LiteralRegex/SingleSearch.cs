namespace Headroom.Analyzers.Rules.Regexes;

/// <summary>A regular expression that searches one whole string, at one place in the code.</summary>
/// <param name="Definition">The static call or the <c>new Regex</c> that has the pattern.</param>
/// <param name="Call">The call that has the input.</param>
/// <param name="Query">What is asked about the matches, or null if the call's own result is wanted.</param>
internal sealed record SingleSearch(RegexCall Definition, RegexCall Call, IOperation Input, MatchQuery? Query)
{
    /// <summary>The declaration of the local that holds the <c>Regex</c>, if any.</summary>
    public SyntaxNode? RegexDeclaration { get; init; }

    /// <summary>The declaration of the local that holds the result, if any.</summary>
    public SyntaxNode? ResultDeclaration { get; init; }

    /// <summary>The expression to replace.</summary>
    public IOperation Whole => Query?.Whole ?? Call.Operation;

    public static SingleSearch? Of(RegexCall definition, RuleContext context)
    {
        var local = definition.IsCreation ? CodeMotion.LocalOf(definition.Operation) : null;
        var call = definition.IsCreation ? OnlyCallOn(definition.Operation, local) : definition;
        if (call?.Input is not { } input || !call.Arguments.All(IsPlainArgument))
        {
            return null;
        }

        // What HR6002 would uncover is taken at once, so that the order of the fixes does not matter.
        var held = UnusedMatchAnalyzer.Match(call, context) is { IsInlined: true, Loop: null } unused ? unused : null;
        return new(definition, call, input, held?.Queries[0] ?? MatchQuery.About(call.Operation, call.Method.Name))
        {
            RegexDeclaration = local?.DeclarationStatement(),
            ResultDeclaration = held?.Local!.DeclarationStatement(),
        };
    }

    private static RegexCall? OnlyCallOn(IOperation creation, IVariableDeclaratorOperation? local)
    {
        if (local is null)
        {
            return RegexCall.Of(creation.Parent);
        }

        var uses = Body.Of(local).References(local.Symbol);
        return uses.Count == 1 && local.DeclarationStatement() is not null ? RegexCall.Of(uses[0].Parent) : null;
    }

    /// <summary>Neither a start, a count, a timeout nor an evaluator.</summary>
    private static bool IsPlainArgument(IArgumentOperation argument) =>
        argument.Parameter?.Name is "input" or "pattern" or "options" or "replacement";
}
