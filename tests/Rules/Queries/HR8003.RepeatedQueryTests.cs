using Microsoft.CodeAnalysis.CSharp;

namespace Headroom.Tests.Queries;

public sealed class RepeatedQueryTests() : RuleTests("HR8003")
{
    private const string Guarded = """
        if (!words.Any(w => w.Length == n))
            return null;
        return words.First(x => x.Length == n);
        """;

    [Theory]
    [InlineData(
        "if (words.Any(w => w.Length == n))\n{\n    // the first\n    var hit = words.First(w => w.Length == n);\n"
        + "    return hit;\n}",
        "if (words.FirstOrDefault(w => w.Length == n) is { } hit)\n{\n// the first\nreturn hit;")]
    [InlineData(Guarded, "is not { } word)")]
    [InlineData(
        "return words.Where(w => w != null).Any() ? words.First(w => w != null) : \"\";", "is { } word ? word")]
    [InlineData(
        "while (n++ < 9 && words.Any(w => w is \"a\")) words.Remove(words.First(w => w is \"a\"));",
        "words.Remove(word)")]
    public Task Searches_once(string code, string expected) => Fixes(Around(code), expected);

    [Fact]
    public Task Names_the_type_before_CSharp_8() => Fixes(
        new Fixture(Around(Guarded)) { Language = LanguageVersion.CSharp7_3 },
        "if (!(words.FirstOrDefault(w => w.Length == n) is string word))");

    [Theory]
    [InlineData(
        "var some = a.Where(v => 8 / v > 1);\nfor (int i = 0; i < some.Count(); i++) n += some.ElementAt(i);",
        "var some = a.Where(v => 8 / v > 1).ToList();\nfor (int i = 0; i < some.Count; i++) n += some[i];")]
    [InlineData(
        "IEnumerable<int> some = from v in a select v + 1;\nforeach (int v in a) n += some.ElementAt(v);",
        "(from v in a select v + 1).ToList();")]
    [InlineData(
        "var sorted = a\n    .OrderBy(v => v);\nforeach (int v in sorted) n += v;\nforeach (int v in sorted) n *= v;",
        ".OrderBy(v => v)\n.ToList();")]
    [InlineData("for (int i = 0; i < a.Count(v => 8 / v > 1) - 1; i++) n += i;", "int count = a.Count(")]
    [InlineData(
        "for (int i = 0; i < a.Where(v => v > 0).Count(); i++) n += a.Where(x => x > 0).ElementAt(i);",
        "n += items[i];")]
    [InlineData("for (int i = 0; i < set.Count(); i++) n += set.ElementAt(set.Count() - 1);", "items[items.Count - 1]")]
    public Task Evaluates_once(string code, string expected) => Fixes(Around(code), expected);

    [Fact]
    public Task Sees_hidden_code_in_a_loop_over_the_query() => Leaves(Around(
        """
        var sorted = a.OrderBy(v => v);
        foreach (int v in sorted)
        {
        #if OTHER
            a[0] = v;
        #endif
            n += v;
        }

        foreach (int v in sorted) n *= v;
        """));

    [Theory]
    [InlineData("if (words.Any(w => w is \"a\")) { words.Clear(); return words.First(w => w is \"a\"); }", "change")]
    [InlineData("var some = a.Select(v => 8 / v);\nforeach (var w in words) n += some.Count();", "sooner")]
    [InlineData(
        "var some = a.Select(v => new StringBuilder());\nwhile (n++ < 3) some.ElementAt(0).Append(n);", "shared")]
    [InlineData(
        "var some = a.Select(v => BitConverter.GetBytes(v));\nwhile (n++ < 3) n += some.ElementAt(0)[0]++;", "shared")]
    [InlineData("var some = a.Select(v => (object)v);\nwhile (n++ < 3) n += some.Count();", "shared")]
    [InlineData("var some = a.Cast<object>();\nwhile (n++ < 3) n += some.Count();", "shared")]
    [InlineData("var some = a.Where(v => v > 0);\nwhile (n++ < 3) Console.Write(some.Count());", "may change")]
    [InlineData("for (int i = 0; i < set.Count; i++) n += set.ElementAt(i);", "before the loop")]
    [InlineData("IEnumerable<int> e = set;\nfor (int i = 0; i < e.Count(); i++) n += e.ElementAt(i);", "each time")]
    public Task Leaves_for_review(string code, string reason) => Suggests(Around(code), reason, "return");

    [Theory]
    [InlineData("if (words.Any(w => string.IsNullOrEmpty(w))) return words.First(w => string.IsNullOrEmpty(w));")]
    [InlineData("if (a.Any(v => v > 0)) return a.First(v => v > 0);")]
    [InlineData("if (words.Any(w => w.Length > 0)) return words.First(w => w.Length > 1);")]
    [InlineData("if (words.Any(w => w.Length > 0) || n > 0) return words.First(w => w.Length > 0);")]
    [InlineData("if (words.Any(w => w.Length > n++)) return words.First(w => w.Length > n++);")]
    [InlineData("if (words.Any(w => w.Length * n > 0)) checked { return words.First(w => w.Length * n > 0); }")]
    [InlineData("var some = set.Where(v => v > 0);\nfor (int i = 0; i < some.Count() && i < 9; i++) set.Add(i);")]
    [InlineData("var some = a.Where(v => v > n);\nfor (int i = 0; i < some.Count(); i++) n++;")]
    [InlineData("var some = a.Where(v => v > 0);\nwhile (n++ < 3) n += some.Sum();")]
    [InlineData("var some = a.Where(v => v > 0);\nif (some.Any()) return some.Count();")]
    [InlineData("var some = a.Where(v => v > 0);\nwhile (some.Count() > 99) return some;")]
    [InlineData("for (int i = 0; i < a.Count(v => v > i); i++) n++;")]
    [InlineData("for (int i = 0; i < a.Count(v => v > 0); i++) a = [];")]
    [InlineData("for (int i = 0; i < a.Count(); i++) n += a.ElementAt(i);")]
    [InlineData("while (words.Count(w => w == null) > 99) Console.WriteLine();")]
    [InlineData("var some = a.Where(v => v > 0);\nwhile (n++ < 3) n += some.Last(v => 8 / (v - 1) > 0);")]
    [InlineData("while (words.Count(w => w == null) > 0) words.RemoveAll(w => w == null);")]
    public Task Ignores_a_query_that_may_differ_or_is_cheap(string code) => Ignores(Around(code));

    private static string Around(string code) => $$"""
        public static object F(int[] a, List<string> words, HashSet<int> set, int n)
        {
            {{code.Replace("\n", "\n    ")}}
            {{(code.StartsWith("return") || code == Guarded ? "// nothing follows" : "return n;")}}
        }
        """;
}
