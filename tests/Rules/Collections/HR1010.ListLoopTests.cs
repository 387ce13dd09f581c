namespace Headroom.Tests.Collections;

public sealed class ListLoopTests() : RuleTests("HR1010")
{
    [Fact]
    public Task Walks_a_span_and_still_throws_for_null() => Fixes(
        """
        public static int F(List<int> amounts)
        {
            int total = 0;
            foreach (int amount in amounts) // stays
            {
                total = checked(total + amount);
            }

            if (amounts.Count > 2)
                foreach (int amount in amounts)
                    total = Math.Max(total, amount);
            return total;
        }
        """,
        "in CollectionsMarshal.AsSpan(amounts)[..amounts.Count]) // stays",
        "in CollectionsMarshal.AsSpan(amounts))");

    [Fact]
    public Task Replaces_only_the_reads_that_are_in_range() => Fixes(
        """
        public static int F(List<int> sides)
        {
            int area = 0;
            for (int i = 0; i < sides.Count; i++)
            {
                area += sides[i] > 1 ? sides[i] * sides[i + 1] : 0;
            }

            return area;
        }
        """,
        "var sidesSpan = CollectionsMarshal.AsSpan(sides)[..sides.Count];\nfor (int i = 0; i < sidesSpan.Length; i++)",
        "sidesSpan[i] * sides[i + 1]");

    [Fact]
    public Task Reads_a_field() => Fixes(
        """
        sealed record Line(int Cents);
        sealed class Basket
        {
            private readonly List<Line> _lines = new() { new(2), new(3) };
            public int Total(int least)
            {
                int total = 0;
                for (int i = 0; i < _lines.Count; i++)
                    if (_lines[i].Cents >= least) total += _lines[i].Cents;
                return total;
            }
        }

        public static int F(int least) => new Basket().Total(least);
        """,
        "var lines = CollectionsMarshal.AsSpan(_lines);");

    [Theory]
    [InlineData("foreach (int item in list) call();")]
    [InlineData("foreach (int item in list) other.Add(item);")]
    [InlineData("foreach (int item in list) other[0] = item;")]
    [InlineData("foreach (int item in list) n += Environment.TickCount;")]
    [InlineData("foreach (int item in list) foreach (char c in text) n += c;")]
    [InlineData("foreach (int item in list) text += item;")]
    [InlineData("foreach (int item in n > 0 ? list : other) n += item;")]
    [InlineData("for (int i = n; i < list.Count; i++) n += list[i];")]
    [InlineData("for (int i = 0; i < list.Count; i++) n += list[++i] + list[i];")]
    [InlineData("for (int i = 0; i < list.Count; i++) { n += list[i]; list = other; }")]
    [InlineData("for (int i = 0; i < list.Count; i++) list[i] = list[i] + 1;")]
    [InlineData("for (int i = 0, k = 1 / n; i < list.Count; i++) n += list[i];")]
    [InlineData("foreach (int item in list)\n{\n#if OTHER\nlist.Clear();\n#endif\n}")]
    public Task Ignores_a_loop_that_does_more(string code) =>
        Ignores($"static void F(List<int> list, List<int> other, Action call, string text, int n) {{ {code} }}");

    [Theory]
    [InlineData("static IEnumerable<int> F(List<int> list) { foreach (int n in list) yield return n; }")]
    [InlineData("static async Task F(List<Task> list) { foreach (var task in list) await task; }")]
    public Task Ignores_a_loop_that_is_suspended(string method) => Ignores(method);

    [Fact]
    public Task Ignores_a_target_without_the_method() => Ignores(
        new("static int F(List<int> list) { int t = 0; foreach (int n in list) t += n; return t; }")
        {
            Frameworks = ["netstandard2.0"],
        });
}
