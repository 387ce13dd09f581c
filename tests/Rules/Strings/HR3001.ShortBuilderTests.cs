namespace Headroom.Tests.Strings;

public sealed class ShortBuilderTests() : RuleTests("HR3001")
{
    private static string Method(string body) => $$"""
        public static object F(string a, string b, int n, char c, double d, bool f)
        {
            {{body.Replace("\n", "\n    ")}}
        }
        """;

    [Theory]
    [InlineData("Append(a).Append(',').Append(\" \").Append(b)", "a + \", \" + b")]
    [InlineData("Append(c).Append(n).Append('{').Append(-d).Append('\"').Append(f)", "$\"{c}{n}{{{-d}\\\"{f}\"")]
    [InlineData("Append(n + 1).Append(c).Append(f ? \"y\" : a ?? b)", "(n + 1).ToString() + c + (f ? \"y\" : a ?? b)")]
    [InlineData("AppendLine(a).AppendLine()", "a + Environment.NewLine + Environment.NewLine")]
    [InlineData("Append(n).Append(\"=\" + n + c).Append(n + c + b)", "n + \"=\" + n + c + (n + c + b)")]
    [InlineData("Append(a)", "$\"{a}\"")]
    [InlineData("Append(d)", "d.ToString()")]
    [InlineData("Append(f ? n : (int?)null).Append(c)", "string.Empty + (f ? n : (int?)null) + c")]
    [InlineData("Append('\\x9').Append(\"ab\").Append(@\"\\\")", "'\\x9' + \"ab\" + @\"\\\"")]
    [InlineData("Append($\"{d:F1} \").Append(n)", "$\"{d:F1} {n}\"")]
    [InlineData("AppendFormat(\"{0,4}\", d).Append(' ', n)", "string.Format(\"{0,4}\", d) + new string(' ', n)")]
    [InlineData(
        "Append(a?.ToCharArray()).Append(System.Globalization.CultureInfo.InvariantCulture, $\"{d}\")",
        "new string(a?.ToCharArray())\n+ string.Create(")]
    [InlineData("Append(n++).Append(n).Append(n++)", "$\"{n++}{n}{n++}\"")]
    public Task Joins_a_chain(string calls, string expected) =>
        Fixes(Method($"return new StringBuilder().{calls}.ToString();"), $"return {expected}");

    [Theory]
    [InlineData(
        "StringBuilder sb = new(a, 32);\n\nsb.Append('/'); // slash\nsb.Append(b);\n\nreturn sb.ToString().Length;",
        "{\n// slash\nreturn (a + \"/\" + b).Length;")]
    [InlineData(
        "var sb = new StringBuilder();\nsb.Append(a);\nstring t = b.Trim();\nsb.Append(t);\nreturn sb.ToString();",
        "{\nstring t = b.Trim();\nreturn a + t;")]
    [InlineData(
        "var sb = new StringBuilder();\nsb.Append(a).Append('-');\na = b;\nsb.Append(a);\nreturn sb.ToString();",
        "var text = a + \"-\";\na = b;\nreturn text + a;")]
    [InlineData(
        "var url = new StringBuilder(a);\nif (f) url.Append('?').Append(b.Trim());\nreturn url.ToString();",
        "var url = $\"{a}\";\nif (f) url += \"?\" + b.Trim();\nreturn url;")]
    [InlineData(
        """
        var keyBuilder = new StringBuilder();
        if (f) keyBuilder.Append(c).Append(n);
        else keyBuilder.Append(d);
        return keyBuilder.Append('.').ToString();
        """,
        "var key = string.Empty;\nif (f) key += c.ToString() + n;\nelse key += d;\nreturn key + \".\";")]
    [InlineData(
        """
        var sb = new StringBuilder("<");
        if (f) return sb.Append(a).ToString();
        sb.Append(b);
        return sb.ToString();
        """,
        "if (f) return text + a;\ntext += b;\nreturn text;")]
    [InlineData(
        """
        var sb = new StringBuilder();
        sb.Append(a);
        if (sb.Length > 0) sb.Append(' ');
        sb.Append(b);
        return sb.ToString();
        """,
        "if (text.Length > 0) text += \" \";")]
    [InlineData(
        "var sb = new StringBuilder();\nsb.Append(a.Trim()).Append(b);\nreturn f ? sb.ToString() : null;",
        "var text = a.Trim() + b;\nreturn f ? text : null;")]
    [InlineData(
        "var sb = new StringBuilder();\nsb.Append(n++).Append(c);\nreturn (n, sb.ToString());",
        "return (n, text);")]
    [InlineData(
        """
        var sb = new StringBuilder();
        sb.Append(a.Trim()).Append(b);
        System.Diagnostics.Debug.WriteLine(sb.ToString());
        return 0;
        """,
        "WriteLine(text);")]
    [InlineData(
        "var sb = new StringBuilder();\nsb.Append(n + int.MaxValue).Append(b);\nreturn checked(sb.ToString());",
        "checked(text)")]
    [InlineData(
        """
        var sb = new StringBuilder("#");
        switch (n)
        {
            case 1: sb.Append(a); sb.Append(c); break;
            default: sb.Append(b); break;
        }
        return sb.ToString();
        """,
        "case 1: text += a + c; break;")]
    [InlineData(
        """
        for (int i = 0; i < 2; i++)
        {
            var sb = new StringBuilder(a);
            sb.Append(i);
            a = sb.ToString();
        }
        return a;
        """,
        "a = $\"{a}{i}\";")]
    [InlineData(
        """
        if (a == null) return 0;
        var sb = new StringBuilder(a.Length + 2);
        sb.Append(a).Append(b);
        return sb.ToString();
        """,
        "return a + b;")]
    [InlineData(
        """
        var sb = new StringBuilder();
        sb.Append(new StringBuilder(a).Append(b).ToString()).Append('!');
        return sb.ToString();
        """,
        "a + b")]
    [InlineData(
        "var sb = new StringBuilder();\nsb.Append(a = b).Append(n);\na = sb.ToString();\nreturn a;",
        "a = $\"{a = b}{n}\";")]
    [InlineData(
        """
        var pathSb = new StringBuilder(a);
        pathSb.Append(b); // one

        // two
        if (f) pathSb.Append(c);
        return pathSb.ToString();
        """,
        "var path = a + b; // one\n\n// two\nif (f) path += c;")]
    [InlineData(
        "var sb = new StringBuilder(a); // one\nsb.Append(b);\n\n// two\nreturn sb.ToString();",
        "{\n// one\n// two\nreturn a + b;")]
    public Task Joins_statements(string body, string expected) => Fixes(Method(body), expected);

    [Theory]
    [InlineData("for (int i = 0; i < n; i++) sb.Append(a);")]
    [InlineData("again: sb.Append(a);\nif (n-- > 0) goto again;")]
    [InlineData("Action add = () => sb.Append(a);\nadd();")]
    [InlineData("var same = sb.Append(a);\nsame.Append(b);")]
    [InlineData("sb.Append(a).Append(sb.Length);")]
    [InlineData("sb.Append(a).Append(sb);")]
    [InlineData("sb.Append(a);\nsb.Length--;")]
    [InlineData("sb.Append(a).Replace('a', 'b');")]
    [InlineData("sb.Append(a.AsSpan(1));")]
    [InlineData("sb.Append(f ? 1 : \"one\");")]
    [InlineData("sb.Append(a);\nsb.ToString();")]
    [InlineData("b = sb.Append(a).ToString();")]
    [InlineData("try { sb.Append(a).Append(b.Trim()); } catch (Exception) { }")]
    [InlineData("sb.Append(a);\n#if EXTRA\nsb.Append(b);\n#endif")]
    [InlineData("#if !EXTRA\nsb.Append(b);\n#endif")]
    [InlineData(
        """
        sb.Append(a).Append(b).Append(a).Append(b).Append(a).Append(b);
        sb.Append(a).Append(b).Append(a).Append(b).Append(a);
        """)]
    [InlineData(
        """
        if (f) sb.Append(a);
        if (n > 0) sb.Append(b);
        if (n > 1) sb.Append(a);
        if (n > 2) sb.Append(b);
        if (n > 3) sb.Append(a);
        sb.Append(b);
        """)]
    public Task Ignores_a_builder_that_does_more(string middle) =>
        Ignores(Method($"var sb = new StringBuilder();\n{middle}\nreturn sb.ToString();"));

    [Fact]
    public Task Ignores_four_steps_in_a_builder_that_need_not_grow() => Ignores(Method("""
        var sb = new StringBuilder(a, 64);
        if (f) sb.Append(b);
        if (n > 0) sb.Append(n);
        sb.Append(c);
        return sb.ToString();
        """));

    [Fact]
    public Task Ignores_a_greatest_capacity() =>
        Ignores(Method("return new StringBuilder(1, 2).Append(a).Append(b).ToString();"));

    [Fact]
    public Task Asks_about_a_capacity_that_may_throw() =>
        Suggests(Method("return new StringBuilder(a.Length).Append(a).Append(b).ToString();"), "'a.Length'", "a + b;");

    [Fact]
    public Task Formats_objects_as_the_builder_did() => Fixes(
        """
        sealed class Counter : IFormattable
        {
            public int Calls;
            public override string ToString() => "plain" + Calls++;
            public string ToString(string format, IFormatProvider provider) => "formatted";
        }

        sealed class Greedy
        {
            public static string operator +(string left, Greedy right) => "taken";
        }

        public static string F(int n)
        {
            var counter = new Counter();
            return new StringBuilder().Append(counter).Append(n).Append(counter.Calls).Append(new Greedy()).ToString();
        }
        """,
        "string.Empty + counter + n + counter.Calls + (object)new Greedy()");

    [Fact]
    public Task Casts_an_object_that_may_be_null() => Fixes(
        new("""
            public static string F(string a) => new StringBuilder(a)
                .Append(System.Xml.Linq.XNamespace.Get(a) is { NamespaceName: "a" } name ? name : null).ToString();
            """)
        { Nullable = true },
        "+ (object?)(");

    [Fact]
    public Task Formats_a_number_before_the_culture_changes() => Fixes(
        """
        public static string F(double d)
        {
            var saved = System.Globalization.CultureInfo.CurrentCulture;
            var sb = new StringBuilder();
            sb.Append(d).Append(' ');
            System.Globalization.CultureInfo.CurrentCulture = System.Globalization.CultureInfo.InvariantCulture;
            sb.Append(d);
            string both = sb.ToString();
            System.Globalization.CultureInfo.CurrentCulture = saved;
            return both;
        }
        """,
        "text + d");

    [Fact]
    public Task Keeps_the_overload_that_takes_a_string() => Fixes(
        """
        static string Show(string text) => text;
        static string Show(ref System.Runtime.CompilerServices.DefaultInterpolatedStringHandler text) => "handler";
        public static string F(int n) => Show(new StringBuilder("n=").Append(n).ToString());
        """,
        "Show(\"n=\" + n)");

    [Fact]
    public Task Works_across_await_with_nullable_on() => Fixes(
        new("""
            public static async Task<string> F(string? a, int n)
            {
                var sb = new StringBuilder(a);
                if (n > 0)
                {
                    sb.Append(n).Append(await Task.FromResult(n));
                }

                return sb.ToString();
            }
            """)
        { Nullable = true },
        "text += n.ToString() + await Task.FromResult(n);");

    [Theory]
    [InlineData("netstandard2.0")]
    [InlineData("net10.0", "netstandard2.0")]
    public Task Concatenates_where_interpolation_would_box(params string[] frameworks) => Fixes(
        new(Method("""
            var sb = new StringBuilder();
            sb.Append(c).Append(n);
            sb.AppendLine($"{d}");
            return sb.ToString();
            """))
        { Frameworks = frameworks },
        "return c.ToString() + n + $\"{d}\" + Environment.NewLine;");

    [Fact]
    public Task Wraps_a_long_text() => Fixes(
        Method($"""
            return new StringBuilder("{new string('x', 60)}").Append(n)
                .Append("{new string('y', 60)}").Append(d).ToString();
            """),
        "x{n}\"\n+ $\"y");

    [Fact]
    public Task Breaks_a_long_text_where_its_lines_end() => Fixes(
        Method("""
            StringBuilder text = new();
            text.AppendLine($"Name of the first: {a}");
            _ = text.AppendLine();
            _ = text.Append("Name of the second: ").AppendLine(b);
            return text.ToString();
            """),
        """
        return $"Name of the first: {a}{Environment.NewLine}"
        + $"{Environment.NewLine}"
        + $"Name of the second: {b}{Environment.NewLine}";
        """);

    [Fact]
    public Task Names_the_break_even_of_several_conditional_appends() => Fixes(
        Method("""
            var sb = new StringBuilder(a);
            if (f) sb.Append(b);
            if (n > 0) sb.Append(c);
            return sb.ToString();
            """),
        "if (n > 0) text += c;");

    [Fact]
    public Task Asks_about_a_capacity_that_may_overflow() => Suggests(
        Method("return a == null ? a : new StringBuilder(a.Length * 0x40000000).Append(a).Append(b).ToString();"),
        "the capacity");

    [Fact]
    public Task Keeps_a_variable_of_a_part_in_its_scope() => Fixes(
        Method("""
            var sb = new StringBuilder(b).Append(int.TryParse(a, out int parsed));
            foreach (char letter in sb.ToString()) n += letter;
            return n + parsed;
            """),
        "foreach (char letter in text)");

    [Fact]
    public Task Ignores_an_extension_member_that_is_named_like_an_append() => Ignores("""
        extension(StringBuilder builder)
        {
            public StringBuilder AppendLine(int count) => builder.Append('\n', count & 3);
        }

        public static string F(string a, int n) => new StringBuilder(a).AppendLine(n).ToString();
        """);

    [Fact]
    public Task Casts_away_the_operator_of_a_base_interface() => Fixes(
        """
        interface IGreedy { static string operator +(string left, IGreedy right) => "taken"; }
        interface IItem : IGreedy { }
        sealed class Item : IItem { }
        public static string F(string a) => new StringBuilder(a).Append((IItem)new Item()).ToString();
        """,
        "a + (object)");

    [Fact]
    public Task Leaves_a_use_whose_text_a_callee_gets() => Leaves("""
        static string Show(
            object value, [System.Runtime.CompilerServices.CallerArgumentExpression("value")] string code = "")
            => code;
        public static string F(string a) { var sb = new StringBuilder(a); sb.Append(1); return Show(sb.ToString()); }
        """);
}
