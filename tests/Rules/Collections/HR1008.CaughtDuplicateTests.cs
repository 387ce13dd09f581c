namespace Headroom.Tests.Collections;

public sealed class CaughtDuplicateTests() : RuleTests("HR1008")
{
    [Fact]
    public Task Keeps_the_branches_that_do_something() => Fixes(
        """
        public static string F(int[] ids)
        {
            var seen = new Dictionary<int, int>();
            int added = 0, repeats = 0;
            for (int i = 0; i < ids.Length; i++)
            {
                try
                {
                    seen.Add(ids[i], i); // first
                }
                catch (ArgumentException)
                {
                    // second
                    repeats++;
                }

                try
                {
                    seen.Add(-ids[i], i);
                    added++;
                }
                catch (ArgumentException)
                {
                }

                try
                {
                    seen.Add(i, i);
                    added++;
                }
                catch
                {
                    break;
                }

                try { seen.Add(i + 7, 0); } catch (Exception) { /* third */ }
            }

            return string.Join(",", seen) + added + " " + repeats;
        }
        """,
        "if (!seen.TryAdd(ids[i], i))\n{\n// second",
        "if (seen.TryAdd(-ids[i], i))\n{\nadded++;\n}\n\n",
        "}\nelse\n{\nbreak;",
        "seen.TryAdd(i + 7, 0);");

    [Fact]
    public Task Returns_the_result() => Fixes(
        """
        sealed class Names
        {
            private readonly Dictionary<string, int> codes;
            public Names() => codes = new(StringComparer.OrdinalIgnoreCase);
            public bool Add(string name)
            {
                ArgumentNullException.ThrowIfNull(name);
                try
                {
                    codes.Add(name, 1);
                    return true;
                }
                catch (ArgumentException)
                {
                    return false;
                }
            }
        }

        public static int F(string[] all) => all.Count(new Names().Add);
        """,
        "return codes.TryAdd(name, 1);");

    [Theory]
    [InlineData("try { own.Add(text, 1); } catch (ArgumentException) { }", "null key")]
    [InlineData("try { own.Add(\"a\", int.Parse(text)); } catch (ArgumentException) { }", "int.Parse")]
    [InlineData("try { own.Add(\"a\", list[n]); } catch (ArgumentException) { }", "list[n]")]
    [InlineData("try { own.Add(\"a\", 1); list.RemoveAt(n); } catch (ArgumentException) { }", "RemoveAt")]
    [InlineData("try { own.Add(\"a\", 1 / n); } catch { }", "1 / n")]
    [InlineData("try { given.Add(\"a\", 1); } catch { }", "may be null")]
    [InlineData("try { given.Add(\"a\", 1); } catch (ArgumentException) { }", "comparer")]
    public Task Suggests_where_the_catch_takes_more(string code, string reason) =>
        Suggests(Method(code), reason, "TryAdd");

    [Theory]
    [InlineData("try { own.Add(\"a\", 1); } catch (ArgumentException e) { text = e.Message; }")]
    [InlineData("try { own.Add(\"a\", 1); } catch (ArgumentException) { n++; throw; }")]
    [InlineData("try { own.Add(\"a\", 1); } catch (ArgumentException) when (n > 0) { }")]
    [InlineData("try { own.Add(\"a\", 1); } catch (ArgumentNullException) { }")]
    [InlineData("try { own.Add(\"a\", 1); } catch (ArgumentException) { } finally { n++; }")]
    [InlineData("if (n > 0) try { own.Add(\"a\", 1); } catch (ArgumentException) { n++; } else n--;")]
    public Task Ignores_other_handlers(string code) => Ignores(Method(code));

    [Fact]
    public Task Ignores_a_target_without_the_method() => Ignores(
        Method("try { own.Add(\"a\", 1); } catch (ArgumentException) { }") with { Frameworks = ["netstandard2.0"] });

    private static Fixture Method(string code) =>
        $$"""
        static void F(Dictionary<string, int> given, List<int> list, string text, int n)
        {
            var own = new Dictionary<string, int>();
            {{code}}
        }
        """;
}
