using CsCheck;

namespace Headroom.Tests.Loops;

/// <summary>Generates methods that count or find bits. Every loop ends for every value.</summary>
internal static class BitLoops
{
    private static readonly Gen<string> Counts = Gen.OneOfConst(
        "n++;",
        "n += 2;",
        "n--;",
        "n += (int)(x & 1);",
        "if ((x & 1) != 0) n++;",
        "if (x % 2 == 1) n++;",
        "if ((x & 1) == 1) n++;");

    private static readonly Gen<string> Loops = Gen.OneOfConst(
        "while (x > 0) { $ x >>= 1; }",
        "while (x > 0) { x /= 2; $ }",
        "while (x > 1) { $ x >>= 1; }",
        "while (x >= 8) { $ x >>= 1; }",
        "while (x != 0) { $ x /= 2; }",
        "while (x > 0) { $ x >>>= 1; }",
        "while (x != 0) { x &= (T)(x - 1); $ }",
        "for (; x > 0; x &= (T)(x - 1)) { $ }",
        "while ((x >>= 1) > 0) { $ }",
        "if (x != 0) while ((x & 1) == 0) { x >>= 1; $ }",
        "while (x != 0 && (x & 1) == 0) { $ x >>= 1; }",
        "for (int i = 0; i < 32; i++) if (((x >> i) & 1) != 0) n++;",
        "for (int i = 0; i < 64; i++) n += (int)((x >> i) & 1);",
        "for (int i = 0; i < 32; i++) if (((x >> i) & 1) != 0) return i;",
        "for (int i = 31; i >= 0; i--) if (((x >> i) & 1) == 1) { n = i; break; }",
        "for (T rest = x; rest > 0; rest >>= 1) n++;");

    public static Gen<string> Methods { get; } =
        from loop in Loops
        from count in Counts
        from type in Gen.OneOfConst("byte", "short", "int", "uint", "long", "ulong")
        from result in Gen.OneOfConst("n", "(n, x)")
        from start in Gen.OneOfConst("0", "start")
        select $$"""
            public static object F({{type}} x, int start)
            {
                int n = {{start}};
                {{loop.Replace("$", count).Replace("(T", "(" + type)}}
                return {{result}};
            }
            """;
}
