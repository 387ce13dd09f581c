using CsCheck;

namespace Headroom.Tests.Loops;

/// <summary>
/// Generates nests over the parameters <c>a</c> and <c>b</c>, a new array <c>t</c> and a field <c>g</c>, with <c>i</c>
/// for rows and <c>j</c> for columns. Many must not be rewritten: they move the row, replace the array, depend on their
/// order or throw half-way.
/// </summary>
internal static class GridNests
{
    public const string Shared = """
        private static int[,] g;

        private static int Tick(ref int calls) => ++calls;

        private static int Replace(int[,] other)
        {
            g = other;
            return 1;
        }
        """;

    /// <summary>Nests whose inner loop walks a row.</summary>
    public static Gen<string> ByRows { get; } = Gen.Frequency(
        (3, Gen.Select(Header("i", 0, Wild), Header("j", 1, Wild), Statement(Wild).Array[1, 3], Gen.Int[0, 3], Method)),
        (1, Gen.Select(Header("i", 0, Wild), FromColumnZero, NearAFallback.Array[1, 2], Gen.Int[0, 3], Method)));

    /// <summary>The same inner loops, with a loop between that leaves their rows alone.</summary>
    public static Gen<string> Repeated { get; } = Gen.Select(
        Gen.Select(Header("i", 0, Tame), Header("k", 1, Wild), (outer, middle) => $"{outer}\n{middle}"),
        Gen.OneOf(Header("j", 1, Wild), FromColumnZero),
        Gen.OneOf(Statement(Tame), NearAFallback).Array[1, 2],
        Gen.Int[0, 3],
        (outer, inner, body, variant) => Method(outer.Replace("\n", "\n    "), inner, body, variant));

    /// <summary>
    /// Nests whose inner loop walks a column. Most are tame, since one hazard is enough to stop a swap.
    /// </summary>
    public static Gen<string> ByColumns { get; } = Gen.Frequency(
        (3, ByColumnsOf(Tame)),
        (1, ByColumnsOf(Wild)),
        (1, Gen.Select(Interior("j", 1), Interior("i", 0), Neighbours.Array[1, 2], Gen.Int[0, 3], Method)));

    private static Gen<string> FromColumnZero => Gen.Const("for (int j = 0; j < m; j++)");

    /// <summary>Statements on the edge of needing a fallback.</summary>
    private static Gen<string> NearAFallback => Gen.OneOfConst(
        "a[i, j] = Tick(ref calls);",
        "b[i, j] = a[i, j] + Tick(ref calls);",
        "a[i, j] = a[i, j] + 9 / (m - j - 1);",
        "sum += a[i, j] - a[i, j - 1];",
        "sum += a[i, j] + a[i, r - j];",
        "sum += v[j] * a[i, j];",
        "b[i, j] = a[i, j];",
        "r = a[r, j] & 1;");

    /// <summary>
    /// With <see cref="Interior"/> nothing throws, so that only the dependence test stands in the way of a swap.
    /// </summary>
    private static Gen<string> Neighbours => Gen.OneOfConst("", "", " - 1", " + 1").Array[3]
        .Select(step => $"a[i{step[0]}, j] += 2 * a[i{step[1]}, j{step[2]}] + 1;");

    private static Mood Wild => new(Grids: ["a", "a", "a", "b", "b", "t", "t", "g"], Plain: 6);

    private static Mood Tame => new(Grids: ["a", "a", "a", "a", "a", "a", "t", "b"], Plain: 30);

    private static Gen<string> Interior(string index, int dimension) => Gen.OneOfConst(
        $"for (int {index} = 1; {index} < a.GetLength({dimension}) - 1; {index}++)",
        $"for (int {index} = a.GetLength({dimension}) - 2; {index} > 0; {index}--)");

    private static Gen<string> ByColumnsOf(Mood mood) =>
        Gen.Select(Header("j", 1, mood), Header("i", 0, mood), Statement(mood).Array[1, 2], Gen.Int[0, 3], Method);

    private static string Method(string outer, string inner, string[] body, int variant)
    {
        string nest = $"{outer}\n{{\n    {inner}\n    {{\n        {string.Join("\n        ", body)}\n    }}\n}}";

        // A handler sees the locals as the exception left them.
        string guarded = variant == 0
            ? $"try\n{{\n{nest}\n}}\ncatch (IndexOutOfRangeException)\n{{\n    sum = ~sum;\n}}"
            : nest;
        return $$"""
            public static object F(int[,] a, int[,] b, int[] v, int n, int m, ref int calls)
            {
            g = a;
            var t = new int[{{(variant < 2 ? "n, m" : "a.GetLength(0), a.GetLength(1)")}}];
            int sum = 0, best = 0, r = n & 1;
            double real = 0;
            {{guarded}}
            return (sum, best, r, real, t);
            }
            """;
    }

    private static Gen<string> Header(string index, int dimension, Mood mood)
    {
        string count = dimension == 0 ? "n" : "m", own = $"a.GetLength({dimension})";
        string other = index == "j" ? "n" : "m";
        var start = mood.Mostly(Gen.OneOfConst("0", "0", "1"), "2", "-1", "r", $"{count} - 3", other);
        var bound = mood.Mostly(
            Gen.OneOfConst(own, own, $"{own} - 1"),
            count,
            count,
            $"{count} + 1",
            $"b.GetLength({dimension})",
            $"t.GetLength({dimension})",
            $"a.GetUpperBound({dimension})",
            "6");
        return Gen.Select(start, bound, Gen.Int[0, 11], (from, to, shape) => shape switch
        {
            0 => $"for (int {index} = {from}; {index} <= {to} - 1; {index}++)",
            1 => $"for (int {index} = {to} - 1; {index} >= {from}; {index}--)",
            2 => $"for (int {index} = {to}; {index} > {from}; --{index})",
            3 => $"for (var {index} = {from}; {to} > {index}; {index} += 2)",
            4 => $"for (int {index} = 0; {index} != {own}; {index}++)",
            _ => $"for (int {index} = {from}; {index} < {to}; {index}++)",
        });
    }

    private static Gen<string> Cell(Mood mood) => Gen.Select(
        Gen.OneOfConst(mood.Grids),
        mood.Mostly(Gen.OneOfConst("i", "i", "i", "i", "i", "i - 1", "i + 1"), "0", "r", "j", "v[i]"),
        mood.Mostly(
            Gen.OneOfConst("j", "j", "j", "j", "j", "j - 1", "j + 1"), "0", "i", "m - j", "2 * j", "j / 2", "r"),
        (grid, row, column) => $"{grid}[{row}, {column}]");

    private static Gen<string> Value(Mood mood)
    {
        var usual = Gen.Frequency((3, Cell(mood)), (2, Gen.OneOfConst("i", "j", "7")));
        var operand = mood.Mostly(usual, "v[j]", "v[i]", "Tick(ref calls)", "Replace(b)", "sum", "r++", "(9 / n)");
        var signs = mood.Mostly(Gen.OneOfConst("+", "-", "*", "^"), "/");
        return Gen.Frequency(
            (3, operand),
            (3, Gen.Select(operand, signs, operand, (left, sign, right) => $"{left} {sign} {right}")),
            (1, Gen.Select(operand, operand, (left, right) => $"(j > 1 ? {left} : {right})")));
    }

    private static Gen<string> Statement(Mood mood)
    {
        var (cell, value) = (Cell(mood), Value(mood));
        var reductions = Gen.OneOfConst(
            "sum += #;", "sum += #;", "sum ^= #;", "best = Math.Max(best, #);", "if (# > best) best = #;");
        var plain = Gen.OneOf(
            Gen.Select(cell, Gen.OneOfConst("=", "=", "+=", "^="), value, Store),
            Gen.Select(cell, Gen.OneOfConst("=", "+="), value, Store),
            Gen.Select(reductions, value, (form, source) => form.Replace("#", $"({source})")));
        var hazards = Gen.OneOfConst(
            "sum = sum * 3 + #;",
            "real += # * 0.1 + real * 0;",
            "real += # * 1e15;",
            "v[j] += #;",
            "v[i] = #;",
            "best = #;",
            "checked { sum += #; }",
            "if (# == 1) break;",
            "if (# == 1) continue;",
            "if (# == 2) return -1;",
            "if (# == 2) return i;",
            "r = # & 1;",
            "if (# == 2) a = b;",
            "(a[i, j], b[i, j]) = (#, a[i, j]);",
            "a[i, j]++;",
            "Tick(ref a[i, j]);");
        return Gen.Frequency(
            (mood.Plain, plain),
            (1, plain.Select(statement => $"if (j % 3 != 0) {{ {statement} }}")),
            (3, Gen.Select(hazards, cell, (form, source) => form.Replace("#", source))));

        static string Store(string target, string sign, string source) => $"{target} {sign} {source};";
    }

    /// <param name="Plain">The odds of an everyday choice against two for an odd one.</param>
    private sealed record Mood(string[] Grids, int Plain)
    {
        public Gen<string> Mostly(Gen<string> usual, params string[] odd) =>
            Gen.Frequency((Plain, usual), (2, Gen.OneOfConst(odd)));
    }
}
