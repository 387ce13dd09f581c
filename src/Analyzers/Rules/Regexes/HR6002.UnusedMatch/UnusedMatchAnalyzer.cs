namespace Headroom.Analyzers.Rules.Regexes;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class UnusedMatchAnalyzer() : OperationAnalyzer(Metadata, OperationKind.Invocation)
{
    public static readonly RuleMetadata Metadata = new(
        "HR6002", "Ask a regular expression without building Match objects")
    {
        Message = "Use {0}, which {1}",
        Description = "Match and Matches allocate an object and its capture arrays for each match. "
            + "IsMatch, Count and EnumerateMatches allocate nothing.",
        SdkTwins = ["CA1874", "CA1875"],
    };

    public static UnusedMatch? Match(RegexCall call, RuleContext context)
    {
        if (call.Method.Name is not ("Match" or "Matches" or "Count") || !CanChangeMethod(call))
        {
            return null;
        }

        var local = call.Method.Name == "Count" ? null : CodeMotion.LocalOf(call.Operation);
        var results = local is null ? [call.Operation] : Body.Of(local).References(local.Symbol);
        if (results.Count == 0 || (local is not null && local.DeclarationStatement() is null))
        {
            return null;
        }

        bool isInlined = local is not null && results.Count == 1 && CanInline(call, local, results[0]);
        if (call.Method.Name == "Matches" && LoopOver(results[0]) is { } loop)
        {
            var found = new UnusedMatch(call, "EnumerateMatches") { Local = local, IsInlined = isInlined, Loop = loop };
            return local is null || isInlined ? MatchLoops.Check(found, loop, context) : null;
        }

        if (QueriesAbout(results, call) is not { } queries)
        {
            return null;
        }

        // Matches searches only when it is asked, which it may never be.
        if (local is not null && call.Method.Name == "Matches" && !IsAskedAtOnce(local, results[0]))
        {
            return null;
        }

        bool counts = queries.Any(query => query.Answer == Answer.Count);
        return counts && !CanCount(call, context)
            ? null
            : new(call, counts ? "Count" : "IsMatch") { Local = local, IsInlined = isInlined, Queries = queries };
    }

    protected override Finding? Match(IOperation operation, RuleContext context) =>
        RegexCall.Of(operation) is { } call ? Match(call, context) : null;

    /// <summary>Whether another method's name gives an overload with the same parameters and checks.</summary>
    private static bool CanChangeMethod(RegexCall call)
    {
        // A class derived from Regex may hide the other method. So may any class, after `using static`.
        if (!ReceiverType(call).Is(RegexCall.TypeName))
        {
            return false;
        }

        // Text of another type may convert to a span as well as to a string.
        if (call.Input is IConversionOperation { IsImplicit: true })
        {
            return false;
        }

        // Only Match takes a length. Count accepts an offset beyond the end, for which the others throw.
        return call.Argument("length") is null && (call.Method.Name != "Count" || call.Argument("startat") is null);
    }

    private static ITypeSymbol? ReceiverType(RegexCall call) =>
        call.Instance is null && call.Name?.Parent is MemberAccessExpressionSyntax access
            ? call.Operation.SemanticModel!.GetTypeInfo(access.Expression).Type
            : call.Instance?.Type;

    private static bool CanInline(RegexCall call, IVariableDeclaratorOperation local, IOperation use)
    {
        // A variable that the call declares would change its scope.
        if (call.Operation.Syntax.DescendantNodes().OfType<VariableDesignationSyntax>().Any())
        {
            return false;
        }

        // Older C# allows neither a line break nor every kind of string inside an interpolation.
        return use.Syntax.FirstAncestorOrSelf<InterpolationSyntax>() is null && CodeMotion.IsImmediate(local, use);
    }

    private static IForEachLoopOperation? LoopOver(IOperation matches) =>
        CodeMotion.Outermost(MatchQuery.WithCast(matches)).Parent as IForEachLoopOperation;

    /// <summary>Null if a result is used in any other way, or where it cannot be rewritten.</summary>
    private static List<MatchQuery>? QueriesAbout(IReadOnlyList<IOperation> results, RegexCall call)
    {
        var queries = results.Select(result => MatchQuery.About(result, call.Method.Name))
            .OfType<MatchQuery>()
            .Where(query => !Directives.AreInside(query.Whole.Syntax) && !query.Whole.IsInExpressionTree())
            .ToList();
        return queries.Count == results.Count ? queries : null;
    }

    private static bool IsAskedAtOnce(IVariableDeclaratorOperation local, IOperation firstUse) =>
        CodeMotion.Follows(local, firstUse, step => Effects.Of(step).IsHarmless);

    /// <summary>Count from an offset takes a span and checks nothing.</summary>
    private static bool CanCount(RegexCall call, RuleContext context) =>
        call.Method.Name != "Count"
        && call.Argument("startat") is null
        && context.Supports(Capability.RegexCount, call.Operation.Syntax);
}
