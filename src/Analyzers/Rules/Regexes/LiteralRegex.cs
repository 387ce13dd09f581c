using System.Text.RegularExpressions;

namespace Headroom.Analyzers.Rules.Regexes;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class LiteralRegexAnalyzer() : OperationAnalyzer(Catalog.LiteralRegex, OperationKind.Invocation, OperationKind.ObjectCreation)
{
    protected override string[] Methods { get; } = RegexCall.Searches;

    protected override Finding? Match(IOperation operation, RuleContext context) => RegexCall.Of(operation) is { } call ? LiteralRegex.Match(call, context) : null;
}

/// <summary>One search with a pattern that is plain text.</summary>
/// <param name="Definition">The static call or the <c>new Regex</c> that has the pattern.</param>
/// <param name="Search">The call that has the input.</param>
/// <param name="Method">The method of <c>string</c>, or of its span, that does the same.</param>
/// <param name="Whole">The expression to replace.</param>
internal sealed record LiteralRegex(RegexCall Definition, RegexCall Search, string Method, IOperation Whole)
    : Finding(Definition.Pattern!.Syntax.GetLocation(), $"Use {Method}, since this pattern is plain text")
{
    /// <summary>The options that mean nothing to plain text, and <c>IgnoreCase</c>.</summary>
    private const RegexOptions Understood = RegexOptions.IgnoreCase | RegexOptions.Compiled | RegexOptions.CultureInvariant
        | RegexOptions.Singleline | RegexOptions.Multiline | RegexOptions.ExplicitCapture;

    /// <summary>What to search for, unless it is <see cref="KeptText"/>.</summary>
    public string? Text { get; init; }

    /// <summary>The user's own expression for the text, where it needs no change.</summary>
    public IOperation? KeptText { get; init; }

    /// <summary>The <c>StringComparison</c> to pass, if the method needs one.</summary>
    public string? Comparison { get; init; }

    /// <summary>Whether <see cref="Text"/> goes to the overload for a <c>char</c>.</summary>
    public bool IsCharacter { get; init; }

    public bool Negates { get; init; }

    /// <summary>The declarations of the locals that hold the <c>Regex</c> and the result of this one search.</summary>
    public List<SyntaxNode> Declarations { get; init; } = [];

    public static LiteralRegex? Match(RegexCall definition, RuleContext context)
    {
        if (definition.Pattern is not { } argument || definition.Timeout is not null || definition.FixedOptions is not { } options || (options & ~Understood) != 0)
        {
            return null;
        }

        var escaped = RegexCall.Of(argument) is { Method.Name: "Escape" } escape && definition.Name is not null ? escape.Arguments[0].Value : null;
        string? pattern = FixedValues.Of(argument) as string;
        var (starts, text, ends) = pattern is null ? default : Read(pattern, options);
        if ((text is null && escaped is null) || SearchWith(definition) is not var (search, declaration) || !HasPlainInput(search))
        {
            return null;
        }

        // What HR6002 would uncover is taken at once, so that the order of the fixes does not matter.
        var held = search.Method.Name is "Match" or "Matches" && UnusedMatch.Match(search, context) is { IsInlined: true, Loop: null } unused ? unused : null;
        var question = held?.Questions[0].Question ?? Question.About(search.Operation, search.Method.Name);
        string? method = (question?.Answer, starts, ends) switch
        {
            (Answer.Any or Answer.None, _, _) => starts && ends ? "Equals" : starts ? "StartsWith" : ends ? "EndsWith" : "Contains",
            (Answer.Count, false, false) => "Count",
            (null, false, false) when search.Method.Name is "Replace" or "Split" => search.Method.Name,
            _ => null,
        };

        var whole = question?.Whole ?? search.Operation;
        bool ignoresCase = options.HasFlag(RegexOptions.IgnoreCase) && text?.All(IsCaseless) != true;
        bool keepsName = text == pattern && argument is not ILiteralOperation && declaration is null;
        if (method is null || whole.IsInExpressionTree() || Directives.AreInside(whole.Syntax) || !CanSearch(search, method, context)
            || (escaped is not null && (method != "Contains" || !IsPlainString(escaped) || escaped.Syntax.SpanStart < search.Input!.Syntax.SpanStart))
            || (ignoresCase && (method is "Count" or "Split" || text is null || !FoldsLikeOrdinal(text, options) || !context.Supports(Capability.RegexCount, whole.Syntax)))
            || (escaped is null && !keepsName && NamesConstant(argument)))
        {
            return null;
        }

        var kept = escaped ?? (keepsName ? argument : null);
        bool isCharacter = kept is null && text!.Length == 1 && !ignoresCase && method is not ("Equals" or "Replace") && context.Supports(Capability.PlainTextSearch, whole.Syntax);
        return new(definition, search, method, whole)
        {
            Text = text,
            KeptText = kept,
            IsCharacter = isCharacter,
            Comparison = ignoresCase ? "OrdinalIgnoreCase" : method is "Equals" or "StartsWith" or "EndsWith" && !isCharacter ? "Ordinal" : null,
            Negates = question?.Answer == Answer.None,
            Declarations = [.. new[] { declaration, held?.Local!.Syntax.Parent!.Parent }.OfType<SyntaxNode>()],
        };
    }

    /// <summary>Splits off the anchors for the very start and end. <c>$</c> is not one, since it also matches before a final line break.</summary>
    private static (bool Starts, string? Text, bool Ends) Read(string pattern, RegexOptions options)
    {
        int start = pattern.StartsWith(@"\A", StringComparison.Ordinal) ? 2 : pattern.StartsWith("^", StringComparison.Ordinal) && !options.HasFlag(RegexOptions.Multiline) ? 1 : 0;
        string rest = pattern.Substring(start);
        string? whole = PatternScanner.PlainText(rest);
        return whole is null && rest.EndsWith(@"\z", StringComparison.Ordinal) ? (start > 0, PatternScanner.PlainText(rest.Substring(0, rest.Length - 2)), true) : (start > 0, whole, false);
    }

    /// <summary>The static call itself, or the only call on a new <c>Regex</c>.</summary>
    private static (RegexCall Search, SyntaxNode? Declaration)? SearchWith(RegexCall definition)
    {
        if (definition.Name is not null)
        {
            return (definition, null);
        }

        var local = Handoff.LocalOf(definition.Operation);
        var uses = local is null ? [definition.Operation] : Body.Of(local).References(local.Symbol);
        var declaration = local?.Syntax.Parent!.Parent;
        return uses.Count == 1 && RegexCall.Of(uses[0].Parent) is { } search && (declaration is null || (declaration is LocalDeclarationStatementSyntax && !Directives.AreInside(declaration)))
            ? (search, declaration)
            : null;
    }

    private static bool HasPlainInput(RegexCall search) =>
        search.Input is { } input && IsPlainString(input) && search.Arguments.All(argument => argument.Parameter?.Name is "input" or "pattern" or "options" or "replacement");

    /// <summary>Whether the expression is a string on its own, and one that the compiler would not warn about as a receiver.</summary>
    private static bool IsPlainString(IOperation value) =>
        value.Type.IsString() && value is not IConversionOperation { IsImplicit: true }
        && value.SemanticModel!.GetTypeInfo(RegexCall.SyntaxOf(value).Expression) is var info && info.Type.IsString() && info.Nullability.FlowState != NullableFlowState.MaybeNull;

    private static bool CanSearch(RegexCall search, string method, RuleContext context) => method switch
    {
        // A dollar in a replacement is a substitution, and string.Replace accepts null.
        "Replace" => FixedValues.Of(search.Named("replacement")) is string replacement && !replacement.Contains('$'),
        "Split" => context.Supports(Capability.PlainTextSearch, search.Operation.Syntax),
        "Count" => context.Supports(Capability.SubstringCount, search.Operation.Syntax) && Nullness.IsNotNull(search.Input!),
        _ => true,
    };

    private static bool IsCaseless(char character) => character < 128 && !char.IsLetter(character);

    /// <summary>Within ASCII the two disagree only on <c>k</c>, which a regular expression takes for the Kelvin sign, and on <c>i</c> in some cultures.</summary>
    private static bool FoldsLikeOrdinal(string text, RegexOptions options) =>
        text.All(character => character < 128 && character is not ('k' or 'K') && (character is not ('i' or 'I') || options.HasFlag(RegexOptions.CultureInvariant)));

    /// <summary>Whether the pattern comes from a constant field, which a copy of its text would leave behind.</summary>
    private static bool NamesConstant(IOperation pattern) => FixedValues.Source(pattern).Has(part => part is IFieldReferenceOperation or INameOfOperation);
}
