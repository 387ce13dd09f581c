namespace Headroom.Analyzers.Rules.Regexes;

/// <summary>Decides whether a loop over <c>Matches</c> can use <c>EnumerateMatches</c>.</summary>
internal static class MatchLoops
{
    /// <summary>The finding with what its input needs, or null if the loop has to stay.</summary>
    public static UnusedMatch? Check(UnusedMatch found, IForEachLoopOperation loop, RuleContext context)
    {
        // From an offset, EnumerateMatches checks nothing.
        if (found.Call.Argument("startat") is not null || Directives.AreInside(loop.Collection.Syntax))
        {
            return null;
        }

        if (!ReadsOnlyPositions(loop) || !AllowsEnumerator(loop, context))
        {
            return null;
        }

        if (found.Call.HasNonNullInput)
        {
            return found;
        }

        return CanCheckFirst(found.Call, loop, context)
            ? found with { ChecksNull = true, Payoff = Payoff.AddsCode }
            : found with { ReviewReason = $"{found.Call.Input!.Quote()} may be null, which would pass as empty text" };
    }

    private static bool ReadsOnlyPositions(IForEachLoopOperation loop)
    {
        if (loop.LoopControlVariable is not IVariableDeclaratorOperation { Symbol: var item })
        {
            return false;
        }

        var body = Body.Of(loop);
        return item.Type.IsInNamespace(RegexCall.Namespace)
            && !body.IsCaptured(item)
            && !body.IsInDisabledCode(item)
            && body.References(item).All(IsPositionRead);
    }

    private static bool IsPositionRead(IOperation use) =>
        use.Parent.Callee() is IPropertySymbol { Name: "Index" or "Length" } property
        && property.ContainingType.Is(RegexCall.Namespace + ".Capture");

    /// <summary>The enumerator is a ref struct, which cannot live across an <c>await</c> or a <c>yield</c>.</summary>
    private static bool AllowsEnumerator(IForEachLoopOperation loop, RuleContext context)
    {
        if (!context.Supports(Capability.EnumerateMatches, loop.Syntax) || !loop.AllowsRefLocal(context))
        {
            return false;
        }

        return Effects.Of(loop).Suspensions.Count == 0
            && !Directives.DisabledTextMentions(loop.Syntax, "await")
            && !Directives.DisabledTextMentions(loop.Syntax, "yield");
    }

    /// <summary>The check goes before the loop, so the input is read twice and ahead of the expression.</summary>
    private static bool CanCheckFirst(RegexCall call, IForEachLoopOperation loop, RuleContext context)
    {
        if (call.Input is not (ILocalReferenceOperation or IParameterReferenceOperation or IMemberReferenceOperation))
        {
            return false;
        }

        // A null Regex or an invalid pattern used to throw first, and with another type.
        bool cannotFail = call.Instance is { } regex ? CannotFail(regex, context) : HasValidDefinition(call);
        return cannotFail && Effects.Of(call.Input).IsPure && loop.Syntax.Parent is not LabeledStatementSyntax;
    }

    /// <summary>Whether evaluating the expression has no effect and gives an object.</summary>
    private static bool CannotFail(IOperation regex, RuleContext context)
    {
        if (RegexCall.Of(regex) is { IsCreation: true } creation)
        {
            return HasValidDefinition(creation);
        }

        if (IsGenerated(regex))
        {
            return true;
        }

        var value = InitializerOf(regex, context) ?? FixedValues.Source(regex);
        return Effects.Of(regex).IsHarmless && (IsGenerated(value) || Nullness.IsNotNull(value));
    }

    private static IOperation? InitializerOf(IOperation value, RuleContext context) =>
        value is IFieldReferenceOperation { Field: var field }
        && field.ContainingAssembly.IsSameAs(context.Compilation.Assembly)
        && Fields.OnlyValue(field.OriginalDefinition) is { } initializer
            ? context.ModelOf(initializer.SyntaxTree).GetOperation(initializer, context.Cancellation)
            : null;

    private static bool IsGenerated(IOperation regex) =>
        regex.Callee() is { IsStatic: true } member && member.HasAttribute(RegexCall.GeneratedAttributeName);

    private static bool HasValidDefinition(RegexCall call) =>
        call is { Timeout: null, FixedOptions: { } options }
        && FixedValues.Of(call.Pattern) is string pattern
        && PatternParser.IsValid(pattern, options);
}
