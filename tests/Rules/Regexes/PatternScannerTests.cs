using System.Globalization;
using System.Text.RegularExpressions;
using Headroom.Analyzers.Rules.Regexes;

namespace Headroom.Tests.Regexes;

/// <summary>Holds the scanner against the real engine, on seeded random patterns.</summary>
public sealed class PatternScannerTests
{
    private static readonly string[] Pieces =
    [
        "a", "i", "I", "h", "j", "-", "[", "]", "[^", "[a-", "z]", "(", ")", "(?i)", "(?x)", "(?<i>", "(?#[)", "#", "\n", " ", "{", "}", "{1}", ".", "$", "^", "+", "\\", @"\.", @"\\",
        @"\w", @"\t", @"\x49", @"\u0131", @"\151", @"\p{Lu}", @"\p{IsBasicLatin}", "\u0130", "~", @"\<", "[.]",
    ];

    private static IEnumerable<string> Patterns(int count)
    {
        var random = new Random(1);
        return Enumerable.Range(0, count).Select(_ => string.Concat(random.GetItems(Pieces, random.Next(1, 6)))).Distinct();
    }

    [Fact]
    public void Plain_text_matches_where_its_pattern_does()
    {
        var plain = Patterns(20_000).Select(pattern => (Pattern: pattern, Text: PatternScanner.PlainText(pattern))).Where(pair => pair.Text is not null).ToList();
        Assert.True(plain.Count > 500);
        Assert.All(plain, pair =>
        {
            string input = $"a{pair.Text}{pair.Text![1..]}x{pair.Text[..^1]}\n{pair.Pattern}";
            Assert.Equal(input.Replace(pair.Text, "<>"), new Regex(pair.Pattern).Replace(input, "<>"));
        });
    }

    [Fact]
    public void A_pattern_that_is_said_not_to_depend_on_the_culture_does_not()
    {
        const string Input = "i I \u0130 \u0131 ai aI a\u0130 a\u0131 ia Ia \u0130a \u0131a";
        static string Run(string pattern, RegexOptions options, string culture)
        {
            var previous = CultureInfo.CurrentCulture;
            CultureInfo.CurrentCulture = new(culture);
            string result = new Regex(pattern, options).Replace(Input, "<$0>");
            CultureInfo.CurrentCulture = previous;
            return result;
        }

        Assert.NotEqual(Run("i", RegexOptions.IgnoreCase, ""), Run("i", RegexOptions.IgnoreCase, "tr-TR"));
        foreach (var options in new[] { RegexOptions.None, RegexOptions.IgnoreCase })
        {
            var independent = Patterns(8000).Where(pattern => PatternScanner.ForGenerator(pattern, options) is { DependsOnCulture: false }).ToList();
            Assert.True(independent.Count > 500);
            Assert.All(independent, pattern => Assert.Single(new[] { "", "tr-TR", "en-US" }.Select(culture => Run(pattern, options, culture)).Distinct()));
        }
    }

    [Fact]
    public void Ascii_letters_other_than_k_fold_as_in_an_ordinal_comparison()
    {
        string everything = new([.. Enumerable.Range(0, char.MaxValue + 1).Select(code => (char)code)]);
        Assert.All("abcdefghijlmnopqrstuvwxyz", letter => Assert.Equal(
            everything.Replace($"{letter}", "", StringComparison.OrdinalIgnoreCase),
            Regex.Replace(everything, $"{letter}", "", RegexOptions.IgnoreCase | RegexOptions.CultureInvariant)));
    }
}
