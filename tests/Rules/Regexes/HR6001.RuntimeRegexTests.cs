using System.Text.RegularExpressions;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;

namespace Headroom.Tests.Regexes;

public sealed class RuntimeRegexTests() : RuleTests("HR6001")
{
    [Fact]
    public Task Puts_its_method_above_private_instance_methods() => Fixes(
        Code("""
            public static bool F(string s) => new Reader().IsCode(s);
            private sealed class Reader
            {
                public bool IsCode(string s) => IsSet(s) && Regex.IsMatch(s, "^[a-f]+$");

                private bool IsSet(string s) => s != null;
            }
            """),
        "private static partial Regex CodeRegex();\n\nprivate bool IsSet");

    [Fact]
    public async Task Fixes_every_static_call_and_names_each_after_its_use()
    {
        string text = await Fixes(
            Code("""
                public static bool IsHex(string s) => Regex.IsMatch(pattern: "^[a-f0-9]+$", input: s);
                public static string Tidy(string s) => Regex.Replace(
                    Regex.Replace(s, @"\s+", " "), "[,;]" /* marks */, m => m.Value + "!", RegexOptions.Compiled);
                public static string[] Words(string s) => Regex.Split(s, @"\s+");
                public static string Sign(string s)
                {
                    var timeout = TimeSpan.FromSeconds(1.5);
                    var negativeMatch = Regex.Match(s, @"-(\d)", RegexOptions.Multiline, timeout);
                    return negativeMatch.Groups[1].Value;
                }
                """),
            "public static partial class Fixture",
            "HexRegex().IsMatch(input: s)",
            "TidyRegex().Replace(\nWhitespaceRegex().Replace(s, \" \")",
            "WhitespaceRegex().Split(s)",
            "[GeneratedRegex(\"[,;]\")]",
            """
            [GeneratedRegex(@"-(\d)", RegexOptions.Multiline, matchTimeoutMilliseconds: 1500)]
            private static partial Regex NegativeRegex();
            """);
        Assert.Equal(4, Regex.Count(text, @"\[GeneratedRegex"));
    }

    [Fact]
    public Task Names_patterns_after_what_they_match_where_the_member_says_nothing() => Fixes(
        Code("""
            sealed record Line(string Text)
            {
                public override string ToString()
                {
                    string text = Regex.Replace(Text, @"\d{4}", "Y");
                    text = Regex.Replace(text, @"\d{2}", "M");
                    text = Regex.Replace(text, @",\s*", ",");
                    return Regex.Replace(text, @"(?<port>:\d+)", "");
                }
            }

            public static string F(string s) => new Line(s).ToString();
            """),
        "FourDigitsRegex()",
        "TwoDigitsRegex()",
        "CommaSpaceRegex()",
        "PortColonRegex()");

    [Fact]
    public Task Keeps_fields_and_makes_each_enclosing_type_partial_once() => Fixes(
        Code("""
            public static class Fixture
            {
                public static readonly Regex
                    NumberRegex = new(@"\d+", RegexOptions.Compiled, Regex.InfiniteMatchTimeout), Sign = new("-?");

                public static object F(string s) => (NumberRegex.Options, NumberRegex.MatchTimeout,
                    NumberRegex == Sign, new Box<int>.Reader().Read(s), IText.Has(s));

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
                private static readonly string TailPattern = ".$";

                public static object F(string s)
                {
                    const string Digit = @"\d", Kept = "-";
                    string numberPattern = Kept + "?" + Digit;
                    var options = RegexOptions.Multiline;
                    string pattern = Letter + "+"; // words
                    return (Regex.IsMatch(s, numberPattern), Regex.Count(s, pattern, options),
                        Regex.Replace(s, pattern, Kept, options), Regex.IsMatch(s, TailPattern));
                }
                """),
            "private const string TailPattern",
            "const string Kept = \"-\";\n// words\nreturn (NumberRegex().IsMatch(s), ",
            "[GeneratedRegex(@\"-?\\d\")]",
            "[GeneratedRegex(Letter + \"+\", RegexOptions.Multiline)]",
            "[GeneratedRegex(TailPattern)]");
        Assert.Equal(3, Regex.Count(text, @"\[GeneratedRegex"));
    }

    [Fact]
    public Task Keeps_the_names_of_constants() => Fixes(
        Code("""
            private const string Key = "key", Setting = "(?<" + Key + @">\w+)" + "=";
            private const RegexOptions Usual = RegexOptions.Compiled | RegexOptions.Singleline;
            private const int Seconds = 2;

            public static object F(string s)
            {
                string rest = ".*";
                var options = RegexOptions.Multiline;
                return (Regex.Replace(s, Setting, match => match.Groups[Key].Value),
                    Regex.IsMatch(s, Key + rest, Usual | options, TimeSpan.FromSeconds(Seconds)));
            }
            """),
        "[GeneratedRegex(Setting)]",
        "(Key + \".*\", Usual | RegexOptions.Multiline, matchTimeoutMilliseconds: Seconds * 1000)]");

    [Fact]
    public Task Keeps_an_escape_when_it_joins_a_pattern() => Fixes(
        Code("""
            public static bool F(string s)
            {
                string tick = "\u2713";
                return Regex.IsMatch(s, tick + "+é");
            }
            """),
        @"[GeneratedRegex(""\u2713+é"")]");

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
    public Task Keeps_the_method_under_the_condition_of_its_use()
    {
        var fixture = Code("""
            #if NET8_0_OR_GREATER
            static readonly Regex Blank = new("^ *$", RegexOptions.Compiled);
            public static bool IsShort(string s) => Blank.IsMatch(s) || Regex.IsMatch(s, "^.?$");
            #endif
            public static bool IsLong(string s) => Regex.IsMatch(s, "...");
            """);
        return Fixes(
            fixture with { Frameworks = ["netstandard2.0", "net8.0"] },
            "IsMatch(s);\n\n[GeneratedRegex(\"^ *$\")]\nprivate static partial Regex BlankRegex();",
            "[GeneratedRegex(\"^.?$\")]\nprivate static partial Regex ShortRegex();\n#endif",
            "Regex.IsMatch(s, \"...\")");
    }

    [Fact]
    public Task Works_without_the_usual_using()
    {
        Fixture fixture = """
            using static System.Text.RegularExpressions.Regex;

            public static class Fixture
            {
                public static bool F(string s) => IsMatch(s, "a.");
            }
            """;
        return Fixes(fixture with { GeneratesRegexes = true }, "FixtureRegex().IsMatch(s)");
    }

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
        Fixture fixture = """
            using System.Text.RegularExpressions;

            return Regex.Count(args[0], @"\d") + Regex.Count(args[0], @"\s");

            """;
        var library = Workspaces.Load(fixture with { GeneratesRegexes = true }).Projects.Single();
        var options = library.CompilationOptions!.WithOutputKind(OutputKind.ConsoleApplication);
        var after = await Product.FixAllAsync(library.WithCompilationOptions(options).Solution, "HR6001");

        string text = (await after.TextsAsync())[0];
        var compilation = await after.Projects.Single().GetCompilationAsync();
        Assert.Contains("+ WhitespaceRegex().Count(args[0]);\n\npartial class Program\n{\n    [GeneratedRegex(", text);
        Assert.Single(Regex.Matches(text, "class Program"));
        Assert.DoesNotContain(compilation!.GetDiagnostics(), found => found.Severity >= DiagnosticSeverity.Warning);
    }

    [Fact]
    public Task Fixes_a_pattern_whose_case_is_the_same_in_every_culture() => Fixes(Code("""
        public static object F(string s) => (
            Regex.IsMatch(s, @"(?<id>[a-f]\w)", RegexOptions.IgnoreCase),
            Regex.IsMatch(s, "i+", RegexOptions.IgnoreCase | RegexOptions.CultureInvariant));
        """));

    [Fact]
    public Task Asks_for_review_where_the_culture_matters() => Suggests(
        Code("""public static bool F(string s) => Regex.IsMatch(s, "(?i)^[a-z]");"""),
        "current culture",
        """[GeneratedRegex("(?i)^[a-z]")]""");

    [Theory]
    [InlineData("""Regex.IsMatch(s, @"(?:\d,)+?x")""")]
    [InlineData("""Regex.IsMatch(s, "a+", RegexOptions.RightToLeft)""")]
    public Task Asks_for_review_where_the_engines_may_disagree(string call) =>
        Suggests(Code($"public static bool F(string s) => {call};"), "may disagree");

    [Fact]
    public Task Asks_for_review_where_the_project_sets_a_default_timeout() => Suggests(
        Code("""
            static void Limit() => AppContext.SetData("REGEX_DEFAULT_MATCH_TIMEOUT", TimeSpan.FromSeconds(1));
            public static TimeSpan F() => new Regex("a+").MatchTimeout;
            """),
        "at another time");

    [Fact]
    public Task Fixes_an_object_that_other_members_only_search_with() => Fixes(
        Code("""
            sealed class Filter
            {
                private readonly Regex word = new("a+");
                public int Hits(string s) => this.word.Count(s) + Length(word, s) + s.Split().Count(word.IsMatch);
                static int Length(Regex query, string s) => query.Match(s).Length;
            }
            public static int F(string s) => new Filter().Hits(s);
            """),
        """[GeneratedRegex("a+")]""");

    [Theory]
    [InlineData("""public static Regex F() => new Regex("a+");""")]
    [InlineData("""static Regex Make() => new("a+"); public static bool F() => Make() == Make();""")]
    [InlineData("""public static readonly Regex First = new("a+"), Second = new("a" + "+");""")]
    [InlineData("""public static Predicate<string> F() => new Regex("a+").IsMatch;""")]
    [InlineData("""public static readonly Regex R = new("a+"); public static string F() => R.GetType().Name;""")]
    [InlineData("""public record Rule { readonly Regex _test = new("a+"); public bool F() => _test.IsMatch(""); }""")]
    [InlineData("""
        static bool Both(Regex a, Regex b) => a.IsMatch("") && a == b;
        public static bool F(Regex other) => Both(new("a+"), other);
        """)]
    [InlineData("""
        static bool IsMatch(this Regex a, Regex b) => a == b;
        static bool Test(Regex a, Regex b) => a.IsMatch(b);
        public static bool F(Regex other) => Test(new("a+"), other);
        """)]
    public Task Asks_for_review_where_the_object_may_be_compared(string source) =>
        Suggests(Code(source), "the same object");

    [Theory]
    [InlineData("""public static Regex Letters { get; } = new(Pattern); const string Pattern = "a+";""")]
    [InlineData("""[GeneratedRegex("a+")] public static partial Regex Letters();""")]
    public Task Asks_for_review_where_another_file_hands_out_the_same_pattern(string members)
    {
        string other = $"using System.Text.RegularExpressions;\npublic partial class Other\n{{\n    {members}\n}}\n";
        var fixture = Code("""public static readonly Regex Word = new("a+");""");
        return Suggests(fixture with { OtherFiles = [other] }, "the same object");
    }

    [Fact]
    public Task Asks_for_review_before_making_a_constant_with_the_name_of_a_field() => Suggests(
        Code("""
            private static readonly string s_pattern = "a+";
            public static bool F(string s) => Regex.IsMatch(s, s_pattern);
            """),
        "another name",
        "private const string s_pattern");

    [Fact]
    public Task Asks_for_review_before_moving_an_obsolete_constant() => Suggests(
        Code("""
            [Obsolete] const string Old = "a+";
            [Obsolete] public static bool F(string s) => Regex.IsMatch(s, Old);
            """),
        "'Old' may warn elsewhere");

    [Theory]
    [InlineData("""static readonly bool Logged = Console.KeyAvailable;""")]
    [InlineData("""static int Length() => Pattern == "a+" ? 2 : throw new Exception();""")]
    public Task Ignores_a_field_that_other_code_could_tell_from_a_constant(string member) => Ignores(Code($"""
        static readonly string Pattern = "a+";
        {member}
        public static bool F(string s) => Regex.IsMatch(s, Pattern);
        """));

    [Fact]
    public Task Ignores_what_the_generator_rejects_or_cannot_speed_up() => Ignores(RegexFixture.Of("""
        static readonly string Late = Early(), Pattern = "a+";
        static readonly string Changed = "a+";
        static Fixture() => Changed = "b+";
        static string Early() => Pattern;
        public static object F(string s, RegexOptions options, TimeSpan timeout) => new object[]
        {
            new Regex("[z-a]"), new Regex("a+", RegexOptions.ECMAScript | RegexOptions.Singleline),
            new Regex("a+", (RegexOptions)(1 << 20)), new Regex(null), new Regex("a+", RegexOptions.NonBacktracking),
            new Regex(@"(a)\1", RegexOptions.IgnoreCase | RegexOptions.CultureInvariant),
            new Regex("((((((((((a)+b)+c)+d)+e)+f)+g)+h)+j)+k)+"), new Regex("a\u2028+"), new Regex("\ud800+"),
            new Regex(s), new Regex("a+", options), new Regex(Pattern), new Regex(Changed),
            new Regex("a+", RegexOptions.None, timeout), new Regex("a+", RegexOptions.None, TimeSpan.Zero),
            new Regex("a+", RegexOptions.None, TimeSpan.FromMilliseconds(1.5)),
            new Regex("a+", RegexOptions.None, TimeSpan.FromDays(30)),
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
    public Task Ignores_types_that_cannot_have_a_generated_part() => Ignores(RegexFixture.Of("""
        file class Hidden { class Inner { bool F(string s) => Regex.IsMatch(s, "a+"); } }
        #if OTHER
        file
        #endif
        class MayBeHidden { bool F(string s) => Regex.IsMatch(s, "a+"); }
        public class Base(bool flag) { public bool Flag => flag; }
        public class Fixture(string s) : Base(Regex.IsMatch(s, "a+"));
        """));

    [Fact]
    public Task Ignores_an_older_language()
    {
        var fixture = Code("""public static bool F(string s) => Regex.IsMatch(s, "a+");""");
        return Ignores(fixture with { Language = LanguageVersion.CSharp10 });
    }

    private static Fixture Code(string source) => RegexFixture.WithGenerator(source);
}
