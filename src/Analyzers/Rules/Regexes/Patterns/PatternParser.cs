using System.Text.RegularExpressions;

namespace Headroom.Analyzers.Rules.Regexes;

/// <summary>Builds the syntax tree of a regular expression, which the framework does not expose.</summary>
internal sealed class PatternParser
{
    private static readonly Regex Comments = Token(@"(\(\?#[^)]*\))*");
    private static readonly Regex CommentsAndSpace = Token(@"(\(\?#[^)]*\)|[ \t\n\f\r]|#[^\n]*)*");
    private static readonly Regex Bar = Token(@"\|");
    private static readonly Regex Quantifier = Token(@"[*+?]|\{[0-9]+(,[0-9]*)?\}");
    private static readonly Regex LazyMark = Token(@"\?");
    private static readonly Regex InlineOptions = Token(@"\(\?[imnsxIMNSX+-]*\)");
    private static readonly Regex GroupWithOptions = Token(@"\(\?[imnsxIMNSX+-]*:");

    /// <summary>The first that matches counts, here and in <see cref="Leaves"/>.</summary>
    private static readonly (PatternKind Kind, Regex Opening)[] Groups =
    [
        (PatternKind.Lookahead, Token(@"\(\?[=!]")),
        (PatternKind.Lookbehind, Token(@"\(\?<[=!]")),
        (PatternKind.AtomicGroup, Token(@"\(\?>")),
        (PatternKind.Conditional, Token(@"\(\?(?=\()")),
        (PatternKind.BalancingGroup, Token(@"\(\?[<'][^>'-]*-[^>']*[>']")),
        (PatternKind.Capture, Token(@"\((\?[<'][^>']*[>'])?")),
    ];

    private static readonly (PatternKind Kind, Regex Text)[] Leaves =
    [
        (PatternKind.Anchor, Token(@"[$^]|\\[AbBGzZ]")),
        (PatternKind.Backreference, Token(@"\\([1-9][0-9]*|k?<\w+>|k?'\w+')")),
        (PatternKind.ClassSubtraction, Token(@"\[\^?\]?(?>\\c.|\\.|[^\]])*?-\[[^\]]*\]+")),
        (PatternKind.Character, Token(@"\[\^?\]?(?>\\c.|\\.|[^\]])*\]")),
        (PatternKind.Character, Token(@"\\([pP]\{[^}]*\}|x..|u....|c.|0[0-7]{0,2}|.)|.")),
    ];

    private readonly string _pattern;
    private RegexOptions _options;
    private int _position;
    private int _depth;
    private int _deepest;

    private PatternParser(string pattern, RegexOptions options) => (_pattern, _options) = (pattern, options);

    /// <summary>The tree, or null if the pattern is invalid or nests groups deeper than it may.</summary>
    public static PatternNode? Parse(string pattern, RegexOptions options, int maxDepth)
    {
        if (!IsValid(pattern, options))
        {
            return null;
        }

        var parser = new PatternParser(pattern, options);
        var tree = parser.ParseAlternation();
        return parser._deepest <= maxDepth ? tree : null;
    }

    public static bool IsValid(string pattern, RegexOptions options)
    {
        try
        {
            _ = new Regex(pattern, options & ~RegexOptions.Compiled);
            return true;
        }
        catch (ArgumentException)
        {
            return false;
        }
    }

    private static Regex Token(string pattern) =>
        new($@"\G(?:{pattern})", RegexOptions.Singleline | RegexOptions.ExplicitCapture);

    private PatternNode ParseAlternation()
    {
        List<PatternNode> branches = [ParseSequence()];
        while (Take(Bar) is not null)
        {
            branches.Add(ParseSequence());
        }

        return branches.Count == 1 ? branches[0] : new(PatternKind.Alternation, [.. branches]);
    }

    private PatternNode ParseSequence()
    {
        var items = new List<PatternNode>();
        while (SkipBlanks() is not (null or '|' or ')'))
        {
            if (Take(InlineOptions) is { } letters)
            {
                ApplyOptions(letters);
            }
            else
            {
                items.Add(ParseQuantifier(ParseGroup() ?? ParseLeaf()));
            }
        }

        return new(PatternKind.Sequence, [.. items]);
    }

    private PatternNode ParseQuantifier(PatternNode body)
    {
        SkipBlanks();
        if (Take(Quantifier) is not { } quantifier)
        {
            return body;
        }

        SkipBlanks();
        return new(Take(LazyMark) is null ? PatternKind.GreedyLoop : PatternKind.LazyLoop, body) { Text = quantifier };
    }

    private PatternNode? ParseGroup()
    {
        if (Take(GroupWithOptions) is { } letters)
        {
            return ParseGroupBody(letters);
        }

        foreach (var (kind, opening) in Groups)
        {
            if (Take(opening) is { } text)
            {
                return new(kind, ParseGroupBody(letters: "")) { Text = text };
            }
        }

        return null;
    }

    private PatternNode ParseGroupBody(string letters)
    {
        Operations.GuardStack();
        var outerOptions = _options;
        ApplyOptions(letters);
        _deepest = Math.Max(_deepest, ++_depth);
        var body = ParseAlternation();
        _depth--;
        _position = Math.Min(_position + ")".Length, _pattern.Length);
        _options = outerOptions;
        return body;
    }

    private PatternNode ParseLeaf()
    {
        var (kind, text) = Leaves.First(leaf => leaf.Text.IsMatch(_pattern, _position));
        return new(kind) { Text = Take(text)!, Options = _options };
    }

    /// <summary>Applies the inline options that matter here, from text such as <c>(?i-x)</c>.</summary>
    private void ApplyOptions(string letters)
    {
        bool turnsOn = true;
        foreach (char letter in letters)
        {
            turnsOn = letter == '+' || (turnsOn && letter != '-');
            var option = letter switch
            {
                'i' or 'I' => RegexOptions.IgnoreCase,
                'm' or 'M' => RegexOptions.Multiline,
                'x' or 'X' => RegexOptions.IgnorePatternWhitespace,
                _ => RegexOptions.None,
            };
            _options = turnsOn ? _options | option : _options & ~option;
        }
    }

    /// <returns>The next character that counts, or null at the end.</returns>
    private char? SkipBlanks()
    {
        Take(_options.HasFlag(RegexOptions.IgnorePatternWhitespace) ? CommentsAndSpace : Comments);
        return _position < _pattern.Length ? _pattern[_position] : null;
    }

    private string? Take(Regex token)
    {
        var match = token.Match(_pattern, _position);
        _position += match.Length;
        return match.Success ? match.Value : null;
    }
}
