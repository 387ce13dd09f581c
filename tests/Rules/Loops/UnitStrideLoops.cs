using System.Text.RegularExpressions;
using CsCheck;

namespace Headroom.Tests.Loops;

/// <summary>
/// Generates methods that search, compare, fill, copy, count or compute along buffers, with every kind of header,
/// offset and exit.
/// </summary>
internal static class UnitStrideLoops
{
    public const string Helpers = "private static void Touch<T>(T first, T second) { }";

    private static readonly Gen<string> Offsets =
        Gen.OneOfConst("i", "i", "i", "i", "from + i", "i + 1", "i - 1", "to + i", "n - 1 - i", "p++");

    /// <summary>A row of a jagged array is a buffer that may throw in more than one way.</summary>
    private static readonly Gen<string> Buffers = Gen.OneOfConst(
        "T[] a, T[] b",
        "T[] a, T[] b",
        "T[] a, T[] b",
        "Span<T> a, Span<T> b",
        "T[] a, Span<T> b",
        "T[][] rows, T[] b");

    /// <summary>The index is <c>i</c>, and <c>$</c> is the body. An index from outside is read afterwards.</summary>
    private static readonly Gen<string> Headers = Gen.OneOfConst(
        "for (int i = 0; i < a.Length; i++) { $ }",
        "for (int i = 0; i < a.Length; i++) { $ }",
        "for (int i = 0; i != a.Length; ++i) { $ }",
        "for (int i = from; i < a.Length; i++) { $ }",
        "for (int i = 0; i < n; i++) { $ }",
        "for (int i = from; i <= n; i += 1) { $ }",
        "for (int i = from; i != n; i++) { $ }",
        "for (int i = from; i < from + n; i++) { $ }",
        "for (int i = 0, length = a.Length; i < length; i++) { $ }",
        "for (int i = 0; i < a.Length && i < b.Length; i++) { $ }",
        "for (int i = 0, length = b.Length; i < n; i++) { $ }",
        "for (int i = 0; i < 32; i++) { $ }",
        "for (int i = 1; i < a.Length - 1; i++) { $ }",
        "for (int i = a.Length - 1; i >= 0; i--) { $ }",
        "for (int i = n - 1; i >= from; i--) { $ }",
        "for (int i = n; i > 0; i--) { $ }",
        "int i; for (i = from; i < n; i++) { $ } r += 1000 * i;",
        "int i; for (i = a.Length - 1; i >= 0; i--) { $ } r += 1000 * i;",
        "int i = 0; while (i < a.Length) { $ i++; } r += 1000 * i;",
        "int i = from; while (i < n) { $ i++; }",
        "int i = n; while (i-- > 0) { $ } r += 1000 * i;",
        "int i = n; while (--i >= 0) { $ }",
        "int i = 0; try { for (; i < n; i++) { $ } } catch (Exception) { r = -7; } r += 1000 * i + p;",
        "if (a.Length != b.Length) return -2; for (int i = 0; i < a.Length; i++) { $ }",
        "if (from < 0 || n > a.Length) return -2; for (int i = from; i < n; i++) { $ }");

    private static readonly Gen<string> Exits = Gen.OneOfConst(
        "return i;",
        "return 5;",
        "{ r = i; break; }",
        "{ r = 9; break; }",
        "break;",
        "{ from++; r = i + from; break; }",
        "throw new FormatException();");

    private static readonly Gen<string> Matches = Gen.OneOfConst(
        "@ == v",
        "@ == v",
        "v != @",
        "@ != 0",
        "@ == b[to]",
        "@ == v || @ == w",
        "@ != 1 && @ != 2 && @ != v",
        "@ >= 1 && @ <= 2",
        "@ < 1 || @ > 100",
        "@ > v",
        "@ >= v && @ <= w",
        "@ is 0 or 2",
        "@ is not (> 0 and < 3)");

    private static readonly Gen<string> Differences = Gen.OneOfConst("@ != #", "!(# == @)", "!@.Equals(#)");

    private static readonly Gen<string> Assignments = Gen.OneOfConst(
        "@ = 0;",
        "@ = v;",
        "@ = #;",
        "# = @;",
        "@ = a[i];",
        "@ = 1; # = 2;",
        "@ = b[to];",
        "if (@ == v) r++;",
        "r += @ != 0 ? 1 : 0;");

    private static readonly Gen<string> Formulas = Gen.OneOfConst(
        "@ = (T)(@ + #);",
        "@ = (T)(# - v);",
        "@ += #;",
        "@ *= v;",
        "@ = (T)(v * # + @);",
        "@ = (T)(-#);",
        "@ -= b[to];",
        "@ += a[to];",
        "@ = (T)(@ + 1); # = (T)(# - @);",
        "var x = @; @ = (T)(x * x - #);");

    private static readonly Gen<string> IntegerFormulas = Gen.OneOfConst(
        "@ ^= #;",
        "@ = (T)(~@ & # | 3);",
        "@ = (T)(@ >> 1);",
        "@ = (T)((@ + #) >> 1);",
        "@ = (T)(# << 3);",
        "@ = Math.Max(@, #);",
        "@++;",
        "total += (long)@;",
        "r -= (int)@;",
        "v += (T)(@ * #);",
        "if (@ > v) v = @;",
        "v = Math.Min(v, @); w = # > w ? # : w;");

    public static Gen<string> Searches(bool validOnly) =>
        Methods(ExitIf(Matches), ["byte", "short", "int"], validOnly);

    public static Gen<string> Comparisons(bool validOnly) =>
        Methods(ExitIf(Differences), ["byte", "int", "long", "double"], validOnly);

    public static Gen<string> Stores(bool validOnly) => Methods(Assignments, ["byte", "int", "double"], validOnly);

    public static Gen<string> Arithmetic(bool validOnly) => Gen.OneOf(
        Methods(Formulas, ["short", "int", "float", "double"], validOnly),
        Methods(IntegerFormulas, ["byte", "sbyte", "ushort", "int", "uint", "long"], validOnly));

    private static Gen<string> ExitIf(Gen<string> tests) =>
        Gen.Select(tests, Exits, (test, exit) => $"if ({test}) {exit}");

    /// <param name="bodies">Statements in which <c>@</c> and <c>#</c> are elements of <c>a</c> and <c>b</c>.</param>
    /// <param name="validOnly">Whether to visit all elements first, so that only valid indexes get further.</param>
    private static Gen<string> Methods(Gen<string> bodies, string[] types, bool validOnly) =>
        from header in Headers
        from body in bodies
        from first in Offsets
        from second in Offsets
        from type in Gen.OneOfConst(types)
        from buffers in Buffers
        let method = Method(buffers, header, body, $"a[{first}]", $"b[{second.Replace("p++", "i")}]", validOnly)
        let typed = Regex.Replace(method, @"\bT\b", type)
        select buffers.Contains("rows") ? Regex.Replace(typed, @"\ba\b", "rows[to]") : typed;

    private static string Method(string buffers, string header, string body, string a, string b, bool validOnly)
    {
        header = validOnly ? header.Replace("catch (Exception)", "catch (FormatException)") : header;
        string visit = header.Replace("$", $"Touch({a}, {b}); Touch(a[i], b[to]);");
        string dryRun = validOnly ? $"{{ {visit} }}\n    p = from; r = -1;\n    " : "";
        return $$"""
            public static long F({{buffers}}, int from, int to, int n, T v, T w)
            {
                int r = -1, p = from;
                long total = 0;
                {{dryRun}}{ {{header.Replace("$", body.Replace("@", a).Replace("#", b))}} }
                return r + (31 * total) + (97 * p) + (long)v - (long)w;
            }
            """;
    }
}
