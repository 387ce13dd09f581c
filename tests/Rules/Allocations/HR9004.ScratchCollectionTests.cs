namespace Headroom.Tests.Allocations;

public sealed class ScratchCollectionTests() : RuleTests("HR9004")
{
    private static string Loop(string body, string after = "") => $$"""
        static int Total(IEnumerable<int> items) => items.Sum();
        static IEnumerable<int> Later(List<int> items) { yield return items.Count; }
        public static object F(int[] values, string s)
        {
            long sum = 0;
            IEnumerable<int> all = new int[0];
            foreach (int value in values)
            {
                {{body.Replace("\n", "\n        ")}}
            }
            {{after}}
            return (sum, string.Join(",", all));
        }
        """;

    [Theory]
    [InlineData(
        """
        var digits = new List<int>(); // lowest first
        for (int rest = value; rest > 0; rest /= 10) digits.Add(rest % 10);
        if (digits.Count == 0) continue;
        digits.Sort();
        sum += digits[0] + Total(digits) + values.Count(x => digits.Contains(x));
        """,
        "var digits = new List<int>();\nforeach (int value in values)",
        "digits.Clear(); // lowest first")]
    [InlineData(
        """
        foreach (char c in s)
        {
            StringBuilder text = new(32);
            sum += text.Append(c).Append(value).ToString().Length;
        }
        """,
        "StringBuilder text = new(32);\nforeach (int value in values)")]
    [InlineData(
        """
        Dictionary<char, int> places = [];
        foreach (char c in s) if (!places.Remove(c)) places[c] = value;
        foreach (var pair in places) sum = sum * 31 + pair.Key;
        """,
        "places.Clear();")]
    [InlineData(
        "var counts = new int[8];\nforeach (char c in s) sum += counts[(c + value) & 7]++;",
        "Array.Clear(counts, 0, counts.Length);")]
    [InlineData(
        "var seen = new HashSet<int> { value, 1 / value };\nforeach (char c in s) seen.Add(c);\nsum += seen.Count;",
        "var seen = new HashSet<int>();",
        "seen.Clear();\nseen.Add(value);\nseen.Add(1 / value);")]
    [InlineData(
        "var rest = new List<char>(s);\nrest.Remove((char)value);\nsum += rest.Count;",
        "rest.Clear();\nrest.AddRange(s);")]
    [InlineData(
        "var text = new StringBuilder(s);\nsum += text.Append(value).Length;",
        "var text = new StringBuilder();",
        "text.Clear();\ntext.Append(s);")]
    public Task Makes_it_once(string body, params string[] expected) =>
        Fixes(Loop(body), expected);

    [Fact]
    public Task Renames_a_local_that_would_clash() => Fixes(
        Loop(
            "var seen = new Stack<int>();\nseen.Push(value);\nsum += seen.Count;",
            "foreach (char seen in s) sum += seen;"),
        "var scratchSeen = new Stack<int>();",
        "scratchSeen.Push(value);");

    [Theory]
    [InlineData("var l = new List<int>(); l.Add(value); all = all.Concat(l);")]
    [InlineData("var l = new List<int>(); l.Add(value); all = all.Append(1).Where(x => l.Contains(x));")]
    [InlineData("var l = new List<int>(); l.Add(value); if (value > 0) all = Later(l);")]
    [InlineData("var d = new Dictionary<int, int>(); d[value] = 1; if (value > 0) all = d.Keys;")]
    [InlineData("var l = new List<int>(); for (int i = 0; i < value % 9; i++) l.Add(i); sum += l.Capacity;")]
    [InlineData("var l = new List<int>(value % 9); l.Add(value); sum += l.Count;")]
    [InlineData("var l = new List<int> { Capacity = value % 9 }; sum += l.Count;")]
    [InlineData("var l = new List<int>(); if (value > 0) l = new List<int> { 1 }; sum += l.Count;")]
    [InlineData("const int Size = 4; var l = new List<int>(Size); l.Add(value); sum += l.Count;")]
    [InlineData("var l = new List<int>(); l.Add(value); return l.Count;")]
    [InlineData("sum += values.Sum(x => { var l = new List<int>(); l.Add(x & 1); return l[0]; });")]
    [InlineData("var l = new List<int>(); l.Add(value);\n#if OTHER\nall = l;\n#endif")]
    public Task Leaves_what_an_iteration_needs_for_itself(string body) => Ignores(Loop(body));
}
