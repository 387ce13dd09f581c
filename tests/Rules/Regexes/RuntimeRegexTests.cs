using System.Text.RegularExpressions;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

namespace Headroom.Tests.Regexes;

public sealed class RuntimeRegexTests() : RuleTests("HR6001")
{
    private static Fixture Code(string source) => RegexFixture.Of(source, generates: true);

    [Fact]
    public async Task Fixes_every_static_call_and_names_each_after_its_use()
    {
        string text = await Fixes(
            Code("""
                public static bool IsHex(string s) => Regex.IsMatch(pattern: "^[a-f0-9]+$", input: s);
                public static string Tidy(string s) => Regex.Replace(Regex.Replace(s, @"\s+", " "), "[,;]" /* marks */, m => m.Value + "!", RegexOptions.Compiled);
                public static string[] Words(string s) => Regex.Split(s, @"\s+");
                public static string Sign(string s)
                {
                    var timeout = TimeSpan.FromSeconds(1.5);
                    var negativeMatch = Regex.Match(s, @"-(\d)", RegexOptions.RightToLeft, timeout);
                    return negativeMatch.Groups[1].Value;
                }
                """),
            "public static partial class Fixture",
            "HexRegex().IsMatch(input: s)",
            "TidyRegex().Replace(WhitespaceRegex().Replace(s, \" \")",
            "WhitespaceRegex().Split(s)",
            "[GeneratedRegex(\"[,;]\")]",
            "[GeneratedRegex(@\"-(\\d)\", RegexOptions.RightToLeft, matchTimeoutMilliseconds: 1500)]\nprivate static partial Regex NegativeRegex();\n}");
        Assert.Equal(4, Regex.Count(text, @"\[GeneratedRegex"));
    }

    [Fact]
    public Task Keeps_fields_and_makes_each_enclosing_type_partial_once() => Fixes(
        Code("""
            public static class Fixture
            {
                public static readonly Regex NumberRegex = new(@"\d+", RegexOptions.Compiled, Regex.InfiniteMatchTimeout), Sign = new("-?");

                public static object F(string s) => (NumberRegex.Options, NumberRegex.MatchTimeout, NumberRegex == Sign, new Box<int>.Reader().Read(s), IText.Has(s));

                private readonly record struct Box<T>
                {
                    public sealed class Reader
                    {
                        private readonly Regex _pair = new Regex("(a)(b)?");
                        private static Regex s_lazy;
                        private static Regex Lazy => s_lazy ??= new Regex("b+");

                        public string Read(string s) => _pair?.Match(s).Value + Count(Lazy, s);

                        private static int Count(Regex regex, string s) => regex.Count(s);
                    }
                }

                private interface IText { static bool Has(string s) => new Regex("a|b").IsMatch(s); }
            }
            """),
        "NumberRegex = GeneratedNumberRegex(), Sign = SignRegex();",
        "private readonly partial record struct Box<T>",
        "_pair = PairRegex();",
        "s_lazy ??= LazyRegex();",
        "private partial interface IText");

    [Fact]
    public async Task Moves_patterns_out_of_locals_and_fields()
    {
        string text = await Fixes(
            Code("""
                private const string Letter = "[a-z]";
                private static readonly string s_tailPattern = ".$";

                public static object F(string s)
                {
                    const string Digit = @"\d", Kept = "-";
                    string numberPattern = Kept + "?" + Digit;
                    var options = RegexOptions.Multiline;
                    string pattern = Letter + "+"; // words
                    return (Regex.IsMatch(s, numberPattern), Regex.Count(s, pattern, options), Regex.Replace(s, pattern, Kept, options), Regex.IsMatch(s, s_tailPattern));
                }
                """),
            "private const string s_tailPattern",
            "const string Kept = \"-\";\n// words\nreturn (NumberRegex().IsMatch(s), ",
            "[GeneratedRegex(@\"-?\\d\")]",
            "[GeneratedRegex(Letter + \"+\", RegexOptions.Multiline)]",
            "[GeneratedRegex(s_tailPattern)]");
        Assert.Equal(3, Regex.Count(text, @"\[GeneratedRegex"));
    }

    [Fact]
    public Task Puts_the_method_beside_an_extension_block_and_outside_a_region() => Fixes(
        Code("""
            #region Text
            extension(string text)
            {
                public int Vowels => Regex.Count(text, "[aeiou]");
            }

            public static int F(string s) => s.Vowels;
            #endregion
            """),
        "#endregion\n\n[GeneratedRegex(\"[aeiou]\")]\nprivate static partial Regex VowelsRegex();");

    [Fact]
    public Task Keeps_the_method_under_the_condition_of_its_use() => Fixes(
        Code("""
            #if NET8_0_OR_GREATER
            static readonly Regex Blank = new("^ *$", RegexOptions.Compiled);
            public static bool IsShort(string s) => Blank.IsMatch(s) || Regex.IsMatch(s, "^.?$");
            #endif
            public static bool IsLong(string s) => Regex.IsMatch(s, "...");
            """) with { Frameworks = ["netstandard2.0", "net8.0"] },
        "IsMatch(s);\n\n[GeneratedRegex(\"^ *$\")]\nprivate static partial Regex BlankRegex();\n\n[GeneratedRegex(\"^.?$\")]\nprivate static partial Regex ShortRegex();\n#endif",
        "Regex.IsMatch(s, \"...\")");

    [Fact]
    public Task Works_without_the_usual_using() => Fixes(
        new("""
            using static System.Text.RegularExpressions.Regex;

            public static class Fixture
            {
                public static bool F(string s) => IsMatch(s, "a.");
            }
            """)
        { GeneratesRegexes = true },
        "FixtureRegex().IsMatch(s)");

    [Fact]
    public Task Fixes_a_pattern_whose_case_is_the_same_in_every_culture() => Fixes(Code("""
        public static object F(string s) => (Regex.IsMatch(s, @"(?<id>[a-f]\w)", RegexOptions.IgnoreCase), Regex.IsMatch(s, "i+", RegexOptions.IgnoreCase | RegexOptions.CultureInvariant));
        """));

    [Fact]
    public Task Fixes_an_object_that_other_members_only_search_with() => Fixes(Code("""
        sealed class Filter
        {
            private readonly Regex word = new("a+");
            public int Hits(string s) => this.word.Count(s) + Length(word, s);
            static int Length(Regex query, string s) => query.Match(s).Length;
        }
        public static int F(string s) => new Filter().Hits(s);
        """), "[GeneratedRegex(\"a+\")]");

    [Fact]
    public Task Asks_for_review_where_the_culture_matters() =>
        Suggests(Code("public static bool F(string s) => Regex.IsMatch(s, \"(?i)^[a-z]\");"), "current culture", "[GeneratedRegex(\"(?i)^[a-z]\")]");

    [Theory]
    [InlineData("public static Regex F() => new Regex(\"a+\");")]
    [InlineData("static Regex Make() => new(\"a+\");\npublic static bool F() => Make() == Make();")]
    [InlineData("public static readonly Regex First = new(\"a+\"), Second = new(\"a+\");")]
    [InlineData("public sealed record Rule { private readonly Regex _test = new(\"a+\"); public bool F() => _test.IsMatch(\"\"); }")]
    [InlineData("static bool Both(Regex a, Regex b) => a.IsMatch(\"\") && a == b;\npublic static bool F(Regex other) => Both(new(\"a+\"), other);")]
    [InlineData("static bool IsMatch(this Regex a, Regex b) => a == b;\nstatic bool Test(Regex a, Regex b) => a.IsMatch(b);\npublic static bool F(Regex other) => Test(new(\"a+\"), other);")]
    public Task Asks_for_review_where_the_object_may_be_compared(string source) => Suggests(Code(source), "the same object");

    [Fact]
    public Task Ignores_what_the_generator_rejects_or_cannot_speed_up() => Ignores(RegexFixture.Of("""
        static readonly string Late = Early(), Pattern = "a+";
        static readonly string Changed = "a+";
        static Fixture() => Changed = "b+";
        static string Early() => Pattern;
        public static object F(string s, RegexOptions options, TimeSpan timeout) => new object[]
        {
            new Regex("[z-a]"), new Regex("a+", RegexOptions.ECMAScript | RegexOptions.Singleline), new Regex("a+", (RegexOptions)(1 << 20)), new Regex(null),
            new Regex("a+", RegexOptions.NonBacktracking), new Regex(@"(a)\1", RegexOptions.IgnoreCase | RegexOptions.CultureInvariant),
            new Regex("((((((((((a)+b)+c)+d)+e)+f)+g)+h)+j)+k)+"), new Regex("a\u2028+"), new Regex("\ud800+"),
            new Regex(s), new Regex("a+", options), new Regex("a+", RegexOptions.None, timeout), new Regex(Pattern), new Regex(Changed),
            new Regex("a+", RegexOptions.None, TimeSpan.Zero), new Regex("a+", RegexOptions.None, TimeSpan.FromMilliseconds(1.5)), new Regex("a+", RegexOptions.None, TimeSpan.FromDays(30)),
            Regex.IsMatch(s, "plain"),
        #if NET
            Regex.IsMatch(s, "a+"),
        #endif
        };
        """));

    [Fact]
    public Task Ignores_a_constant_that_differs_between_configurations() => Ignores(RegexFixture.Of("""
        #if STRICT
        const string Letter = "[a-z]";
        #else
        const string Letter = ".";
        #endif
        public static bool F(string s)
        {
        #if STRICT
            const string Digit = "[0-9]";
        #else
            const string Digit = @"\d";
        #endif
            const string Word = Letter + "+";
            return Regex.IsMatch(s, Digit) || Regex.IsMatch(s, Word);
        }
        """));

    [Fact]
    public Task Moves_patterns_that_span_lines() => Fixes(Code(""""
        public static object F(string s) => (
            Regex.IsMatch(s, """
                a+  # letters
                \s  # a gap
                """, RegexOptions.IgnorePatternWhitespace),
            Regex.Count(
                s, // the text
                "a" + // first
                "b?", // second
                RegexOptions.None));
        """"));

    [Fact]
    public async Task Gives_top_level_statements_one_part_of_Program()
    {
        var fixture = new Fixture("using System.Text.RegularExpressions;\n\nreturn Regex.Count(args[0], @\"\\d\") + Regex.Count(args[0], @\"\\s\");\n") { GeneratesRegexes = true };
        var project = Workspaces.Load(fixture).Projects.Single();
        var after = await Product.FixAllAsync(project.WithCompilationOptions(project.CompilationOptions!.WithOutputKind(OutputKind.ConsoleApplication)).Solution, "HR6001");
        string text = (await after.TextsAsync())[0];
        Assert.Contains("return DigitsRegex().Count(args[0]) + WhitespaceRegex().Count(args[0]);\n\npartial class Program\n{\n    [GeneratedRegex(", text);
        Assert.Single(Regex.Matches(text, "class Program"));
        Assert.DoesNotContain((await after.Projects.Single().GetCompilationAsync())!.GetDiagnostics(), diagnostic => diagnostic.Severity >= DiagnosticSeverity.Warning);
    }

    [Fact]
    public Task Ignores_types_that_cannot_have_a_generated_part() => Ignores(RegexFixture.Of("""
        file class Hidden { class Inner { bool F(string s) => Regex.IsMatch(s, "a+"); } }
        public class Base(bool flag) { public bool Flag => flag; }
        public class Fixture(string s) : Base(Regex.IsMatch(s, "a+"));
        """));

    [Fact]
    public Task Ignores_an_older_language() => Ignores(Code("public static bool F(string s) => Regex.IsMatch(s, \"a+\");") with { Language = LanguageVersion.CSharp10 });
}
