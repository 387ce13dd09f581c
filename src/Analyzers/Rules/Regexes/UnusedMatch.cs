namespace Headroom.Analyzers.Rules.Regexes;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class UnusedMatchAnalyzer() : OperationAnalyzer(Catalog.UnusedMatch, OperationKind.Invocation)
{
    protected override string[] Methods { get; } = ["Match", "Matches", "Count"];

    protected override Finding? Match(IOperation operation, RuleContext context) => RegexCall.Of(operation) is { } call ? UnusedMatch.Match(call, context) : null;
}

/// <summary>A call whose <c>Match</c> objects are only tested, counted or asked for their positions.</summary>
/// <param name="Method">What to call instead, with the same arguments.</param>
internal sealed record UnusedMatch(RegexCall Call, string Method)
    : Finding(Call.Name!.GetLocation(), Call.Method.Name == "Count" ? "Use IsMatch, which stops at the first match" : $"Use {Method}, which builds no Match objects")
{
    /// <summary>The local that holds the result, if any.</summary>
    public IVariableDeclaratorOperation? Local { get; init; }

    /// <summary>Whether the call moves to the one use of <see cref="Local"/>. Otherwise the local holds the answer.</summary>
    public bool IsInlined { get; init; }

    /// <summary>What is asked of the call, or at each use of the local.</summary>
    public List<(IOperation Result, Question Question)> Questions { get; init; } = [];

    /// <summary>The loop over the matches, if that is their use.</summary>
    public IForEachLoopOperation? Loop { get; init; }

    /// <summary>Whether the loop needs a null check, since a null string would pass as an empty span.</summary>
    public bool ChecksNull { get; init; }

    public static UnusedMatch? Match(RegexCall call, RuleContext context)
    {
        // A class derived from Regex may hide the other methods, and the overload with a length has no twin.
        if (call.Name is null || call.Named("length") is not null || call.Instance?.Type is { } type && !type.Is(RegexCall.TypeName)
            || (call.Name.Parent is MemberAccessExpressionSyntax access && call.Method.IsStatic && !call.Operation.SemanticModel!.GetTypeInfo(access.Expression).Type.Is(RegexCall.TypeName)))
        {
            return null;
        }

        var local = call.Method.Name == "Count" ? null : Handoff.LocalOf(call.Operation);
        var results = local is null ? [call.Operation] : Body.Of(local).References(local.Symbol);
        if (results.Count == 0 || (local is not null && (local.Syntax.Parent!.Parent is not LocalDeclarationStatementSyntax statement || Directives.AreInside(statement))))
        {
            return null;
        }

        bool isInlined = local is not null && results.Count == 1 && Handoff.IsImmediate(local, results[0]) && !DeclaresVariables(call) && FitsAt(call, results[0]);
        if (call.Method.Name == "Matches" && Handoff.Outermost(Question.WithCast(results[0])).Parent is IForEachLoopOperation loop)
        {
            return local is null || isInlined ? MatchLoop(new(call, "EnumerateMatches") { Local = local, IsInlined = isInlined, Loop = loop }, context) : null;
        }

        var questions = results.Select(result => (Result: result, Question: Question.About(result, call.Method.Name)!)).ToList();
        if (questions.Any(asked => asked.Question is null || Directives.AreInside(asked.Question.Whole.Syntax) || asked.Result.IsInExpressionTree()))
        {
            return null;
        }

        bool counts = questions.Any(asked => asked.Question.Answer == Answer.Count);

        // Matches searches only when it is asked, and Count from an offset takes a span and checks nothing.
        bool searchesEarlier = local is not null && call.Method.Name == "Matches" && !Handoff.Follows(local, results[0], step => Effects.Of(step).IsHarmless);
        return searchesEarlier || (counts && (call.Method.Name == "Count" || call.Named("startat") is not null || !context.Supports(Capability.RegexCount, call.Name)))
            ? null
            : new(call, counts ? "Count" : "IsMatch") { Local = local, IsInlined = isInlined, Questions = questions };
    }

    private static bool DeclaresVariables(RegexCall call) => call.Operation.Syntax.DescendantNodes().OfType<VariableDesignationSyntax>().Any();

    /// <summary>Older C# allows neither a line break nor every kind of string inside an interpolation.</summary>
    private static bool FitsAt(RegexCall call, IOperation use) => use.Syntax.FirstAncestorOrSelf<InterpolationSyntax>() is null && !Directives.AreInside(call.Operation.Syntax);

    private static UnusedMatch? MatchLoop(UnusedMatch found, RuleContext context)
    {
        var (call, loop) = (found.Call, found.Loop!);
        if (call.Named("startat") is not null || loop.LoopControlVariable is not IVariableDeclaratorOperation { Symbol: var item }
            || !(item.Type.Name is "Match" or "Group" or "Capture" && item.Type.IsInNamespace("System.Text.RegularExpressions"))
            || Body.Of(loop) is var body && (body.IsCaptured(item) || body.IsInDisabledCode(item))
            || !body.References(item).All(use => use.Parent is IPropertyReferenceOperation { Property.Name: "Index" or "Length" })
            || !context.Supports(Capability.RegexCount, loop.Syntax) || !context.Supports(Capability.CSharp8, loop.Syntax) || !AllowsRefStruct(loop, context)
            || Directives.AreInside(loop.Collection.Syntax))
        {
            return null;
        }

        var input = call.Input!;
        if (!input.WithoutImplicitConversions().Type.IsString() || input is IConversionOperation { OperatorMethod: not null, IsImplicit: true })
        {
            return null;
        }

        if (Nullness.IsNotNull(input))
        {
            return found;
        }

        // The check goes before the loop, so the input is read twice and ahead of the other operands.
        bool canCheck = input is ILocalReferenceOperation or IParameterReferenceOperation or IMemberReferenceOperation && Effects.Of(input).IsPure
            && Handoff.IsQuiet(call.Operation, RegexCall.ChangesNothing) && loop.Syntax.Parent is not LabeledStatementSyntax;
        return canCheck ? found with { ChecksNull = true } : found with { Doubt = $"{input.Quote()} may be null, which would pass as empty text" };
    }

    /// <summary>The enumerator cannot live across an <c>await</c> or a <c>yield</c>, and before C# 13 not even in the same method.</summary>
    private static bool AllowsRefStruct(IForEachLoopOperation loop, RuleContext context) =>
        Effects.Of(loop).Suspensions.Count == 0 && !Directives.DisabledWords(loop.Syntax).Any(word => word is "await" or "yield") && loop.AllowsRefLocal(context);
}
