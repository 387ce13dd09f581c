using System.Text.RegularExpressions;

namespace Headroom.Analyzers.Rules.Regexes;

/// <summary>
/// The constructs on which the interpreter, the compiled engine and the generator agree. On the others, some release
/// of .NET 8 or 10 gives another match, throws, hangs, or generates code that does not compile.
/// </summary>
internal static class EngineAgreement
{
    private const string AsciiSeparators = "\t\n\r !\"#$%&'()*+,-./:;<=>?@[\\]^`{|}~";

    /// <summary><c>\D</c>, <c>\W</c> or <c>\P{L}</c>, or the <c>\d</c> in <c>[^\d]</c>.</summary>
    private static readonly Regex NegatedCategory = new(@"\\([DW]|P\{.*?\})|(?<=^\[\^)\\([dw]|p\{.*?\})(?=\]$)");

    /// <summary>What the engines may disagree on, such as "a lazily repeated group", or null if nothing.</summary>
    public static string? FindRisk(PatternNode pattern, RegexOptions options)
    {
        if (options.HasFlag(RegexOptions.RightToLeft))
        {
            return "RegexOptions.RightToLeft";
        }

        // On .NET 10, generated code takes the [^a] in \b[^a] for a word character.
        if (pattern.Has(IsWordBoundary) && pattern.Has(ExcludesOnlyWordCharacters))
        {
            return "a word boundary with a negated class";
        }

        // Generated code takes [\D\W] for [^\d\w], and merges the classes in \D?\W to find where a match starts.
        if (NegatedCategoriesIn(pattern).Distinct(StringComparer.OrdinalIgnoreCase).Count() > 1)
        {
            return "two negated categories";
        }

        // Generated code starts \d{1,2}$ two characters before the end, which is too late in "12\n".
        if (pattern.Has(MatchesBeforeFinalLineBreak) && HasVariableLengthWithLimit(pattern) && !IsAnchored(pattern))
        {
            return "a match of limited length before a final line break";
        }

        return pattern.DescendantsAndSelf().Select(RiskOf).OfType<string>().FirstOrDefault() ?? RiskOfEnd(pattern);
    }

    private static bool IsWordBoundary(PatternNode node) => node.Text is @"\b" or @"\B";

    private static bool ExcludesOnlyWordCharacters(PatternNode node) =>
        node.Kind == PatternKind.Character
        && node.Text.StartsWith("[^", StringComparison.Ordinal)
        && AsciiSeparators.All(node.Matches);

    private static IEnumerable<string> NegatedCategoriesIn(PatternNode pattern) =>
        pattern.DescendantsAndSelf()
            .SelectMany(node => NegatedCategory.Matches(node.Text).Cast<Match>())
            .Select(category => category.Value);

    private static bool MatchesBeforeFinalLineBreak(PatternNode node) =>
        node.Text == @"\Z" || (node.Text == "$" && !node.Options.HasFlag(RegexOptions.Multiline));

    private static bool HasVariableLengthWithLimit(PatternNode pattern) =>
        pattern.MinLength != pattern.MaxLength && !double.IsInfinity(pattern.MaxLength);

    /// <summary>Whether every match starts at the very start of the text.</summary>
    private static bool IsAnchored(PatternNode node) => node.Kind switch
    {
        PatternKind.Sequence or PatternKind.Capture => node.Children.Take(1).Any(IsAnchored),
        PatternKind.Alternation => node.Children.All(IsAnchored),
        _ => node.IsStartOfText,
    };

    private static string? RiskOf(PatternNode node) => node.Kind switch
    {
        PatternKind.Character or PatternKind.Anchor or PatternKind.Backreference => null,
        PatternKind.Alternation or PatternKind.Capture => null,
        PatternKind.Sequence => node.Children.Length == 0 ? "an empty group or alternative" : null,
        PatternKind.AtomicGroup => RiskOfEnd(node.Children[0]),
        PatternKind.Lookahead => RiskOfCapture(node) ?? RiskOfEnd(node.Children[0]),
        PatternKind.Lookbehind => RiskOfCapture(node) ?? RiskOfLookbehind(node),
        PatternKind.GreedyLoop => node.Children[0].MinLength == 0 ? "a repeated group that may match nothing" : null,
        PatternKind.LazyLoop => RiskOfLazyLoop(node),
        PatternKind.Conditional => "a conditional",
        PatternKind.BalancingGroup => "a balancing group",
        _ => "a class subtraction",
    };

    /// <summary>The generator drops a loop that never has to run, and may leave a label with no statement.</summary>
    private static string? RiskOfEnd(PatternNode node) => node.Kind switch
    {
        PatternKind.LazyLoop => "a lazy loop that nothing follows",
        PatternKind.Sequence or PatternKind.Capture or PatternKind.GreedyLoop =>
            node.Children.Length > 0 ? RiskOfEnd(node.Children.Last()) : null,
        PatternKind.Alternation => node.Children.Select(RiskOfEnd).OfType<string>().FirstOrDefault(),
        _ => null,
    };

    private static string? RiskOfCapture(PatternNode lookaround) =>
        lookaround.Has(node => node.Kind == PatternKind.Capture) ? "a capture in a lookaround" : null;

    private static string? RiskOfLookbehind(PatternNode lookbehind) =>
        lookbehind.Has(node => node.RepeatsGroup || node.Kind == PatternKind.LazyLoop)
            ? "a repeated group or a lazy loop in a lookbehind"
            : null;

    private static string? RiskOfLazyLoop(PatternNode loop)
    {
        if (loop.RepeatsGroup)
        {
            return "a lazily repeated group";
        }

        return double.IsInfinity(loop.Iterations.Most) ? null : "a lazy loop with a limit";
    }
}
