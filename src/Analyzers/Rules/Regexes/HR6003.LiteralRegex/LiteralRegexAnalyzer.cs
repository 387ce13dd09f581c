namespace Headroom.Analyzers.Rules.Regexes;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class LiteralRegexAnalyzer()
    : OperationAnalyzer(Metadata, OperationKind.Invocation, OperationKind.ObjectCreation)
{
    public static readonly RuleMetadata Metadata = new("HR6003", "Search for plain text without a regular expression")
    {
        Message = "Use {0}, since this pattern {1}",
        Description = "A pattern with no operators is a search for text, "
            + "which the methods of string do with no cache lookup, runner or Match.",
    };

    public static LiteralRegex? Match(RegexCall definition, RuleContext context)
    {
        var plain = PlainText.Of(definition);
        bool maySplit = definition.IsCreation || definition.Method.Name == "Split";
        if ((plain is null && !maySplit) || SingleSearch.Of(definition, context) is not { } search)
        {
            return null;
        }

        var site = search.Whole.Syntax;
        if (!IsPlainString(search.Input) || search.Whole.IsInExpressionTree() || Directives.AreInside(site))
        {
            return null;
        }

        var found = plain is null ? OfSeparators(search, context) : OfText(search, plain, context);
        if (found is null || DefaultTimeout.MayBeSet(context))
        {
            return null;
        }

        // Regex throws ArgumentNullException for null, where a method of string throws NullReferenceException.
        bool checksNull = !search.Call.HasNonNullInput;
        if (checksNull && (found.Method == "Count" || !CanCheckNull(search, found.Sought, context)))
        {
            return null;
        }

        bool copiesLocal = found.Sought.Expression is null && definition.SharesLocal;
        return found with
        {
            ChecksNull = checksNull,
            GuardedStatement = checksNull && found.Separators is not null ? StatementToGuard(search, context) : null,
            ReviewReason = search.Whole.IsQuoted() ? "a callee gets this code's text" : null,
            Payoff = checksNull || copiesLocal ? Payoff.AddsCode : Payoff.Clear,
        };
    }

    protected override Finding? Match(IOperation operation, RuleContext context) =>
        RegexCall.Of(operation) is { } call ? Match(call, context) : null;

    /// <summary>A <c>Split</c> mostly starts a chain of calls, which a check in place would bury.</summary>
    private static SyntaxNode? StatementToGuard(SingleSearch search, RuleContext context) =>
        StatementStart.Before(search.Whole) is { Statement.Syntax.Parent: BlockSyntax } start
        && Effects.Of(start.EarlierParts).IsHarmless
        && !Directives.AreInside(start.Statement.Syntax)
        && context.Supports(Capability.NullCheckCall, start.Statement.Syntax)
            ? start.Statement.Syntax
            : null;

    private static LiteralRegex? OfSeparators(SingleSearch search, RuleContext context) =>
        search.Call.Method.Name == "Split" && Separators.Of(search, context) is { } separators
            ? new(search, new PlainText(Text: null), "Split") { Separators = separators }
            : null;

    private static LiteralRegex? OfText(SingleSearch search, PlainText plain, RuleContext context)
    {
        if (KeepingNames(plain, search) is not { } sought || MethodFor(search, sought) is not { } method)
        {
            return null;
        }

        if (!GivesSameResult(method, search, sought, context))
        {
            return null;
        }

        return new(search, sought, method)
        {
            IsCharacter = sought is { Text.Length: 1, Expression: null, IgnoresCase: false }
                && method is not ("Equals" or "Replace")
                && context.Supports(Capability.PlainTextSearch, search.Whole.Syntax),
        };
    }

    /// <summary>Whether it is a string on its own, and one that the compiler accepts as a receiver.</summary>
    private static bool IsPlainString(IOperation value)
    {
        var written = value.SemanticModel!.GetTypeInfo(RegexCall.SyntaxOf(value).Expression);
        return value is not IConversionOperation { IsImplicit: true }
            && written.Type.IsString()
            && written.Nullability.FlowState != NullableFlowState.MaybeNull;
    }

    /// <summary>The text with the user's name for it, if any. Null if a constant would have to be copied.</summary>
    private static PlainText? KeepingNames(PlainText sought, SingleSearch search)
    {
        if (sought.Text is null)
        {
            return sought;
        }

        var pattern = search.Definition.Pattern!;
        bool needsNoChange = sought.Text.Equals(FixedValues.Of(pattern)) && search.RegexDeclaration is null;
        if (needsNoChange && pattern is not ILiteralOperation)
        {
            return sought with { Expression = pattern };
        }

        return FixedValues.NamesConstant(pattern) ? null : sought;
    }

    private static string? MethodFor(SingleSearch search, PlainText sought) =>
        (search.Query?.Answer, sought.AtStart, sought.AtEnd) switch
        {
            (Answer.Any or Answer.None, true, true) => "Equals",
            (Answer.Any or Answer.None, true, false) => "StartsWith",
            (Answer.Any or Answer.None, false, true) => "EndsWith",
            (Answer.Any or Answer.None, false, false) => "Contains",
            (Answer.Count, false, false) => "Count",
            (null, false, false) when search.Call.Method.Name is "Replace" or "Split" => search.Call.Method.Name,
            _ => null,
        };

    private static bool GivesSameResult(string method, SingleSearch search, PlainText sought, RuleContext context)
    {
        // Text from Regex.Escape may be empty, on which only Contains agrees. It has to be evaluated last, as before.
        if (sought is { Text: null, Expression: { } word })
        {
            return method == "Contains" && IsPlainString(word) && word.Syntax.SpanStart > search.Input.Syntax.SpanStart;
        }

        var site = search.Whole.Syntax;
        if (sought.IgnoresCase && (method is "Count" or "Split" || !context.Supports(Capability.RegexCaseTables, site)))
        {
            return false;
        }

        return method switch
        {
            // A dollar in a replacement is a substitution, and string.Replace accepts null.
            "Replace" => FixedValues.Of(search.Call.Replacement) is string replacement && !replacement.Contains('$'),
            "Split" => context.Supports(Capability.PlainTextSearch, site),
            "Count" => context.Supports(Capability.SubstringCount, site),
            _ => true,
        };
    }

    /// <summary>The check is <c>(text ?? throw new ArgumentNullException(nameof(text)))</c>.</summary>
    private static bool CanCheckNull(SingleSearch search, PlainText sought, RuleContext context)
    {
        var input = search.Input;
        if (RegexCall.SyntaxOf(input).Expression is not IdentifierNameSyntax)
        {
            return false;
        }

        // The check throws before the sought text is evaluated.
        if (sought is { Text: null, Expression: { } word } && !Effects.Of(word).IsHarmless)
        {
            return false;
        }

        // CA2208 wants the name of a parameter.
        return context.Supports(Capability.CSharp7, input.Syntax)
            && (input is IParameterReferenceOperation || !context.WarnsOf("CA2208", input.Syntax.SyntaxTree));
    }
}
