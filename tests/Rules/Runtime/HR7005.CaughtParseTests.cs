namespace Headroom.Tests.Runtime;

public sealed class CaughtParseTests() : RuleTests("HR7005")
{
    private static readonly FixtureUsings Usings = new("System", "System.Collections.Generic", "System.Globalization");

    private static Fixture Method(string body, string type = "object") => Usings.Around($$"""
        public static {{type}} F(string s, int n, List<int> seen)
        {
            if (n % 2 == 0) s = n.ToString();
            {{body.Replace("\n", "\n    ")}}
        }
        """);

    [Fact]
    public Task Returns_the_value_or_the_fallback() => Fixes(
        Method("try { return int.Parse(s); }\ncatch { return seen.Count; }", "int"),
        "return int.TryParse(s, out ",
        " ? value : seen.Count;");

    [Fact]
    public Task Returns_whether_the_text_is_valid() => Fixes(
        Method("try { long.Parse(s, NumberStyles.HexNumber); return true; }\ncatch { return false; }", "bool"),
        "return long.TryParse(s, NumberStyles.HexNumber, null, out _);");

    [Fact]
    public Task Parses_into_a_local_that_had_no_value() => Fixes(
        Method("""
            double scale;
            try
            {
                scale = double.Parse(s, NumberStyles.Float, CultureInfo.InvariantCulture);
            }
            catch (Exception)
            {
                // Carry on
                seen.Add(n);
                scale = 1;
            }
            return scale;
            """),
        "if (!double.TryParse(s, NumberStyles.Float, CultureInfo.InvariantCulture, out scale))\n{\n// Carry on");

    [Fact]
    public Task Keeps_the_old_value_of_a_local_on_failure() => Fixes(
        Method("int port = 80;\ntry\n{\n    port = int.Parse(s);\n}\ncatch\n{\n}\nreturn port;"),
        "port = value;\n}\nreturn port;");

    [Theory]
    [InlineData("try { return byte.Parse(s); } catch { return 0.5; }", "{ return value; } else { return 0.5; }")]
    [InlineData("try { int k = int.Parse(s); n += k; } catch { n = 0; } return n;", " k)) { n += k; } else")]
    [InlineData(
        "try { return (DayOfWeek)Enum.Parse(typeof(DayOfWeek), s, true); } catch { return null; }",
        "<DayOfWeek>(s, true, out")]
    [InlineData("try { return Enum.Parse<DayOfWeek>(s); } catch { return null; }", "Enum.TryParse<DayOfWeek>(s, out")]
    [InlineData("if (s is null) return 1; try { return Convert.ToInt16(s); } catch { return 2; }", "short.TryParse(s,")]
    [InlineData("try { return DateTime.ParseExact(s, \"yy\", null); } catch { return n; }", "DateTimeStyles.None, out")]
    [InlineData("int _ = n; try { int.Parse(s); } catch { return -1; } return _;", "out ")]
    [InlineData(
        "try { return int.Parse(s ?? \"\"); } catch (FormatException) { return 1; }"
            + " catch (OverflowException) { return 1; }",
        "else { return 1; }")]
    [InlineData(
        "try { return int.Parse(s); } catch (Exception e)"
            + " when (e is FormatException or ArithmeticException || e is ArgumentException) { return 1; }",
        "else { return 1; }")]
    public Task Branches_on_the_result(string code, string expected) => Fixes(Method(code), expected);

    [Theory]
    [InlineData("try { return int.Parse(s); } catch (FormatException) { return 0; }", "OverflowException gets past")]
    [InlineData("try { return bool.Parse(s); } catch (FormatException) { return 0; }", "ArgumentNullException gets")]
    [InlineData("try { return int.Parse(s.Trim()); } catch { return 0; }", "also covers 's.Trim()'")]
    [InlineData("try { seen.Add(int.Parse(s)); } catch { } return n;", "also covers")]
    [InlineData("try { return 10 / int.Parse(s); } catch { return 0; }", "also covers")]
    [InlineData("try { return double.Parse(s, NumberStyles.HexNumber); } catch { return 0; }", "may throw for")]
    [InlineData("try { return Convert.ToInt32(s); } catch { return -1; }", "takes as zero")]
    public Task Offers_what_changes_a_failure(string code, string reason) => Suggests(Method(code), reason, "TryParse");

    [Theory]
    [InlineData("try { return int.Parse(s); } catch (Exception e) { return e.GetType(); }")]
    [InlineData("try { return int.Parse(s); } catch { if (n > 0) throw; return 0; }")]
    [InlineData("try { return int.Parse(s); } catch when (n > 0) { return 0; }")]
    [InlineData("try { return int.Parse(s); } catch { return 0; } finally { seen?.Clear(); }")]
    [InlineData("try { return int.Parse(s); } catch (OverflowException) { return 1; } catch { return 0; }")]
    [InlineData("try { return int.Parse(s); } catch (InvalidCastException) { return 0; }")]
    [InlineData("try { n++; return int.Parse(s); } catch { return n; }")]
    [InlineData("try { return n++ + int.Parse(s); } catch { return n; }")]
    [InlineData("try { return n > 0 ? int.Parse(s) : 1; } catch { return 0; }")]
    [InlineData("try { return Convert.ToInt32(s, 16); } catch { return 0; }")]
    [InlineData("if (n > 0) try { n = int.Parse(s); } catch { } else n = 7; return n;")]
    public Task Ignores_a_try_that_does_more(string code) => Ignores(Method(code));
}
