using Microsoft.CodeAnalysis.CSharp;

namespace Headroom.Tests.Simd;

public sealed class SingleArchitectureTests() : SimdTests("HR5001")
{
    [Fact]
    public Task PortsEachShapeOfGuardInPlace() => Ports(
        Members("""
            public static int CountZeros(byte[] data)
            {
                int i = 0, zeros = 0;
                var zero = Vector128<byte>.Zero;
                fixed (byte* p = data)
                {
                    while (Sse2.IsSupported && i + 16 <= data.Length && Popcnt.IsSupported)
                    {
                        Sse.Prefetch0(p + i + 64);
                        var block = Sse2.LoadVector128(p + i);
                        zeros += (int)Popcnt.PopCount((uint)Sse2.MoveMask(Sse2.CompareEqual(block, zero)));
                        i += 16;
                    }
                }

                for (; i < data.Length; i++) zeros += data[i] == 0 ? 1 : 0;
                return zeros;
            }

            public static int Larger(int a, int b) =>
                Sse41.IsSupported ? Sse41.Max(Vector128.Create(a), Vector128.Create(b)).ToScalar() : Math.Max(a, b);

            public static bool IsOdd(int a) =>
                Sse41.IsSupported ? !Sse41.TestZ(Vector128.Create(a), Vector128.Create(1)) : a % 2 != 0;

            public static void Squares(double[] values)
            {
                int i = 0;
                if (Sse2.IsSupported)
                {
                    Vector128<double> pair;
                    for (; i + 2 <= values.Length; i += 2)
                    {
                        pair = Vector128.Create(values, i);
                        pair = Sse2.Multiply(pair, pair);
                        pair.CopyTo(values, i);
                    }
                }

                for (; i < values.Length; i++) values[i] *= values[i];
            }

            public static int Cleared(int a, int b)
            {
                if (Sse2.IsSupported == false)
                {
                    return ~a & b;
                }

                Debug.Assert(Sse2.IsSupported);
                return Clear(Vector128.Create(a)).ToScalar();

                Vector128<int> Clear(Vector128<int> mask) => Sse2.AndNot(mask, /* from */ Vector128.Create(b));
            }

            public static int Doubled(int a)
            {
                if (!Sse2.IsSupported) throw new PlatformNotSupportedException();
                return (Vector128.Create(a) + Vector128.Create(a)).ToScalar();
            }

            public static long High(long a, long b)
            {
                ulong low;
                if (Bmi2.X64.IsSupported) return (long)(Bmi2.X64.MultiplyNoFlags((ulong)a, (ulong)b, &low) ^ low);
                var product = new BigInteger((ulong)a) * (ulong)b;
                return (long)((ulong)(product >> 64) ^ (ulong)(product & ulong.MaxValue));
            }
            """),
        "while (Vector128.IsHardwareAccelerated && i + 16 <= data.Length)",
        "if (Sse.IsSupported) Sse.Prefetch0(p + i + 64);",
        "zeros += BitOperations.PopCount(Vector128.Equals(",
        "(Vector128.Create(a) & Vector128.Create(1)) != Vector128<int>.Zero",
        "Vector128.IsHardwareAccelerated ? Vector128.Max(",
        "pair *= pair;",
        "Debug.Assert(Vector128.IsHardwareAccelerated);",
        "Vector128.AndNot(Vector128.Create(b), mask)",
        "if (!Vector128.IsHardwareAccelerated) throw",
        "Math.BigMul((ulong)a, (ulong)b, out low)");

    [Fact]
    public Task SeesThroughWrappers() => Ports(
        Members(
            """
            private static readonly bool UseSimd = Sse2.IsSupported && Environment.ProcessorCount > 0;

            public static int Cached(int a) =>
                UseSimd ? Sse2.Add(Vector128.Create(a), Vector128.Create(1)).ToScalar() : a + 1;

            public static int Wrapped(int a) =>
                Cpu.HasSse2 ? Sse2.Subtract(Vector128.Create(a), Vector128.Create(1)).ToScalar() : a - 1;

            public static int Switched(int a) =>
                Cpu.IsAllowed ? Sse2.Xor(Vector128.Create(a), Vector128.Create(1)).ToScalar() : a ^ 1;

            public static int Local(int a)
            {
                bool fast = Sse2.IsSupported && a > 2;
                if (fast) return Sse2.Or(Vector128.Create(a), Vector128.Create(1)).ToScalar();
                return a | 1;
            }
            """,
            """
            public static class Cpu
            {
                public static bool Off { get; set; }
                public static bool HasSse2 => Sse2.IsSupported;
                public static bool IsAllowed => HasSse2 && !Off;
            }
            """),
        "UseSimd = Vector128.IsHardwareAccelerated && Environment",
        "Wrapped(int a) =>\nVector128.IsHardwareAccelerated ?",
        "Vector128.IsHardwareAccelerated && !Cpu.Off ?",
        "bool fast = Vector128.IsHardwareAccelerated && a > 2;",
        "HasSse2 => Sse2.IsSupported;");

    [Fact]
    public Task QualifiesAWrappersSwitchOnlyWhereItsSpellingIsHidden() => Ports(
        Members("""
            public static bool Off { get; set; }

            public static bool IsAllowed => Sse2.IsSupported && BitConverter.IsLittleEndian && !Off;

            public static int Plain(int a) =>
                IsAllowed ? Sse2.Add(Vector128.Create(a), Vector128.Create(1)).ToScalar() : a + 1;

            public static int Hidden(int Off) =>
                IsAllowed ? Sse2.Xor(Vector128.Create(Off), Vector128.Create(1)).ToScalar() : Off ^ 1;
            """),
        "Plain(int a) =>\nVector128.IsHardwareAccelerated && BitConverter.IsLittleEndian && !Off ?",
        "Hidden(int Off) =>\nVector128.IsHardwareAccelerated && BitConverter.IsLittleEndian && !Fixture.Off ?");

    [Fact]
    public Task KeepsFasterInstructionsAndAddsAPath() => Ports(
        Members("""
            public static int Chained(int a, int b)
            {
                if (Avx2.IsSupported && a > 30) return Avx2.UnpackLow(Vector256.Create(a), Vector256.Create(b))[1] + 1;
                else if (Sse2.IsSupported) return MixSse2(Vector128.Create(a), Vector128.Create(b))[1];
                else return b + 1;
            }

            static Vector128<int> MixSse2(Vector128<int> a, Vector128<int> b) => Next(Sse2.UnpackLow(a, b));

            static Vector128<int> Next(Vector128<int> a) => Sse2.Add(a, Vector128.Create(1));

            public static int Chosen(byte a, byte b) =>
                Sse2.IsSupported && a > 1 ? Sse2.Average(Vector128.Create(a), Vector128.Create(b))[0] : (a + b + 1) / 2;

            public static int AfterExit(int a, int b)
            {
                if (!Ssse3.IsSupported) return a;
                return Ssse3.AlignRight(Vector128.Create(a), Vector128.Create(b), 4)[3];
            }
            """),
        "else if (Vector128.IsHardwareAccelerated) return MixVector128(",
        "=> Next(Sse2.UnpackLow(a, b));",
        "=> a + Vector128.Create(1);",
        ": !Sse2.IsSupported && Vector128.IsHardwareAccelerated && a > 1",
        "return AlignRightBy4(",
        "? Ssse3.AlignRight(left, right, 4)");

    [Fact]
    public Task EvaluatesEachArgumentOnceAndInOrder() => Ports(
        Members("""
            static Vector128<int> Next(ref int counter) => Vector128.Create(counter += 3);

            public static int Swapped(int n)
            {
                if (Sse2.IsSupported) return Sse2.AndNot(Next(ref n), Next(ref n)).ToScalar();
                return ~(n + 3) & (n + 6);
            }

            public static int[] Stored(int n)
            {
                var values = new int[12];
                int at = 0;
                fixed (int* p = values)
                {
                    if (Sse2.IsSupported) Sse2.Store(p + at, Next(ref at));
                    else values.AsSpan(0, 4).Fill(3);
                }

                return values;
            }

            public static int Inserted(byte n) =>
                Sse41.IsSupported
                    ? Sse41.Insert(Vector128.Create(n), 7, 1)[1] + Sse2.Add(default, Vector128.Create(n))[0]
                    : 7 + n;
            """),
        "return AndNot(Next(ref n), Next(ref n))",
        "Store(p + at, Next(ref at));",
        ".WithElement(1, (byte)7)");

    [Fact]
    public Task PortsArgumentsThatAreNamedOutOfOrder() => Ports(
        Members("""
            static Vector128<int> Next(ref int counter) => Vector128.Create(counter *= 3);

            public static int Less(int a, int b) =>
                Sse2.IsSupported ? Sse2.Subtract(right: Vector128.Create(b), left: (Vector128.Create(a)))[0] : a - b;

            public static int InOrder(int n) =>
                Sse2.IsSupported ? Sse2.Subtract(right: Next(ref n), left: Next(ref n))[0] : n * 6;
            """),
        "((Vector128.Create(a)) - Vector128.Create(b))[0]",
        "? Subtract(right: Next(ref n), left: Next(ref n))[0]");

    [Fact]
    public Task PortsWhatOnlyAModernTargetCompiles() => Ports(
        new Fixture("""
            #if NETCOREAPP3_0_OR_GREATER
            using System.Runtime.Intrinsics;
            using System.Runtime.Intrinsics.X86;
            #endif

            public static class Fixture
            {
                public static int Flip(int a)
                {
            #if NETCOREAPP3_0_OR_GREATER
                    if (Cpu.HasSse2 && Cpu.IsPacked)
                    {
                        return Sse2.Xor(Vector128.Create(a), Vector128.Create(1)).ToScalar();
                    }
            #endif

                    return a ^ 1;
                }
            }

            static class Cpu
            {
            #if NETCOREAPP3_0_OR_GREATER
                public static bool HasSse2 => Sse2.IsSupported;
                public static bool IsPacked => System.Runtime.CompilerServices.Unsafe.SizeOf<Vector128<byte>>() == 16;
            #else
                public static bool HasSse2 => false;
                public static bool IsPacked => false;
            #endif
            }
            """)
        {
            Frameworks = ["net8.0", "netstandard2.0"],
        },
        "if (Vector128.IsHardwareAccelerated && Cpu.IsPacked)");

    [Fact]
    public Task PortsAroundInactiveCodeThatIsPortableAlready() => Ports(
        Members("""
            public static byte[] Flip(byte a)
            {
                var bytes = new byte[16];
                if (Sse2.IsSupported)
                {
                    var flipped = Sse2.Xor(Vector128.Create(a), Vector128<byte>.One);
            #if NET8_0_OR_GREATER
                    MemoryMarshal.Write(bytes, in flipped);
            #else
                    MemoryMarshal.Write(bytes, ref flipped);
            #endif
                }
                else
                {
                    bytes.AsSpan().Fill((byte)(a ^ 1));
                }

                return bytes;
            }
            """),
        "var flipped = Vector128.Create(a) ^ Vector128<byte>.One;");

    [Fact]
    public Task PortsAroundInactiveCodeThatNamesTheSameField() => Ports(
        Members("""
            private static readonly byte[] State = new byte[16];

            public static byte Flip(byte a)
            {
                if (Sse2.IsSupported)
                {
                    var flipped = Sse2.Xor(Vector128.Create(a), Vector128<byte>.One);
            #if NET8_0_OR_GREATER
                    MemoryMarshal.Write(State, in flipped);
            #else
                    MemoryMarshal.Write(State, ref flipped);
            #endif
                }
                else
                {
                    State.AsSpan().Fill((byte)(a ^ 1));
                }

                return State[3];
            }
            """),
        "var flipped = Vector128.Create(a) ^ Vector128<byte>.One;");

    [Fact]
    public Task PortsArmOnlyCode() => Ports(
        Members("""
            public static int Select(int a, int b)
            {
                if (AdvSimd.IsSupported)
                {
                    var (x, y) = (AdvSimd.DuplicateToVector128(a), AdvSimd.DuplicateToVector128(b));
                    var above = AdvSimd.CompareGreaterThan(x, y);
                    return AdvSimd.Extract(AdvSimd.BitwiseSelect(above, AdvSimd.BitwiseClear(x, y), y), 2);
                }

                return a > b ? a & ~b : b;
            }
            """),
        "Vector128.ConditionalSelect(above, Vector128.AndNot(x, y), y).GetElement(2)");

    [Fact]
    public Task CopiesAGeneratedHelperAndKeepsOtherTargetsBuilding() => Ports(
        new Fixture("""
            #if NET
            using System.Runtime.Intrinsics.X86;
            #endif

            public static partial class Fixture
            {
                public static int Twice(int a)
                {
            #if NET
                    if (Sse2.IsSupported)
                        return TwiceSse2(a);
                    else
            #endif
                        return a + a;
                }
            }
            """)
        {
            Frameworks = ["net10.0", "net8.0", "netstandard2.0"],
            Language = LanguageVersion.CSharp7_3,
            OtherFiles =
            [
                """
                // <auto-generated/>
                #if NET
                using System.Runtime.Intrinsics;
                using System.Runtime.Intrinsics.X86;

                partial class Fixture
                {
                    static int TwiceSse2(int a) => Sse2.ShiftLeftLogical(Vector128.Create(a), 1).ToScalar();
                }
                #endif
                """,
            ],
        },
        "#if NET\nstatic int TwiceVector128(int a) => Vector128.ShiftLeft(Vector128.Create(a), 1).ToScalar();\n#endif",
        "=> Sse2.ShiftLeftLogical(");

    [Fact]
    public Task NamesWhatStandsInTheWay() => Reports(
        Members("""
            static readonly Vector128<int> Table;
            static Func<int, int> kernel = a => a;

            static Fixture()
            {
                if (Sse2.IsSupported) Table = Vector128.Create(5);
            }

            public static long Carryless(long a) =>
                Pclmulqdq.IsSupported ? Pclmulqdq.CarrylessMultiply(Vector128.Create(a), Vector128.Create(a), 0)[0] : a;

            public static float Least(float a, float b) =>
                Sse.IsSupported ? Sse.Min(Vector128.Create(a), Vector128.Create(b))[0] : Math.Min(a, b);

            public static float Total(float[] values)
            {
                if (!Sse.IsSupported) return values[0];
                var sums = Vector128<float>.Zero;
                for (int i = 0; i + 4 <= values.Length; i += 4) sums = Sse.Add(sums, Vector128.Create(values, i));
                return sums[0];
            }

            public static void Twice(int[] values)
            {
                if (Sse2.IsSupported) Sse2.Add(Vector128.Create(values), Vector128.Create(1)).CopyTo(values);
                if (!Sse2.IsSupported) values[0]++;
            }

            public static int Prepared(int a) => Sse2.IsSupported ? Sse2.Add(Table, Vector128.Create(a))[0] : a + 5;

            public static int Indirect(int a) =>
                Sse2.IsSupported ? kernel(Sse2.Add(Vector128.Create(a), Vector128.Create(a))[0]) : a + a;

            public static int Refused(int a)
            {
                if (!Sse2.IsSupported) throw new InvalidOperationException();
                return Sse2.Add(Vector128.Create(a), Vector128.Create(a))[0];
            }

            public static string Gated(int a) => Sse2.IsSupported ? $"{Sse2.Or(Table, Table)}" : "no SSE2";

            public static int Hidden(int a)
            {
                if (!Sse2.IsSupported) return a;
                var v = Sse2.Or(Vector128.Create(a), Vector128.Create(a));
            #if EXTRA
                v = Sse2.Or(v, v);
            #endif
                return v[0];
            }

            public static int Forgotten(int a)
            {
                if (!Sse2.IsSupported) return a + a;
                var v = Vector128.Create(a);
                Sse2.Add(v, v);
                return v[0];
            }

            public static long WrongLanes(long a) =>
                Sse2.IsSupported ? Sse2.ShiftRightLogical(Vector128.Create(a).AsInt32(), 47).AsInt64()[0] : a >>> 47;
            """),
        "Pclmulqdq.CarrylessMultiply has no cross-platform form",
        "NaN and negative zero",
        "in another order",
        "'!Sse2.IsSupported' also depends",
        "'Table' is shared",
        "may need the instruction set",
        "callers may expect",
        "callers may expect '\"no SSE2\"'",
        "under an inactive #if",
        "the result of 'Sse2.Add(v, v)' is not used",
        "empties 32-bit lanes");

    [Fact]
    public Task TestsTheByteOrderWhereBytesAreViewedAsWords() => Ports(
        Members("""
            static bool IsUsable => Sse2.IsSupported && BitConverter.IsLittleEndian;

            public static int Viewed(int a) =>
                a > 0 && Sse2.IsSupported ? Sse2.Or(Vector128.Create(a), Vector128.Create(a)).AsByte()[0] : (byte)a;

            public static int Cast(byte a)
            {
                byte* p = stackalloc byte[16];
                p[0] = a;
                if (!Sse2.IsSupported) return p[0];
                return Sse2.LoadVector128((int*)p)[0] & 0xFF;
            }

            public static int Shifted(int a) =>
                Sse2.IsSupported ? Sse2.ShiftRightLogical128BitLane(Vector128.CreateScalar(a), 1)[0] : a >>> 8;

            public static int Tested(int a) =>
                IsUsable ? Sse2.Or(Vector128.Create(a), Vector128.Create(1)).AsByte()[0] : (byte)(a | 1);

            public static int SameSize(int a) =>
                Sse2.IsSupported ? Sse2.Or(Vector128.Create(a), Vector128.Create(1u).AsInt32())[0] : a | 1;
            """),
        "a > 0 && Vector128.IsHardwareAccelerated && BitConverter.IsLittleEndian ?",
        "if (!(Vector128.IsHardwareAccelerated && BitConverter.IsLittleEndian)) return p[0];",
        "Shifted(int a) =>\nVector128.IsHardwareAccelerated && BitConverter.IsLittleEndian ?",
        "IsUsable => Vector128.IsHardwareAccelerated && BitConverter.IsLittleEndian;",
        "SameSize(int a) =>\nVector128.IsHardwareAccelerated ?");

    [Fact]
    public Task KeepsTheExceptionThatComesFirst() => Ports(
        Members("""
            public static int Clear(int[] masks, int[] values) =>
                Sse2.IsSupported
                    ? Sse2.AndNot(Vector128.Create(masks[4]), Vector128.Create(values.AsSpan(2, 1)[0]))[0]
                    : ~masks[4] & values.AsSpan(2, 1)[0];

            static Vector128<int> Next(ref int counter) => Vector128.Create(++counter);

            public static int Shift(int n, byte by)
            {
                int result = 0;
                if (Sse2.IsSupported) result = Sse2.ShiftLeftLogical(Next(ref n), by)[0];
                else result = by < 32 ? ++n << by : ++n & 0;
                return result + n;
            }
            """),
        "? AndNot(Vector128.Create(masks[4])",
        "result = ShiftLeftLogical(Next(ref n), by)[0];");

    [Fact]
    public Task DropsNoSideEffect() => Reports(
        Members("""
            static int asked;

            public static bool Asks() { asked++; return Sse2.IsSupported; }

            public static int Counted(int a) => Asks() ? Sse2.Or(Vector128.Create(a), Vector128.Create(1))[0] : a | 1;

            public static int Hinted(byte* p, int i)
            {
                if (!Sse2.IsSupported) return i + 1;
                Sse.Prefetch0(p + i++);
                return Sse2.Or(Vector128.Create(i), Vector128.Create(i))[0];
            }
            """),
        "'Asks()' is more than a test",
        "Sse.Prefetch0 has no cross-platform form");

    [Fact]
    public Task LeavesACallThatAnOwnExtensionWouldTakeOver() => Reports(
        Members(
            "static int Signs(byte a) => Sse2.IsSupported ? Sse2.MoveMask(Vector128.Create(a)) : a / 128 * 0xFFFF;",
            "static class Own { public static uint ExtractMostSignificantBits(this Vector128<byte> v) => 0; }"),
        "ExtractMostSignificantBits");

    [Fact]
    public Task WaitsForTheOldestTarget() => Reports(
        Members("""
            public static int Sum(short a) => Sse2.IsSupported
                ? Sse2.AddSaturate(Vector128.Create(a), Vector128.Create(a))[0]
                : Math.Clamp(a + a, -32768, 32767);
            """) with
        {
            Frameworks = ["net10.0", "net8.0"],
        },
        "needs .NET 10",
        "needs .NET 10");

    [Fact]
    public Task IgnoresCodeThatHasAPathForBoth() => Ignores(Members("""
        public static int Both(int a)
        {
            var v = Vector128.Create(a);
            if (AdvSimd.IsSupported && a > 0) return AdvSimd.Add(v, v)[0];
            if (Sse2.IsSupported) return Sse2.Add(v, v)[0];
            return a + a;
        }

        public static int Portable(int a) =>
            Sse2.IsSupported ? Sse2.Add(Vector128.Create(a), Vector128.Create(a))[0] : Doubled(a);

        static int Doubled(int a) => (Vector128.Create(a) * 2)[0];

        public static int Later(int[] values)
        {
            int i = 0;
            if (Sse2.IsSupported)
                for (; i + 4 <= values.Length; i += 4)
                    Sse2.Xor(Vector128.Create(values, i), Vector128<int>.AllBitsSet).CopyTo(values, i);
            if (Vector.IsHardwareAccelerated)
                for (; i + Vector<int>.Count <= values.Length; i += Vector<int>.Count)
                    (~new Vector<int>(values, i)).CopyTo(values, i);
            return i;
        }

        public static int Bits(uint a) => Popcnt.IsSupported ? (int)Popcnt.PopCount(a) : BitOperations.PopCount(a);

        public static int Vendor() => X86Base.IsSupported ? X86Base.CpuId(0, 0).Ebx : 0;

        public static int Outer(int a) => AdvSimd.IsSupported ? AdvSimd.Not(Vector128.Create(a))[0] : Inner(a);

        static int Inner(int a) => Sse2.IsSupported ? Sse2.Xor(Vector128.Create(a), Vector128<int>.AllBitsSet)[0] : ~a;

        public static Vector4 Spread(Vector4 v) =>
            Sse.IsSupported ? Sse.Shuffle(v.AsVector128(), v.AsVector128(), 0).AsVector4() : new Vector4(v.X);

        public static Vector4 WithX(Vector4 v, Vector4 other)
        {
            if (Sse.IsSupported) return Sse.MoveScalar(v.AsVector128(), other.AsVector128()).AsVector4();
            v.X = other.X;
            return v;
        }

        public static string Name() => Sse2.IsSupported ? "x86" : "other";

        public static int Wide(int a) =>
            Avx2.IsSupported ? Avx2.Add(Vector256.Create(a), Vector256.Create(a))[0] : a + a;
        """));
}
