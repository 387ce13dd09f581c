namespace Headroom.Tests.Strings;

public sealed class ShortBuilderTests() : RuleTests("HR3001")
{
    private static string Method(string body) => $"public static object F(string a, string b, int n, char c, double d, bool f)\n{{\n    {body.Replace("\n", "\n    ")}\n}}";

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
    [InlineData("Append(a?.ToCharArray()).Append(System.Globalization.CultureInfo.InvariantCulture, $\"{d}\")", "new string(a?.ToCharArray())\n+ string.Create(")]
    [InlineData("Append(n++).Append(n).Append(n++)", "$\"{n++}{n}{n++}\"")]
    public Task Joins_a_chain(string calls, string expected) => Fixes(Method($"return new StringBuilder().{calls}.ToString();"), $"return {expected}");

    [Theory]
    [InlineData("StringBuilder sb = new(a, 32);\n\nsb.Append('/'); // slash\nsb.Append(b);\n\nreturn sb.ToString().Length;", "{\n// slash\nreturn (a + \"/\" + b).Length;")]
    [InlineData("var sb = new StringBuilder();\nsb.Append(a);\nstring t = b.Trim();\nsb.Append(t);\nreturn sb.ToString();", "{\nstring t = b.Trim();\nreturn a + t;")]
    [InlineData("var sb = new StringBuilder();\nsb.Append(a).Append('-');\na = b;\nsb.Append(a);\nreturn sb.ToString();", "var text = a + \"-\";\na = b;\nreturn text + a;")]
    [InlineData("var url = new StringBuilder(a);\nif (f) url.Append('?').Append(b.Trim());\nreturn url.ToString();", "var url = $\"{a}\";\nif (f) url += \"?\" + b.Trim();\nreturn url;")]
    [InlineData("var keyBuilder = new StringBuilder();\nif (f) keyBuilder.Append(c).Append(n);\nelse keyBuilder.Append(d);\nreturn keyBuilder.Append('.').ToString();", "var key = string.Empty;\nif (f) key += c.ToString() + n;\nelse key += d;\nreturn key + \".\";")]
    [InlineData("var sb = new StringBuilder(\"<\");\nif (f) return sb.Append(a).ToString();\nsb.Append(b);\nreturn sb.ToString();", "if (f) return text + a;\ntext += b;\nreturn text;")]
    [InlineData("var sb = new StringBuilder();\nsb.Append(a);\nif (sb.Length > 0) sb.Append(' ');\nsb.Append(b);\nreturn sb.ToString();", "if (text.Length > 0) text += \" \";")]
    [InlineData("var sb = new StringBuilder();\nsb.Append(a.Trim()).Append(b);\nreturn f ? sb.ToString() : null;", "var text = a.Trim() + b;\nreturn f ? text : null;")]
    [InlineData("var sb = new StringBuilder();\nsb.Append(n++).Append(c);\nreturn (n, sb.ToString());", "return (n, text);")]
    [InlineData("var sb = new StringBuilder();\nsb.Append(a.Trim()).Append(b);\nSystem.Diagnostics.Debug.WriteLine(sb.ToString());\nreturn 0;", "WriteLine(text);")]
    [InlineData("var sb = new StringBuilder();\nsb.Append(n + int.MaxValue).Append(b);\nreturn checked(sb.ToString());", "checked(text)")]
    [InlineData("var sb = new StringBuilder(\"#\");\nswitch (n)\n{\n    case 1: sb.Append(a); sb.Append(c); break;\n    default: sb.Append(b); break;\n}\nreturn sb.ToString();", "case 1: text += a + c; break;")]
    [InlineData("for (int i = 0; i < 2; i++)\n{\n    var sb = new StringBuilder(a);\n    sb.Append(i);\n    a = sb.ToString();\n}\nreturn a;", "a = $\"{a}{i}\";")]
    [InlineData("if (a == null) return 0;\nvar sb = new StringBuilder(a.Length + 2);\nsb.Append(a).Append(b);\nreturn sb.ToString();", "return a + b;")]
    [InlineData("var sb = new StringBuilder();\nsb.Append(new StringBuilder(a).Append(b).ToString()).Append('!');\nreturn sb.ToString();", "a + b")]
    [InlineData("var sb = new StringBuilder();\nsb.Append(a = b).Append(n);\na = sb.ToString();\nreturn a;", "a = $\"{a = b}{n}\";")]
    [InlineData("var pathSb = new StringBuilder(a);\npathSb.Append(b); // one\n\n// two\nif (f) pathSb.Append(c);\nreturn pathSb.ToString();", "var path = a + b; // one\n\n// two\nif (f) path += c;")]
    [InlineData("var sb = new StringBuilder(a); // one\nsb.Append(b);\n\n// two\nreturn sb.ToString();", "{\n// one\n// two\nreturn a + b;")]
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
    [InlineData("sb.Append(a).Append(b).Append(a).Append(b).Append(a).Append(b);\nsb.Append(a).Append(b).Append(a).Append(b).Append(a);")]
    [InlineData("if (f) sb.Append(a);\nif (n > 0) sb.Append(b);\nif (n > 1) sb.Append(a);\nif (n > 2) sb.Append(b);\nif (n > 3) sb.Append(a);\nsb.Append(b);")]
    public Task Ignores_a_builder_that_does_more(string middle) => Ignores(Method($"var sb = new StringBuilder();\n{middle}\nreturn sb.ToString();"));

    [Fact]
    public Task Ignores_four_steps_in_a_builder_that_need_not_grow() =>
        Ignores(Method("var sb = new StringBuilder(a, 64);\nif (f) sb.Append(b);\nif (n > 0) sb.Append(n);\nsb.Append(c);\nreturn sb.ToString();"));

    [Fact]
    public Task Ignores_a_greatest_capacity() => Ignores(Method("return new StringBuilder(1, 2).Append(a).Append(b).ToString();"));

    [Fact]
    public Task Asks_about_a_capacity_that_may_throw() =>
        Suggests(Method("return new StringBuilder(a.Length).Append(a).Append(b).ToString();"), "'a.Length'", "return a + b;");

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
        new("public static string F(string a) => new StringBuilder(a).Append(System.Xml.Linq.XNamespace.Get(a) is { NamespaceName: \"a\" } name ? name : null).ToString();") { Nullable = true },
        "a + (object?)(");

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
        new(Method("var sb = new StringBuilder();\nsb.Append(c).Append(n);\nsb.AppendLine($\"{d}\");\nreturn sb.ToString();")) { Frameworks = frameworks },
        "return c.ToString() + n + $\"{d}\" + Environment.NewLine;");

    [Fact]
    public Task Wraps_a_long_text() => Fixes(
        Method($"return new StringBuilder(\"{new string('x', 60)}\").Append(n).Append(\"{new string('y', 60)}\").Append(d).ToString();"),
        "x{n}\"\n+ $\"y");
}
