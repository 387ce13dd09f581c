namespace Headroom.Tests.Simd;

public sealed class UnguardedIntrinsicTests() : SimdTests("HR5003")
{
    [Fact]
    public Task PortsWhatHasAForm() => Ports(
        Members("""
            public static int Bare(int a) =>
                Sse2.Add(Vector128.Create(a), Sse41.Max(Vector128.Create(a), Vector128<int>.Zero))[0];

            public static int Wide(byte a) =>
                Avx2.MoveMask(Avx2.CompareEqual(Vector256.Create(a), Vector256<byte>.Zero));

            public static uint Lowest(uint a) => unchecked(Bmi1.ResetLowestSetBit(a++));

            public static int Slower(byte a, byte b) => Sse2.Average(Vector128.Create(a), Vector128.Create(b))[0];
            """) with { Checked = true },
        "(Vector128.Create(a) + Vector128.Max(Vector128.Create(a), Vector128<int>.Zero))[0]",
        "int.CreateTruncating(",
        "Sse2.IsSupported\n? Sse2.Average(left, right)");

    [Fact]
    public async Task AddsOneHelperForAWholeType()
    {
        string text = await Ports(
            Members("""
                const byte Last = 0xFF;

                public static int Sum(int a) => (Avx2.Shuffle(Vector256.Create(a), Last) + Vector256.Create(a))[0];

                public static int Less(int a) => (Avx2.Shuffle(Vector256.Create(a), Last) - Vector256.Create(a))[0];

                public static int Reversed(int a) => Avx2.Shuffle(Vector256.CreateScalar(a), 0x1B)[3];

                public static int Bytes(byte a) => Sse2.Average(Vector128.Create(a), Vector128<byte>.Zero)[0];

                public static int Words(ushort a) => Sse2.Average(Vector128.Create(a), Vector128<ushort>.One)[0];

                public static int Again(int a) => Sse2.UnpackHigh(Vector128.Create(a), Vector128<int>.Zero)[0];

                static Vector128<int> Zip(Vector128<int> left, Vector128<int> right) => Sse2.IsSupported
                    ? Sse2.UnpackHigh(left, right)
                    : Vector128.Shuffle(left, Vector128.Create(2, -1, 3, -1))
                        | Vector128.Shuffle(right, Vector128.Create(-1, 2, -1, 3));
                """),
            "? Avx2.Shuffle(value, Last)",
            "ShuffleWZYX(Vector256.CreateScalar(a))",
            "Vector128<byte> Average(",
            "Vector128<ushort> Average(",
            "=> Zip(Vector128.Create(a), Vector128<int>.Zero)[0]");
        Assert.Equal(1, text.AsSpan().Count("Vector256<int> ShuffleLast("));
    }

    [Fact]
    public Task FollowsGuardsThroughDispatch() => Reports(
        Members(
            """
            public static uint Run(uint a) =>
                Guarded<Wide>(a) + Asking<Asked>(a) + Forgetful<Wide>(a)
                + (Bmi2.IsSupported ? Forgetful<Chosen>(a) : 0);

            static uint Guarded<T>(uint a) where T : IStep => Bmi2.IsSupported ? T.Fast(a) : a;

            static uint Asking<T>(uint a) where T : IStep => T.IsUsable ? T.Asks(a) : a;

            static uint Forgetful<T>(uint a) where T : IStep => T.Bare(a);

            public static uint Virtual(uint a) => Bmi2.IsSupported ? Shape.Any.Area(a) : a;
            """,
            """
            interface IStep
            {
                static virtual bool IsUsable => true;
                static virtual uint Fast(uint a) => a;
                static virtual uint Asks(uint a) => a;
                static virtual uint Bare(uint a) => a;
            }

            struct Wide : IStep
            {
                static uint IStep.Fast(uint a) => Bmi2.ParallelBitExtract(a, a);
                public static uint Bare(uint a) => Bmi2.ParallelBitDeposit(a, a);
            }

            struct Asked : IStep
            {
                public static bool IsUsable => Bmi2.IsSupported;
                public static uint Asks(uint a) => Bmi2.ParallelBitExtract(a, a);
            }

            struct Chosen : IStep
            {
                public static uint Bare(uint a) => Bmi2.ParallelBitExtract(a, a);
            }

            abstract class Shape
            {
                public static readonly Shape Any = new Square();
                public abstract uint Area(uint a);
            }

            class Square : Shape
            {
                public override uint Area(uint a) => Bmi2.ParallelBitExtract(a, a);
            }
            """),
        "Bmi2.ParallelBitDeposit throws on Arm64");

    [Fact]
    public Task DoesNotTurnACrashIntoOtherResults() => Reports(
        Members("public static int Low(int a) => Sse2.Add(Vector128.Create(a), Vector128.Create(a)).AsByte()[0];"),
        "big-endian");

    [Fact]
    public Task ReportsEachKindOfGap() => Reports(
        Members("""
            public static uint None(uint a) => Bmi2.ParallelBitExtract(a, a);

            public static uint Weaker(uint a) => Avx2.IsSupported ? Bmi2.ParallelBitExtract(a, a) : 0;

            public static ulong Narrower(ulong a) => Bmi2.IsSupported ? Bmi2.X64.ParallelBitExtract(a, a) : 0;

            public static uint Either(uint a) => Bmi2.IsSupported || a > 0 ? Bmi2.ParallelBitExtract(a, a) : 0;

            public static uint WrongSide(uint a) => Bmi2.IsSupported ? 0 : Bmi2.ParallelBitExtract(a, a);

            public static uint Asserted(uint a)
            {
                Debug.Assert(Bmi2.IsSupported);
                return Bmi2.ParallelBitExtract(a, a);
            }

            public static uint OneCallerForgets(uint a) => (Bmi2.IsSupported ? Helper(a) : 0) + Helper(a);

            static uint Helper(uint a) => a == 0 ? Bmi2.ParallelBitExtract(a, a) : Helper(a - 1);

            public static uint Arm(uint a) => Crc32.ComputeCrc32(a, a);
            """),
        "on Arm64",
        "on processors that lack it",
        "in a 32-bit process",
        "on Arm64",
        "on Arm64",
        "on Arm64",
        "Test Bmi2.IsSupported first: Bmi2.ParallelBitExtract has no",
        "on x64");

    [Theory]
    [InlineData("Fast = true")]
    [InlineData("(Fast, _) = (true, 0)")]
    [InlineData("(Fast) |= true")]
    [InlineData("bool.TryParse(\"true\", out Fast)")]
    public Task DistrustsAFlagThatIsSetAgain(string store) => Reports(
        Members($$"""
            static bool Fast = Bmi2.IsSupported;

            static void Force() => {{store}};

            public static uint Flagged(uint a) => Fast ? Bmi2.ParallelBitExtract(a, a) : 0;
            """),
        "on Arm64");

    [Fact]
    public Task AcceptsEachKindOfGuard() => Ignores(Members(
        $$"""
        static readonly bool Cached;
        static bool Missing { get { if (Bmi2.IsSupported) return false; return true; } }

        static Fixture() => Cached = Bmi2.IsSupported;

        static bool Has() => Cached;

        static void Require() { if (Missing) Fail(); }

        static void Fail() => throw new NotSupportedException();

        static uint Take(uint a) => Bmi2.ParallelBitExtract(a, a);

        public static uint ByMethod(uint a) => Has() ? Take(a) : 0;

        public static uint ByHelper(uint a) { Require(); return Take(a); }

        public static uint ByCase(uint a) => a switch { > 0 when Cached => Take(a), _ => 0 };

        public static uint ByArgument(uint a) => Either(a, Cached) + Either(a, false);

        static uint Either(uint a, bool isFast) => isFast ? Take(a) : 0;

        public static uint ByGroup(uint a) => (Cached ? Take : new Func<uint, uint>(b => b))(a);

        public static uint ByCatch(uint a)
        {
            try { return Bmi2.ParallelBitDeposit(a, a); }
            catch (PlatformNotSupportedException) { return 0; }
        }

        public static ulong ByPointerSize(ulong a) =>
            Bmi2.IsSupported && IntPtr.Size == 8 ? Bmi2.X64.ParallelBitExtract(a, a) : 0;

        public static int ByArm(int a) =>
            AdvSimd.IsSupported ? AdvSimd.Arm64.AddAcross(Vector128.Create(a))[0] : 0;

        public static uint ByFactory(uint a) => (Cached ? new Fast() : new Slow()).Run(a);

        public static int ByElimination(int a)
        {
            var v = Vector128.Create(a);
            if (!Sse2.IsSupported && !AdvSimd.IsSupported) return a;
            return (Sse2.IsSupported ? Sse2.Add(v, v) : AdvSimd.Add(v, v))[0];
        }

        public static uint FarAway(uint a)
        {
            if (Missing) return 0;
            {{string.Concat(Enumerable.Repeat("a++; ", 100))}}
            return Take(a);
        }
        """,
        """
        class Slow { public virtual uint Run(uint a) => a; }
        class Fast : Slow { public override uint Run(uint a) => Bmi2.ParallelBitExtract(a, a); }
        public class Engine
        {
            public Engine() { if (!Bmi2.IsSupported) throw new PlatformNotSupportedException(); }
            public uint Run(uint a) => Bmi2.ParallelBitExtract(a, a);
        }
        """));
}
