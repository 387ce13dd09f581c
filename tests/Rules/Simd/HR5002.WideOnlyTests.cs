using Microsoft.CodeAnalysis;

namespace Headroom.Tests.Simd;

public sealed class WideOnlyTests() : SimdTests("HR5002")
{
    private const string EachBlock = "for (; i + 32 <= n; i += 32) ";
    private const string EachPair = "for (; i + 64 <= n; i += 64) ";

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
                        var second = ~Vector512.LoadUnsafe(ref start, (nuint)(i + width));
                        second.StoreUnsafe(ref start, (nuint)(i + width));
                    }
                }

                for (; i < data.Length; i++) data[i] = (short)~data[i];
            }

            public static int Last(ReadOnlySpan<byte> data, byte value)
            {
                int i = data.Length;
                for (; Vector256.IsHardwareAccelerated && i >= 32; i -= 32)
                {
                    var block = Vector256.Create(data.Slice(i - 32));
                    uint hits = Vector256.Equals(block, Vector256.Create(value)).ExtractMostSignificantBits();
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
                    for (int lane = 0; lane < Vector256<int>.Count; lane++)
                        best = Math.Max(best, bests.GetElement(lane));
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
                        for (; end - p >= 4; p += 4)
                            *(Vector256<long>*)p = Avx2.ShiftLeftLogical(*(Vector256<long>*)p, 4);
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

                    var last = Avx.LoadVector256(p + data.Length - 32);
                    return Avx2.MoveMask(Avx2.CompareEqual(last, wanted)) == -1 ? -1 : Scalar(data, value);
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

    [Fact]
    public Task PortsTheHalfThatAVectorRepeats() => Ports(
        Members("""
            public static void Add(Span<byte> data, byte by)
            {
                int i = 0;
                var half = Vector128.Create(by);
                if (Avx2.IsSupported)
                {
                    var twice = Vector256.Create(Sse2.Add(half, half), Sse2.Add(half, half));
                    for (; i + 32 <= data.Length; i += 32)
                        (Vector256.Create<byte>(data[i..]) + twice).CopyTo(data[i..]);
                }

                for (; i < data.Length; i++) data[i] += (byte)(by + by);
            }
            """),
        "var twice = half + half;");

    [Theory]
    [InlineData(EachBlock + "Store(p + i, Avx2.Xor(Load(p + i), Load(key)));", "LoadVector256(key)")]
    [InlineData("for (; i + 64 <= n; i += 64) Store(p + i, Vector256<byte>.Zero);", "Store")]
    [InlineData("for (; i < rows; i++) Store(p + i * 32, Vector256<byte>.Zero);", "i < rows")]
    [InlineData("for (; i + 32 <= n; i += rows) Store(p + i, Vector256<byte>.Zero);", "Store")]
    [InlineData("for (; i < 32; i += 32) Store(p + i, Vector256<byte>.Zero);", "i < 32")]
    [InlineData("for (i = 32; i + 32 <= n; i += 32) Store(p + i, Vector256<byte>.Zero);", "i = 32")]
    [InlineData(EachBlock + "Store(p + i, Load(p + i + 32));", "LoadVector256")]
    [InlineData(EachBlock + "Store(p + i, Vector256<byte>.Indices);", "Indices")]
    [InlineData(EachBlock + "Store(p + i, Vector256.Create(1L, 2, 3, 4).AsByte());", "Create")]
    [InlineData(EachBlock + "Store(p + i, Avx2.Permute4x64(Load(p + i).AsInt64(), 27).AsByte());", "Permute4x64")]
    [InlineData(EachBlock + "rows += Load(p + i).GetElement(20);", "GetElement")]
    [InlineData(EachBlock + "rows ^= Avx2.MoveMask(Load(p + i));", "MoveMask")]
    [InlineData(EachBlock + "rows += 32 - BitOperations.PopCount((uint)Avx2.MoveMask(Load(p + i)));", "32 - ")]
    [InlineData(EachPair + "{ var a = Load(p + i); Store(p + i, Load(p + i + 32)); Store(p + i + 32, a); }", "Store")]
    [InlineData(EachBlock + "{ Store(p + i, Vector256<byte>.Zero); rows++; }", "rows++")]
    [InlineData("Store(p, Vector256<byte>.Zero);", "Store")]
    public Task DoesNotNarrowAKernelThatDependsOnItsWidth(string kernel, string cause) => Reports(
        Members($$"""
            static int Run(byte* p, byte* key, int n, int rows)
            {
                int i = 0;
                if (Avx2.IsSupported)
                {
                    {{kernel.Replace("Load(", "Avx.LoadVector256(").Replace("Store(", "Avx.Store(")}}
                }

                return i + rows;
            }
            """),
        cause);

    [Fact]
    public async Task PortsInHalvesWhatDependsOnItsWidth()
    {
        var fixture = Members("""
            public static int UpToNegative(ReadOnlySpan<sbyte> data)
            {
                int i = 0, blocks = 0;
                for (; Avx2.IsSupported && i + 32 <= data.Length; i += 32)
                {
                    if (Avx2.MoveMask(Vector256.Create(data[i..])) != 0) break;
                    blocks++;
                }

                for (; i + 32 <= data.Length && data.Slice(i, 32).IndexOfAnyInRange<sbyte>(-128, -1) < 0; i += 32)
                    blocks++;
                return blocks;
            }

            public static int[] Zip(int a, int b, int pick)
            {
                if (!Avx2.IsSupported)
                {
                    var result = new int[8];
                    for (int i = 0; i < 8; i++) result[i] = (i % 2 == 0 ? a : b) + (i & 4) + (i / 2 % 2);
                    return [result[pick & 7]];
                }

                var counted = Vector256<int>.Indices;
                var zipped = Avx2.UnpackLow(Vector256.Create(a) + counted, Vector256.Create(b) + counted);
                return [Avx2.PermuteVar8x32(zipped, Vector256.Create(pick))[5]];
            }
            """);
        await Ports(
            fixture,
            "for (; Vector128.IsHardwareAccelerated && i + 32 <= data.Length; i += 32)",
            "var zipped = UnpackLow(",
            ": Vector256.Create(\nVector128.Shuffle(left.GetLower(), ");

        var findings = await Product.AnalyzeAsync(Workspaces.Load(fixture), "HR5002");
        Assert.Equal(
            [DiagnosticSeverity.Warning, DiagnosticSeverity.Info],
            findings.OrderBy(finding => finding.Location.SourceSpan.Start).Select(finding => finding.Severity));
    }

    [Fact]
    public Task DoesNotRepeatAnIterationThatWasLeftEarly() => Reports(
        Members("""
            static int Run(byte* p, int n)
            {
                int i = 0, count = 0;
                for (; Vector512.IsHardwareAccelerated && i + 64 <= n; i += 64)
                {
                    count += BitOperations.PopCount(Vector512.Load(p + i).ExtractMostSignificantBits());
                    if (count > 100) break;
                }

                return count;
            }
            """),
        "no place for a second path");

    [Theory]
    [InlineData("Vector256.Shuffle(Vector256.Load(p), Vector256.Load(p + 8)).Store(p);")]
    [InlineData("Avx.Store(p, Avx2.Permute2x128(Vector256.Load(p), Vector256.Load(p), 1));")]
    [InlineData("(Vector256.Load(p) * Vector<int>.Count).Store(p);")]
    public Task DoesNotPortInHalvesWhatWouldBeSlowOrWrong(string kernel) => Reports(
        Members($$"""
            static void Run(int* p)
            {
                if (Avx2.IsSupported) {{kernel}}
                else for (int i = 0; i < 8; i++) p[i] *= 8;
            }
            """),
        "depends on the vector's width");

    [Fact]
    public Task LeavesACopyThatAnOwnExtensionWouldTakeOver() => Reports(
        Members(
            """
            static void Clear(Span<byte> data)
            {
                for (; Avx2.IsSupported && data.Length >= 32; data = data[32..]) (~Vector256<byte>.One).CopyTo(data);
                data.Fill(254);
            }
            """,
            "static class Own { public static void CopyTo(this Vector128<byte> v, Span<byte> to) { } }"),
        "another extension method named 'CopyTo'");

    [Fact]
    public Task IgnoresAKernelWithANarrowerPath() => Ignores(Members("""
        public static int Chain(int a) =>
            Vector512.IsHardwareAccelerated ? (-Vector512.Create(a))[0]
                : Avx2.IsSupported ? (-Vector256.Create(a))[0]
                : Sse2.IsSupported ? (-Vector128.Create(a))[0]
                : -a;

        public static Vector256<short> OneInstruction(Vector256<short> a, Vector256<short> b) =>
            Avx2.IsSupported ? Avx2.MultiplyLow(a, b) : a * b;

        public static void Pair(Span<Vector4> two)
        {
            if (Avx.IsSupported) MemoryMarshal.Cast<Vector4, Vector256<float>>(two)[0] *= 2;
            else (two[0], two[1]) = (two[0] * 2, two[1] * 2);
        }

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
