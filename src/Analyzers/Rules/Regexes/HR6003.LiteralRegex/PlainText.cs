using System.Text.RegularExpressions;

namespace Headroom.Analyzers.Rules.Regexes;

/// <summary>A pattern that matches one fixed text.</summary>
/// <param name="Text">The text, or null if it is known only at run time.</param>
internal sealed record PlainText(string? Text)
{
    /// <summary>The options that mean nothing to plain text, and <c>IgnoreCase</c>.</summary>
    private const RegexOptions Understood = RegexOptions.IgnoreCase | RegexOptions.Compiled
        | RegexOptions.CultureInvariant | RegexOptions.Singleline | RegexOptions.Multiline
        | RegexOptions.ExplicitCapture;

    /// <summary>What stands for one character: <c>a</c>, <c>[.]</c>, <c>\.</c>, <c>\t</c> or <c>\u2713</c>.</summary>
    private static readonly Regex Literal = new(
        @"\A(?:\[(?<plain>[^\\^\[\]])\]|(?<plain>[^\\.\[])|\\(?:[ -/:-@\[-^`{-~tnrfvae]|x..|u....))\z");

    /// <summary>The user's own expression for the text, where it needs no change.</summary>
    public IOperation? Expression { get; init; }

    public bool AtStart { get; init; }

    public bool AtEnd { get; init; }

    public bool IgnoresCase { get; init; }

    /// <summary>Null if the pattern is more than plain text, or ignores case otherwise than a string would.</summary>
    public static PlainText? Of(RegexCall definition)
    {
        if (definition is not { Pattern: { } argument, Timeout: null, FixedOptions: { } options }
            || (options & ~Understood) != 0)
        {
            return null;
        }

        if (RegexCall.Of(argument) is { Method.Name: "Escape" } escape)
        {
            return definition.IsCreation || options.HasFlag(RegexOptions.IgnoreCase)
                ? null
                : new PlainText(Text: null) { Expression = escape.Arguments[0].Value };
        }

        return FixedValues.Of(argument) is string pattern ? Parse(pattern, options) : null;
    }

    public static PlainText? Parse(string pattern, RegexOptions options)
    {
        if (PatternParser.Parse(pattern, options, maxDepth: 0) is not { Kind: PatternKind.Sequence } tree)
        {
            return null;
        }

        // `$` is no anchor for the very end, since it also matches before a final line break.
        bool atStart = tree.Children.Take(1).Any(node => node.IsStartOfText);
        bool atEnd = tree.Children.LastOrDefault()?.Text == @"\z";
        var parts = tree.Children.Take(tree.Children.Length - (atEnd ? 1 : 0)).Skip(atStart ? 1 : 0).ToList();
        if (parts.Count == 0 || !parts.All(part => IsLiteral(part, options)))
        {
            return null;
        }

        string text = string.Concat(parts.Select(part => Unescape(part.Text)));
        bool ignoresCase = options.HasFlag(RegexOptions.IgnoreCase) && !text.All(HasNoCase);
        return ignoresCase && !text.All(character => FoldsLikeOrdinal(character, options))
            ? null
            : new(text) { AtStart = atStart, AtEnd = atEnd, IgnoresCase = ignoresCase };
    }

    /// <summary>Inline options would change what it matches.</summary>
    private static bool IsLiteral(PatternNode node, RegexOptions options) =>
        node.Kind == PatternKind.Character && node.Options == options && Literal.IsMatch(node.Text);

    private static string Unescape(string literal) =>
        Literal.Match(literal).Groups["plain"] is { Success: true } plain ? plain.Value : Regex.Unescape(literal);

    private static bool HasNoCase(char character) => character < 128 && !char.IsLetter(character);

    private static bool FoldsLikeOrdinal(char character, RegexOptions options) => character switch
    {
        // A regular expression takes the Kelvin sign for a k.
        'k' or 'K' => false,
        'i' or 'I' => options.HasFlag(RegexOptions.CultureInvariant),
        _ => character < 128,
    };
}
