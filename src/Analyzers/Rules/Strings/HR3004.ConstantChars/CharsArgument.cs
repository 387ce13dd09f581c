namespace Headroom.Analyzers.Rules.Strings;

/// <summary>Constant characters in a call that searches, trims or splits.</summary>
/// <param name="List">The argument, or the <c>params</c> arguments.</param>
internal sealed record CharsArgument(
    IInvocationOperation Call, InvocationExpressionSyntax Syntax, TextSpan List, CharList Chars, bool IsParams)
{
    private string Method => Call.TargetMethod.Name;

    private int Count => Chars.Value.Length;

    public static CharsArgument? Of(IInvocationOperation call, RuleContext context)
    {
        if (ArgumentOf(call) is not { } argument || CharList.Of(argument.Value) is not { } chars)
        {
            return null;
        }

        if (call.Syntax is not InvocationExpressionSyntax syntax || Directives.AreInside(syntax))
        {
            return null;
        }

        if (MemberHome.RunsOnce(call) || MayNeedNoArray(call, argument, chars, context))
        {
            return null;
        }

        var written = syntax.ArgumentList.Arguments;
        bool isParams = argument.ArgumentKind == ArgumentKind.ParamArray;
        var list = isParams
            ? written.Span
            : written.FirstOrDefault(item => item.Span.Contains(argument.Value.Syntax.Span))?.Expression.Span;
        return list is null ? null : new(call, syntax, list.Value, chars, isParams);
    }

    /// <summary>Whether the method searches a span for the characters of another, or for all others.</summary>
    public static bool IsSpanSearch(IMethodSymbol method) =>
        method.ContainingType.Is("System.MemoryExtensions")
        && method.Name is "IndexOfAny" or "LastIndexOfAny" or "IndexOfAnyExcept" or "LastIndexOfAnyExcept"
            or "ContainsAny" or "ContainsAnyExcept"
        && method.Parameters.Length == 2
        && SpanPlaces.IsReadOnlyChars(method.Parameters[1].Type);

    public ConstantChars? Match(RuleContext context) =>
        IsSpanSearch(Call.TargetMethod) ? MatchOnSpan(context) : MatchOnString(context);

    private static IArgumentOperation? ArgumentOf(IInvocationOperation call)
    {
        var method = call.TargetMethod;
        if (IsSpanSearch(method))
        {
            return call.Arguments.FirstOrDefault(argument => argument.Parameter?.Ordinal == 1);
        }

        bool takesChars = method.ContainingType.IsString()
            && method.Name is "IndexOfAny" or "LastIndexOfAny" or "Trim" or "TrimStart" or "TrimEnd" or "Split";
        return takesChars ? call.Arguments.FirstOrDefault(IsArrayOfChars) : null;
    }

    private static bool IsArrayOfChars(IArgumentOperation argument) =>
        argument.Parameter?.Type is IArrayTypeSymbol { ElementType.SpecialType: SpecialType.System_Char };

    /// <summary>Newer targets bind the same code to an overload for a span, or for one character.</summary>
    private static bool MayNeedNoArray(
        IInvocationOperation call, IArgumentOperation argument, CharList chars, RuleContext context)
    {
        bool isSplit = call.TargetMethod.Name == "Split";
        if (argument.ArgumentKind == ArgumentKind.ParamArray)
        {
            return isSplit || chars.Value.Length == 1;
        }

        return isSplit
            && argument.Value.Syntax is CollectionExpressionSyntax
            && context.Project.Targets.AreSeveral(call.Syntax.SyntaxTree);
    }

    /// <summary>Constants in a span need no array, so only the table is worth keeping.</summary>
    private ConstantChars? MatchOnSpan(RuleContext context)
    {
        // The overload for SearchValues has another parameter name.
        if (Count < ConstantChars.FewestForTable || !PlainCall.IsPositional(Syntax.ArgumentList))
        {
            return null;
        }

        // The call binds anew, perhaps to a user's extension method.
        if (Extensions.ReviewReason(Method, Call, context) is not null)
        {
            return null;
        }

        return InField(CharsForm.SearchValuesField, [], context);
    }

    private ConstantChars? MatchOnString(RuleContext context)
    {
        if (Count == 1 && HasOverloadForOne(context))
        {
            return new(Syntax, List, Chars, CharsForm.Arguments, [])
            {
                Method = Method,
                Renamed = IsSearch() ? Syntax.CalleeName() : null,
            };
        }

        return MatchAsSpan(context) ?? InField(CharsForm.ArrayField, [], context);
    }

    private ConstantChars? MatchAsSpan(RuleContext context)
    {
        if (SearchedText.Of(Call, context) is not { } text)
        {
            return null;
        }

        // For a few characters a static array is as fast, and needs no null check.
        if (text.MayBeNull && Count < ConstantChars.FewestForTable)
        {
            return null;
        }

        return Count <= ConstantChars.MostArguments
            ? new(Syntax, List, Chars, CharsForm.Arguments, [text])
            : InField(CharsForm.SearchValuesField, [text], context);
    }

    private bool IsSearch() => Method is "IndexOfAny" or "LastIndexOfAny";

    private bool HasOverloadForOne(RuleContext context)
    {
        // In `Split(',', count)`, a count that is converted from a character would become a second separator.
        if (Call.Arguments.Skip(1).Any(other => other.Value is IConversionOperation { IsImplicit: true }))
        {
            return false;
        }

        return PlainCall.IsPositional(Syntax.ArgumentList)
            && (IsSearch() || context.Supports(Capability.CharOverloads, Syntax));
    }

    private ConstantChars? InField(CharsForm form, List<SearchedText> texts, RuleContext context)
    {
        if (!Chars.IsPortable || CachedValueHome.For(Call, parts: [], context) is not { } home)
        {
            return null;
        }

        if (form == CharsForm.SearchValuesField && !context.Supports(Capability.CharSearchValues, Syntax))
        {
            return null;
        }

        // `Trim('a', 'b')` reads better than any field.
        bool addsCode = IsParams || home.NeedsHolder || texts.Exists(text => text.MayBeNull);
        return new(Syntax, List, Chars, form, texts)
        {
            Method = Method,
            Home = home,
            Payoff = addsCode ? Payoff.AddsCode : Payoff.Clear,
        };
    }
}
