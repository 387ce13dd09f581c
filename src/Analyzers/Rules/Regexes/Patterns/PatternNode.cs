using System.Globalization;
using System.Text.RegularExpressions;

namespace Headroom.Analyzers.Rules.Regexes;

internal enum PatternKind
{
    /// <summary>What matches exactly one character: a literal, an escape, a class or a dot.</summary>
    Character,
    Anchor,
    Backreference,
    Sequence,
    Alternation,
    Capture,
    AtomicGroup,
    Lookahead,
    Lookbehind,
    GreedyLoop,
    LazyLoop,
    Conditional,
    BalancingGroup,

    /// <summary>A class such as <c>[a-z-[aeiou]]</c>, whose end the parser may misplace.</summary>
    ClassSubtraction,
}

/// <summary>One construct in the syntax tree of a regular expression.</summary>
internal sealed record PatternNode(PatternKind Kind, params PatternNode[] Children)
{
    private static readonly char[] Braces = ['{', '}'];

    /// <summary>The text of a leaf, the opening of a group, or a loop's quantifier without its lazy mark.</summary>
    public string Text { get; init; } = "";

    /// <summary>The options in force at a leaf, inline ones included.</summary>
    public RegexOptions Options { get; init; }

    public bool IsLoop => Kind is PatternKind.GreedyLoop or PatternKind.LazyLoop;

    public bool IsLookaround => Kind is PatternKind.Lookahead or PatternKind.Lookbehind;

    public bool IsStartOfText => Text == @"\A" || (Text == "^" && !Options.HasFlag(RegexOptions.Multiline));

    public bool RepeatsGroup => IsLoop && Children[0].Kind != PatternKind.Character;

    /// <summary>The least number of characters that a match of this construct consumes.</summary>
    public double MinLength => Kind switch
    {
        PatternKind.Character => 1,
        PatternKind.Sequence or PatternKind.Capture or PatternKind.AtomicGroup => Children.Sum(part => part.MinLength),
        PatternKind.Alternation => Children.Min(branch => branch.MinLength),
        PatternKind.GreedyLoop or PatternKind.LazyLoop => Iterations.Least * Children[0].MinLength,
        _ => 0,
    };

    /// <summary>The most that it consumes, which is infinite for a loop with no limit.</summary>
    public double MaxLength => Kind switch
    {
        PatternKind.Character => 1,
        PatternKind.Anchor or PatternKind.Lookahead or PatternKind.Lookbehind => 0,
        PatternKind.Sequence or PatternKind.Capture or PatternKind.AtomicGroup => Children.Sum(part => part.MaxLength),
        PatternKind.Alternation => Children.Max(branch => branch.MaxLength),
        PatternKind.GreedyLoop or PatternKind.LazyLoop => Iterations.Most * Children[0].MaxLength,
        _ => double.PositiveInfinity,
    };

    /// <summary>The limits of a loop.</summary>
    public (double Least, double Most) Iterations => Text switch
    {
        "*" => (0, double.PositiveInfinity),
        "+" => (1, double.PositiveInfinity),
        "?" => (0, 1),
        _ => (Limit(Limits.First()), Limit(Limits.Last())),
    };

    private string[] Limits => Text.Trim(Braces).Split(',');

    /// <summary>Whether a <see cref="PatternKind.Character"/> matches a character when case counts.</summary>
    public bool Matches(char character) =>
        Regex.IsMatch(character.ToString(), Text, Options & (RegexOptions.ECMAScript | RegexOptions.Singleline));

    public IEnumerable<PatternNode> DescendantsAndSelf() =>
        Children.SelectMany(child => child.DescendantsAndSelf()).Prepend(this);

    public bool Has(Func<PatternNode, bool> predicate) => DescendantsAndSelf().Any(predicate);

    private static double Limit(string digits) =>
        digits.Length == 0 ? double.PositiveInfinity : double.Parse(digits, CultureInfo.InvariantCulture);
}
