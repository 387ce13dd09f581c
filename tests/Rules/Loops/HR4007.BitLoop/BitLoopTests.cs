namespace Headroom.Tests.Loops;

public sealed class BitLoopTests() : LoopReplacementTests("HR4007")
{
    [Fact]
    public Task Counts_set_bits() => FixesEach(
        ("int F(ulong x) { int n = 0; while (x != 0) { n += (int)(x & 1); x >>= 1; } return n; }",
            "int n = BitOperations.PopCount(x);"),
        ("int F(long w) { int n = 0; for (long x = w; x != 0; x &= x - 1) n++; return n; }",
            "int n = BitOperations.PopCount((ulong)w);"),
        ("long F(int x) { int n = 0; while (x > 0) { if (x % 2 == 1) n++; x /= 2; } return n + x; }",
            "if (x > 0)\n{\nn += BitOperations.PopCount((uint)x);\nx = 0;"),
        ("int F(int y) { int n = 0; for (int i = 0; i < 32; i++) if ((y & (1 << i)) != 0) n++; return n; }",
            "PopCount((uint)y)"),
        ("long F(long z) { long n = 0; for (int i = 63; i >= 0; i--) n += (z >> i) & 1; return n; }",
            "PopCount((ulong)z)"),
        ("int F(uint u) { int n = 0; for (uint m = 1; m != 0; m <<= 1) if ((u & m) != 0) n++; return n; }",
            "PopCount(u)"),
        ("int F(byte b) { int n = 0; while (b != 0) { n += b & 1; b >>= 1; } return n; }", "PopCount((uint)b)"));

    [Fact]
    public Task Takes_logarithms() => FixesEach(
        ("int F(uint x) { int log = 0; while (x > 1) { x >>= 1; log++; } return log; }",
            "int log = BitOperations.Log2(x);"),
        ("int F(ulong y) { int log = 0; while ((y >>= 1) != 0) log++; return log; }",
            "int log = BitOperations.Log2(y);"),
        ("int F(uint z) { int bits = 0; while (z != 0) { bits++; z >>= 1; } return bits; }",
            "int bits = 32 - BitOperations.LeadingZeroCount(z);"),
        ("int F(long v) { int bits; for (bits = 0; v > 0; v >>= 1) bits++; return bits; }",
            "{ int bits = 0; if (v > 0) { bits += BitOperations.Log2((ulong)v) + 1;"),
        ("int F(int x, int y) { if (x < 1) return 0; int n = 0; for (x = y; x > 0; x >>= 1) n++; return n + x; }",
            "x = y;\nif (y > 0)"),
        ("int F(uint x) { int zeros = 32; while (x > 0) { x >>= 1; zeros--; } return zeros; }",
            "int zeros = BitOperations.LeadingZeroCount(x);"),
        ("int F(int length) { int code = 257; while (length >= 8) { code += 4; length >>= 1; } return code + length; }",
            "length >>= BitOperations.Log2((uint)length) - 2;"));

    [Fact]
    public Task Counts_zeros_at_either_end() => FixesEach(
        ("long F(long x) { if (x == 0) return 64; int n = 0; while ((x & 1) == 0) { x >>= 1; n++; } return n + x; }",
            "int n = BitOperations.TrailingZeroCount(x);\nx >>= BitOperations.TrailingZeroCount(x);"),
        ("int F(uint x) { int n = 0; while (x != 0 && (x & 0x80000000) == 0) { x <<= 1; n++; } return n; }",
            "if (x != 0)\n{\nn += BitOperations.LeadingZeroCount(x);"),
        ("int F(int y) { int n = 0; while (n < 32 && (y & (1 << n)) == 0) n++; return n; }",
            "int n = BitOperations.TrailingZeroCount(y);"),
        ("int F(ulong z) { for (int i = 63; i >= 0; i--) if (((z >> i) & 1) == 1) return i; return -1; }",
            "return 63 - BitOperations.LeadingZeroCount(z);"),
        ("int F(uint u) { int n = 0; for (uint m = 1u << 31; m != 0 && (u & m) == 0; m >>= 1) n++; return n; }",
            "int n = BitOperations.LeadingZeroCount(u);"));

    [Fact]
    public Task Rounds_up_to_a_power_of_two() => FixesEach(
        ("int F(int n) { if (n > 1 << 20) return 0; int size = 1; while (size < n) size <<= 1; return size; }",
            "if (n > 1)\n{\nsize = (int)BitOperations.RoundUpToPowerOf2((uint)n);\n} return"),
        (
            """
            int F(int n)
            {
                int size = 16, doublings = 0;
                while (size < n) { size *= 2; doublings++; }
                return size + doublings;
            }
            """,
            "if (n > 16 && n <= 1 << 30)"),
        ("int F(int m) { int bits = 0; while ((1 << bits) < m) bits++; return bits; }",
            "bits += BitOperations.Log2((uint)(m - 1)) + 1;"));

    [Fact]
    public Task Keeps_the_loop_for_values_that_it_treats_otherwise() => FixesEach(
        new Fixture("") { Checked = true },
        ("int F(int x) { int n = 0; while (x != 0) { x /= 2; n++; } return n; }",
            "else\n{\nwhile (x != 0) { x /= 2; n++; }"),
        ("int F(long y) { int n = 0; while (y != 0) { y &= y - 1; n++; } return n; }",
            "PopCount(unchecked((ulong)y))"));

    [Fact]
    public Task Ignores_other_loops_over_bits() => IgnoresEach(
        "int F(int x) { int n = 0; for (int i = 0; i < 16; i++) n += (x >> i) & 1; return n; }",
        "int F(long x) { int n = 0; for (int i = 0; i < 64; i++) if ((x & (1 << i)) != 0) n++; return n; }",
        "int F(uint x) { int n = 0; while (x != 0) { x >>= 1; n += (int)(x & 1); } return n; }",
        "int F(uint x) { int n = 0; while (x > 9) { x >>= 1; n++; } return n; }",
        "int F(uint x) { int n = 0; while (x != 0) { x >>= 2; n++; } return n; }",
        "int F(int n) { int size = 3; while (size < n) size *= 2; return size; }");

    [Fact]
    public Task Ignores_a_target_without_BitOperations() =>
        Ignores(Combine(OldFramework, "int F(uint x) { int n = 0; while (x != 0) { x &= x - 1; n++; } return n; }"));

    [Fact]
    public Task Ignores_a_counter_that_is_checked_otherwise_than_its_loop() => IgnoresEach(
        "int F(uint x, int n) { while (x != 0) { x >>= 1; n = checked(n + 1); } return n; }");

    [Fact]
    public Task Keeps_the_name_of_a_constant() => FixesEach(
        ("int F(short n) { const int Least = 16; int size = Least; while (size < n) size *= 2; return size; }",
            "if (n > Least)"));

    [Fact]
    public Task Suggests_a_call_that_keeps_the_loop() =>
        Pays(Payoff.AddsCode, "int F(int x) { int n = 0; while (x != 0) { x /= 2; n++; } return n; }");
}
