using CsCheck;

namespace Headroom.Tests.Loops;

/// <summary>Generates methods that search, compare, fill, copy, count or compute along buffers, with every kind of header, offset and exit.</summary>
internal static class SweepLoops
{
    public const string Helpers = "private static void Touch<T>(T first, T second) { }";

    private static readonly Gen<string> Offsets = Gen.OneOfConst("i", "i", "i", "i", "from + i", "i + 1", "i - 1", "to + i", "n - 1 - i", "p++");

    /// <summary>Each header names the index <c>i</c>, and <c>$</c> is the body. Those that declare it outside report it afterwards.</summary>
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

    private static readonly Gen<string> Exits = Gen.OneOfConst("return i;", "return 5;", "{ r = i; break; }", "{ r = 9; break; }", "break;", "{ from++; r = i + from; break; }", "r = i;", "throw new FormatException();");

    private static readonly Gen<string> Tests = Gen.OneOfConst(
        "@ == v", "@ == v", "v != @", "@ != 0", "@ == v || @ == w", "@ != 1 && @ != 2 && @ != v", "@ >= 1 && @ <= 2", "@ < 1 || @ > 100", "@ > v", "@ >= v && @ <= w", "@ is 0 or 2", "@ is not (> 0 and < 3)");

    private static readonly Gen<string> Formulas = Gen.OneOfConst(
        "@ = (T)(@ + #);", "@ = (T)(# - v);", "@ += #;", "@ *= v;", "@ = (T)(v * # + @);", "@ = (T)(-#);", "@ -= b[to];", "@ += a[to];", "@ = (T)(@ + 1); # = (T)(# - @);", "var x = @; @ = (T)(x * x - #);");

    private static readonly Gen<string> IntegerFormulas = Gen.OneOfConst(
        "@ ^= #;", "@ = (T)(~@ & # | 3);", "@ = (T)(@ >> 1);", "@ = (T)((@ + #) >> 1);", "@ = (T)(# << 3);", "@ = Math.Max(@, #);", "@++;", "total += (long)@;", "r -= (int)@;", "v += (T)(@ * #);",
        "if (@ > v) v = @;", "v = Math.Min(v, @); w = # > w ? # : w;");

    public static Gen<string> Searches(bool validOnly) =>
        Methods(Gen.Select(Tests, Exits, (test, exit) => $"if ({test}) {exit}"), ["byte", "short", "int"], validOnly);

    public static Gen<string> Comparisons(bool validOnly) =>
        Methods(Gen.Select(Gen.OneOfConst("@ != #", "!(# == @)", "!@.Equals(#)"), Exits, (test, exit) => $"if ({test}) {exit}"), ["byte", "int", "long", "double"], validOnly);

    public static Gen<string> Stores(bool validOnly) =>
        Methods(Gen.OneOfConst("@ = 0;", "@ = v;", "@ = #;", "# = @;", "@ = a[i];", "@ = 1; # = 2;", "@ = b[to];", "if (@ == v) r++;", "r += @ != 0 ? 1 : 0;"), ["byte", "int", "double"], validOnly);

    public static Gen<string> Arithmetic(bool validOnly) =>
        Gen.OneOf(Methods(Formulas, ["short", "int", "float", "double"], validOnly), Methods(IntegerFormulas, ["byte", "sbyte", "ushort", "int", "uint", "long"], validOnly));

    /// <param name="bodies">Statements in which <c>@</c> is an element of <c>a</c>, <c>#</c> one of <c>b</c>, and <c>T</c> their type.</param>
    /// <param name="validOnly">Whether to visit the whole range first, so that a run which does not throw has only valid indexes.</param>
    private static Gen<string> Methods(Gen<string> bodies, string[] types, bool validOnly) =>
        Gen.Select(Headers, bodies, Offsets, Offsets, Gen.OneOfConst(types), Gen.OneOfConst("T[] a, T[] b", "T[] a, T[] b", "Span<T> a, Span<T> b", "T[] a, Span<T> b"), (header, body, first, second, type, buffers) =>
        {
            var (a, b) = ($"a[{first}]", $"b[{second.Replace("p++", "i")}]");
            header = validOnly ? header.Replace("catch (Exception)", "catch (FormatException)") : header;
            string dryRun = validOnly ? $"{{ {header.Replace("$", $"Touch({a}, {b}); Touch(a[i], b[to]);")} }}\n    p = from; r = -1;\n    " : "";
            return $$"""
                public static long F({{buffers}}, int from, int to, int n, T v, T w)
                {
                    int r = -1, p = from;
                    long total = 0;
                    {{dryRun}}{ {{header.Replace("$", body.Replace("@", a).Replace("#", b))}} }
                    return r + (31 * total) + (97 * p) + (long)v - (long)w;
                }
                """.Replace("T[]", type + "[]").Replace("<T>", $"<{type}>").Replace("(T)", $"({type})").Replace(" T ", $" {type} ");
        });
}
