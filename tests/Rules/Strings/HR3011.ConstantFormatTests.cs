namespace Headroom.Tests.Strings;

public sealed class ConstantFormatTests() : RuleTests("HR3011")
{
    private static readonly FixtureUsings Usings =
        new("System", "System.Collections.Generic", "System.Globalization", "System.Text");

    private static Fixture Method(string body) => Usings.Around($$"""
        public static object F(string s, int n, double x, string[] all)
        {
            {{(body.Contains("return") ? body : $"return {body};").Replace("\n", "\n    ")}}
        }
        """);

    [Theory]
    [InlineData("""string.Format("{0} has {1}", s, n)""", """$"{s} has {n}";""")]
    [InlineData(
        """string.Format("{{{0:X4}}} {1,-8}|{2,10:F2}\t{3}", n, s, x, n > 0 ? "a" : "b")""",
        """$"{{{n:X4}}} {s,-8}|{x,10:F2}\t{(n > 0 ? "a" : "b")}";""")]
    [InlineData("""String.Format(@"{1}\{0}\{1}", all[0], n)""", """$@"{n}\{all[0]}\{n}";""")]
    [InlineData("""string.Format("{0}{1}", all[0], all[1].Trim())""", """$"{all[0]}{all[1].Trim()}";""")]
    [InlineData("""string.Format("{0}", global::System.Math.Abs(n))""", "{(global::System.Math.Abs(n))}")]
    [InlineData("string.Format(\"{0} and \" +\n    \"{1}\", s, n).Length", "($\"{s} and \" +\n$\"{n}\").Length")]
    [InlineData(
        """string.Format(CultureInfo.InvariantCulture, "{0:0.0} {1}", x, Convert.ToString((object)s))""",
        """string.Create(CultureInfo.InvariantCulture, $"{x:0.0} {Convert.ToString((object)s)}");""")]
    [InlineData(
        "var b = new StringBuilder();\nb.AppendFormat(\"{0}={1}\", n, all[0]);\nreturn b.ToString();",
        """b.Append($"{n}={all[0]}");""")]
    public Task Interpolates(string code, string expected) => Fixes(Method(code), expected);

    [Fact]
    public Task Keeps_the_comments_between_arguments() => Fixes(
        Method("string.Format(\"{0} {1}\",\n    s, // the name\n    n)"), "// the name", "$\"{s} {n}\"");

    [Theory]
    [InlineData("""string.Format("{1} {0}", n++, n++)""", "would be evaluated after")]
    [InlineData("""string.Format("{1} {0}", all[0], s.Trim())""", "would be evaluated after")]
    [InlineData("""string.Format("{0:Q} {1}", n, all[0])""", "would be evaluated after")]
    [InlineData("""string.Format("{0} {1}", x, Convert.ToString((object)s))""", "would be evaluated after")]
    [InlineData("var b = new StringBuilder(); return string.Format(\"{0}{1}\", b, b.Append(s));", "evaluated after")]
    [InlineData("var b = new StringBuilder(); return b.AppendFormat(\"a{0}\", b.Length).ToString();", "first parts")]
    [InlineData("""string.Format(CultureInfo.CurrentUICulture, "{0}", x)""", "custom formatter")]
    public Task Offers_what_may_run_in_another_order(string code, string reason) =>
        Suggests(Method(code), reason, "$\"");

    [Theory]
    [InlineData("""string.Format("{0}", all)""")]
    [InlineData("""string.Format("{0} {1}", s)""")]
    [InlineData("""string.Format("{0}", s, n++)""")]
    [InlineData("""string.Format("{0} {0}", n++)""")]
    [InlineData("""string.Format("{0} {1} {0}", n, n++)""")]
    [InlineData("""string.Format("{0} }", s)""")]
    [InlineData("""string.Format("\x7B0} {0}", s)""")]
    [InlineData("""string.Format("{0:N2 }", x)""")]
    [InlineData("""string.Format("{0} {1}", s, null)""")]
    [InlineData("""string.Format(s, n)""")]
    [InlineData("""new StringBuilder().Append(string.Format("{0}", n)).ToString()""")]
    [InlineData("""n > 0 ? n : throw new ArgumentException(string.Format("{0}", n))""")]
    public Task Ignores_what_has_no_equal_or_does_not_pay(string code) => Ignores(Method(code));

    [Fact]
    public Task Ignores_a_struct_that_changes_between_two_holes() => Ignores("""
        private struct Ticket
        {
            private int _next;
            public override string ToString() => (_next++).ToString();
        }

        public static string F()
        {
            var ticket = new Ticket();
            return string.Format("{0} {0}", ticket);
        }
        """);

    [Fact]
    public Task Ignores_a_target_whose_interpolation_calls_Format() =>
        Ignores(Method("""string.Format("{0} {1}", s, n)""") with { Frameworks = ["net10.0", "netstandard2.0"] });
}
