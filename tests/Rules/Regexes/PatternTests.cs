using System.Globalization;
using System.Text.RegularExpressions;
using Headroom.Analyzers.Rules.Regexes;

namespace Headroom.Tests.Regexes;

/// <summary>Holds what the rules conclude about a pattern against the real engines, on seeded random ones.</summary>
public sealed class PatternTests
{
    private static readonly string[] Characters =
    [
        "a", "i", "I", "h", "j", "-", "[", "]", "[^", "[a-", "z]", "(", ")", "(?i)", "(?x)", "(?<i>", "(?#[)", "#",
        "\n", " ", "{", "}", "{1}", ".", "$", "^", "+", "\\", @"\.", @"\\", @"\w", @"\t", @"\x49", @"\u0131", @"\151",
        @"\p{Lu}", @"\p{IsBasicLatin}", "\u0130", "~", @"\<", "[.]",
    ];

    private static readonly string[] Constructs =
    [
        "a", "b", "[^a]", @"\w", @"\s", ".", "|", "*", "+", "?", "*?", "+?", "{1,2}", "$", "^", @"\b", @"\1",
        "(a)", "(a|ab)", "(a*)", "(?:a+b?)", "(?>a+)", "(?=b)", "(?!(a))", "(?<=a+)", "(?<=(?:ab)+?)", "(?'-1')",
    ];

    [Fact]
    public void Plain_text_matches_where_its_pattern_does()
    {
        var plain = Patterns(Characters, count: 20_000)
            .Select(pattern => (Pattern: pattern, Sought: PlainText.Parse(pattern, RegexOptions.None)))
            .Where(pair => pair.Sought is { AtStart: false })
            .ToList();
        Assert.True(plain.Count > 500);
        Assert.All(plain, pair =>
        {
            string text = pair.Sought!.Text!;
            string input = $"a{text}{text[1..]}x{text[..^1]}\n{pair.Pattern}";
            Assert.Equal(input.Replace(text, "<>"), new Regex(pair.Pattern).Replace(input, "<>"));
        });
    }

    [Theory]
    [InlineData(RegexOptions.None)]
    [InlineData(RegexOptions.IgnoreCase)]
    public void A_pattern_that_is_said_not_to_depend_on_the_culture_does_not(RegexOptions options)
    {
        string[] cultures = ["", "tr-TR", "en-US"];
        var independent = Patterns(Characters, count: 8000)
            .Where(pattern => GeneratorLimits.Parse(pattern, options) is { } tree
                && !GeneratorLimits.DependsOnCulture(tree))
            .ToList();
        Assert.NotEqual(MarkIn("", "i", RegexOptions.IgnoreCase), MarkIn("tr-TR", "i", RegexOptions.IgnoreCase));
        Assert.True(independent.Count > 500);
        Assert.All(independent, pattern =>
            Assert.Single(cultures.Select(culture => MarkIn(culture, pattern, options)).Distinct()));
    }

    [Fact]
    public void Ascii_letters_other_than_k_fold_as_in_an_ordinal_comparison()
    {
        string everything = new([.. Enumerable.Range(0, char.MaxValue + 1).Select(code => (char)code)]);
        Assert.All("abcdefghijlmnopqrstuvwxyz", letter => Assert.Equal(
            everything.Replace($"{letter}", "", StringComparison.OrdinalIgnoreCase),
            Regex.Replace(everything, $"{letter}", "", RegexOptions.IgnoreCase | RegexOptions.CultureInvariant)));
    }

    [Fact]
    public void The_interpreter_and_the_compiled_engine_agree_on_a_pattern_with_no_risk()
    {
        string[] inputs = ["", "a", "b", "ab", "aab\n", " abab", "ba ab", "bb\n", "a b  aab", "abaab\u00e9"];
        var safe = Patterns(Constructs, count: 2000)
            .Where(pattern => Parses(pattern) && RiskOf(pattern) is null)
            .ToList();
        Assert.True(safe.Count > 300);
        Assert.All(safe, pattern => Assert.Equal(
            Captures(new Regex(pattern), inputs),
            Captures(new Regex(pattern, RegexOptions.Compiled), inputs)));
    }

    [Theory]
    [InlineData(@"^[\w.]+@\w+\.[a-z]{2,}$")]
    [InlineData(@"^\d{1,3}(\.\d{1,3}){3}$")]
    [InlineData(@"<(?<tag>\w+)>(.*?)</\k<tag>>")]
    [InlineData(@"(?<=\s|^)#(?!\d)\w+")]
    [InlineData(@"\bhref=""[^""]*""")]
    [InlineData(@"\.\w{3}$")]
    [InlineData("(?x) a + # lazy? (\n b")]
    public void Usual_patterns_have_no_risk(string pattern) => Assert.Null(RiskOf(pattern));

    [Theory]
    [InlineData(@"x(\d*)+?y", "lazily repeated group")]
    [InlineData("(?x) (ab) + # comment\n ? c", "lazily repeated group")]
    [InlineData("(a?b?)+c", "may match nothing")]
    [InlineData("(a|.??)b", "lazy loop with a limit")]
    [InlineData(@"\w+\d*?|b", "lazy loop that nothing follows")]
    [InlineData("(|ab)c", "empty group or alternative")]
    [InlineData("(?<open>a)(?<-open>b)", "balancing group")]
    [InlineData("(a)?(?(1)b|c)", "conditional")]
    [InlineData("(?!(a)b).", "capture in a lookaround")]
    [InlineData("(?<=(?:ab)+)c", "in a lookbehind")]
    [InlineData("[a-z-[aeiou]]", "class subtraction")]
    [InlineData(@"\b[^a]", "word boundary")]
    [InlineData(@"\D?[^\w]", "two negated categories")]
    [InlineData(@"\d{1,2}$", "final line break")]
    public void Names_the_risk(string pattern, string risk) => Assert.Contains(risk, RiskOf(pattern));

    private static IEnumerable<string> Patterns(string[] pieces, int count)
    {
        var random = new Random(1);
        return Enumerable.Range(0, count)
            .Select(_ => string.Concat(random.GetItems(pieces, random.Next(1, 6))))
            .Distinct();
    }

    private static bool Parses(string pattern) => GeneratorLimits.Parse(pattern, RegexOptions.None) is not null;

    private static string? RiskOf(string pattern) =>
        EngineAgreement.FindRisk(GeneratorLimits.Parse(pattern, RegexOptions.None)!, RegexOptions.None);

    private static IEnumerable<string> Captures(Regex regex, string[] inputs) =>
        from input in inputs
        from match in regex.Matches(input)
        from part in match.Groups.Values
        from capture in part.Captures
        select $"{input}: {part.Name} at {capture.Index}+{capture.Length}";

    private static string MarkIn(string culture, string pattern, RegexOptions options)
    {
        var previous = CultureInfo.CurrentCulture;
        CultureInfo.CurrentCulture = new(culture);
        var regex = new Regex(pattern, options);
        CultureInfo.CurrentCulture = previous;
        return regex.Replace("i I \u0130 \u0131 ai aI a\u0130 a\u0131 ia Ia \u0130a \u0131a", "<$0>");
    }
}
