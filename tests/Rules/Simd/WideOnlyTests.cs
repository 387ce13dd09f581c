namespace Headroom.Tests.Simd;

public sealed class WideOnlyTests() : SimdTests("HR5002")
{
    [Fact]
    public Task NarrowsEachKindOfStride() => Ports(
        Members("""
            const int Step = 32;

            public static void Named(Span<byte> data)
            {
                int i = 0;
                var gap = Vector256.Create((byte)32);
                fixed (byte* p = data)
                {
                    if (Avx2.IsSupported && data.Length >= Step)
                    {
                        for (int end = data.Length & ~31; i < end; i += Step)
                            Avx.Store(p + i, Avx2.Add(Avx.LoadVector256(p + i), gap));
                    }
                }

                for (; i < data.Length; i++) data[i] += 32;
            }

            public static void Sliced(Span<int> data)
            {
                while (Vector256.IsHardwareAccelerated && data.Length >= 8)
                {
                    (Vector256.Create<int>(data) * 8).CopyTo(data);
                    data = data[8..];
                }

                foreach (ref int item in data) item *= 8;
            }

            public static int Blocks(ReadOnlySpan<int> data)
            {
                int total = 0, i = 0;
                if (Vector256.IsHardwareAccelerated)
                {
                    var blocks = MemoryMarshal.Cast<int, Vector256<int>>(data);
                    var sums = Vector256<int>.Zero;
                    for (int b = 0; b < blocks.Length; b++) sums += blocks[b];
                    for (int lane = 0; lane < Vector256<int>.Count; lane++) total += sums[lane];
                    i = blocks.Length * 8;
                }

                for (; i < data.Length; i++) total += data[i];
                return total;
            }

            public static void Unrolled(Span<short> data)
            {
                ref short start = ref MemoryMarshal.GetReference(data);
                int i = 0, width = Vector512<short>.Count;
                if (Vector512.IsHardwareAccelerated)
                {
                    for (; i <= data.Length - 2 * width; i += 2 * width)
                    {
                        var first = ~Vector512.LoadUnsafe(ref start, (nuint)i);
                        first.StoreUnsafe(ref start, (nuint)i);
                        (~Vector512.LoadUnsafe(ref start, (nuint)(i + width))).StoreUnsafe(ref start, (nuint)(i + width));
                    }
                }

                for (; i < data.Length; i++) data[i] = (short)~data[i];
            }

            public static int Last(ReadOnlySpan<byte> data, byte value)
            {
                int i = data.Length;
                for (; Vector256.IsHardwareAccelerated && i >= 32; i -= 32)
                {
                    uint hits = Vector256.Equals(Vector256.Create(data.Slice(i - 32)), Vector256.Create(value)).ExtractMostSignificantBits();
                    if (hits != 0) return i - 32 + BitOperations.Log2(hits);
                }

                return data[..i].LastIndexOf(value);
            }

            public static int Largest(int[] data)
            {
                int i = 0, best = int.MinValue;
                if (Vector256.IsHardwareAccelerated)
                {
                    var bests = Vector256.Create(best);
                    for (; i + 8 <= data.Length; i += 8) bests = Vector256.Max(bests, Vector256.Create(data, i));
                    for (int lane = 0; lane < Vector256<int>.Count; lane++) best = Math.Max(best, bests.GetElement(lane));
                }

                for (; i < data.Length; i++) best = Math.Max(best, data[i]);
                return best;
            }

            public static void Pointers(Span<long> data)
            {
                fixed (long* start = data)
                {
                    long* p = start, end = start + data.Length;
                    if (Avx2.IsSupported)
                        for (; end - p >= 4; p += 4) *(Vector256<long>*)p = Avx2.ShiftLeftLogical(*(Vector256<long>*)p, 4);
                    for (; p < end; p++) *p <<= 4;
                }
            }
            """),
        "else if (Vector128.IsHardwareAccelerated && data.Length >= 16)",
        "for (int end = data.Length & ~15; i < end; i += 16)",
        "gap.GetLower()",
        "return i - 16 + BitOperations.Log2(hits);",
        "var bests = Vector128.Create(best);",
        "(Vector128.Create<int>(data) * 8).CopyTo(data);\ndata = data[4..];",
        "i = blocks.Length * 4;",
        "i += 2 * Vector128<short>.Count",
        "for (; end - p >= 2; p += 2)");

    [Fact]
    public Task CopiesHelpersAndHandlesAnEarlyExit() => Ports(
        Members("""
            public static int Mismatch(ReadOnlySpan<byte> data, byte value)
            {
                if (!Avx2.IsSupported || data.Length < 32)
                    return Scalar(data, value);

                // The last block may overlap.
                var wanted = Vector256.Create(value);
                fixed (byte* p = data)
                {
                    for (int i = 0; i < data.Length - 32; i += 32)
                    {
                        int mask = Avx2.MoveMask(Avx2.CompareEqual(Avx.LoadVector256(p + i), wanted));
                        if (mask != -1) return i + BitOperations.TrailingZeroCount(~mask);
                    }

                    return Avx2.MoveMask(Avx2.CompareEqual(Avx.LoadVector256(p + data.Length - 32), wanted)) == -1 ? -1 : Scalar(data, value);
                }
            }

            static int Scalar(ReadOnlySpan<byte> data, byte value) => data.IndexOfAnyExcept(value);

            public static void Digits(Span<byte> data)
            {
                int done = Avx2.IsSupported ? DigitsAvx2(data) : 0;
                foreach (ref byte item in data[done..]) item = "0123456789abcdef"u8[item & 15];
            }

            static int DigitsAvx2(Span<byte> data)
            {
                var half = Vector128.Create("0123456789abcdef"u8);
                var table = Vector256.Create(half, half);
                int i = 0;
                for (; i + Vector256<byte>.Count <= data.Length; i += Vector256<byte>.Count)
                    Avx2.Shuffle(table, Low(Vector256.Create<byte>(data.Slice(i)))).CopyTo(data.Slice(i));
                return i;
            }

            static Vector256<byte> Low(Vector256<byte> block) => block & Vector256.Create((byte)15);
            """),
        "var wanted128 = Vector128.Create(value);",
        "if (mask != 0xFFFF)",
        "Vector128.IsHardwareAccelerated ? DigitsVector128(data) : 0",
        "var table = half;",
        "static Vector128<byte> LowVector128(Vector128<byte> block)");

    [Theory]
    [InlineData("for (; i + 32 <= n; i += 32) Avx.Store(p + i, Avx2.Xor(Avx.LoadVector256(p + i), Avx.LoadVector256(key)));", "LoadVector256(key)")]
    [InlineData("for (; i + 64 <= n; i += 64) Avx.Store(p + i, Vector256<byte>.Zero);", "Store")]
    [InlineData("for (; i < rows; i++) Avx.Store(p + i * 32, Vector256<byte>.Zero);", "i < rows")]
    [InlineData("for (; i + 32 <= n; i += rows) Avx.Store(p + i, Vector256<byte>.Zero);", "Store")]
    [InlineData("for (; i < 32; i += 32) Avx.Store(p + i, Vector256<byte>.Zero);", "i < 32")]
    [InlineData("for (i = 32; i + 32 <= n; i += 32) Avx.Store(p + i, Vector256<byte>.Zero);", "i = 32")]
    [InlineData("for (; i + 32 <= n; i += 32) Avx.Store(p + i, Avx.LoadVector256(p + i + 32));", "LoadVector256")]
    [InlineData("for (; i + 32 <= n; i += 32) Avx.Store(p + i, Vector256<byte>.Indices);", "Indices")]
    [InlineData("for (; i + 32 <= n; i += 32) Avx.Store(p + i, Vector256.Create(1L, 2, 3, 4).AsByte());", "Create")]
    [InlineData("for (; i + 32 <= n; i += 32) Avx.Store(p + i, Avx2.Permute4x64(Avx.LoadVector256(p + i).AsInt64(), 27).AsByte());", "Permute4x64")]
    [InlineData("for (; i + 32 <= n; i += 32) rows += Avx.LoadVector256(p + i).GetElement(20);", "GetElement")]
    [InlineData("for (; i + 32 <= n; i += 32) rows ^= Avx2.MoveMask(Avx.LoadVector256(p + i));", "MoveMask")]
    [InlineData("for (; i + 32 <= n; i += 32) rows += 32 - BitOperations.PopCount((uint)Avx2.MoveMask(Avx.LoadVector256(p + i)));", "32 - ")]
    [InlineData("for (; i + 64 <= n; i += 64) { var a = Avx.LoadVector256(p + i); Avx.Store(p + i, Avx.LoadVector256(p + i + 32)); Avx.Store(p + i + 32, a); }", "Store")]
    [InlineData("for (; i + 32 <= n; i += 32) { Avx.Store(p + i, Vector256<byte>.Zero); rows++; }", "rows++")]
    [InlineData("Avx.Store(p, Vector256<byte>.Zero);", "Store")]
    public Task RefusesAKernelThatDependsOnItsWidth(string kernel, string cause) =>
        Reports(Members($"static int Run(byte* p, byte* key, int n, int rows) {{ int i = 0; if (Avx2.IsSupported) {{ {kernel} }} return i + rows; }}"), cause);

    [Fact]
    public Task DoesNotRepeatAPassThatWasLeftEarly() => Reports(
        Members("""
            static int Run(byte* p, int n)
            {
                int i = 0, count = 0;
                for (; Avx2.IsSupported && i + 32 <= n; i += 32)
                {
                    count += BitOperations.PopCount((uint)Avx2.MoveMask(Avx.LoadVector256(p + i)));
                    if (count > 100) break;
                }

                return count;
            }
            """),
        "no place for a second path");

    [Fact]
    public Task IgnoresAKernelWithANarrowerPath() => Ignores(Members("""
        public static int Chain(int a) =>
            Vector512.IsHardwareAccelerated ? (-Vector512.Create(a))[0] : Avx2.IsSupported ? (-Vector256.Create(a))[0] : Sse2.IsSupported ? (-Vector128.Create(a))[0] : -a;

        public static void Nested(int[] values)
        {
            int i = 0;
            if (Vector128.IsHardwareAccelerated)
            {
                if (Avx2.IsSupported)
                    for (; i + 8 <= values.Length; i += 8) (-Vector256.Create(values, i)).CopyTo(values, i);
                for (; i + 4 <= values.Length; i += 4) (-Vector128.Create(values, i)).CopyTo(values, i);
            }
        }
        """));
}
