namespace Headroom.Tests.Simd;

public sealed class TwinBranchesTests() : SimdTests("HR5004")
{
    [Fact]
    public async Task MergesEachShape()
    {
        string text = await Ports(
            Members("""
                public static int Chain(int a, int b)
                {
                    int result;
                    if (Sse2.IsSupported && a > 0)
                    {
                        var kept = Sse2.AndNot(Vector128.Create(b), Vector128.Create(a)); // x86 inverts the first
                        result = kept[0];
                    }
                    else if (AdvSimd.IsSupported && a > 0)
                    {
                        // Arm inverts the second.
                        Vector128<int> cleared = AdvSimd.BitwiseClear(Vector128.Create(a), Vector128.Create(b));
                        result = cleared[0];
                    }
                    else
                    {
                        result = a & ~b;
                    }

                    return result;
                }

                public static int Returns(int a)
                {
                    if (AdvSimd.IsSupported) return AddNeon(Vector128.Create(a))[0];
                    if (Sse2.IsSupported) return AddSse2(Vector128.Create(a))[0];
                    return a + 1;
                }

                static Vector128<int> AddNeon(Vector128<int> v) => AdvSimd.Add(v, Vector128.Create(1));

                static Vector128<int> AddSse2(Vector128<int> v) => Sse2.Add(Vector128.Create(1), v);

                public static int Choice(int a)
                {
                    var v = Vector128.Create(a);
                    return Sse2.IsSupported ? Sse2.Or(v, v)[0] : AdvSimd.IsSupported ? AdvSimd.Or(v, v)[0] : a;
                }

                public static int Inner(int a)
                {
                    var v = Vector128.Create(a);
                    if (!Sse2.IsSupported && !AdvSimd.IsSupported) return a + a;
                    if (Sse2.IsSupported)
                    {
                        v = Sse2.Add(v, v);
                        a = v[0];
                    }
                    else
                    {
                        v = AdvSimd.Add(v, v);
                        a = v[0];
                    }

                    return a;
                }
                """),
            "result = kept[0];\n}",
            "return Vector128.IsHardwareAccelerated ? (v | v)[0] : a;",
            "return a + a;\nv += v;\na = v[0];\n\nreturn a;");
        Assert.DoesNotContain("AddSse2", text);
    }

    [Theory]
    [InlineData("public static string Name() => \"Neon\";")]
    [InlineData("public static string Name() => nameof(Neon);")]
    [InlineData("#if EXTRA\npublic static int Other() => Neon(1);\n#endif")]
    public Task KeepsAHelperThatIsNamedElsewhere(string use) => Ports(
        Members($$"""
            public static int Twice(int a) => Sse2.IsSupported ? Sse(a) : AdvSimd.IsSupported ? Neon(a) : a + a;

            static int Sse(int a) => Sse2.Add(Vector128.Create(a), Vector128.Create(a))[0];

            static int Neon(int a) => AdvSimd.Add(Vector128.Create(a), Vector128.Create(a))[0];

            {{use}}
            """),
        "static int Neon(int a)");

    [Fact]
    public Task DoesNotMoveOtherMachinesOffTheirFallback() => Reports(
        Members("""
            static Vector128<float> Fused(Vector128<float> a) =>
                Fma.IsSupported ? Fma.MultiplyAdd(a, a, a)
                    : AdvSimd.IsSupported ? AdvSimd.FusedMultiplyAdd(a, a, a)
                    : (a * a) + a;
            """),
        "rounds once");

    [Fact]
    public Task IgnoresBranchesThatOnlyLookAlike() => Ignores(Members("""
        static Vector128<int> Order(Vector128<int> a, Vector128<int> b) =>
            Sse2.IsSupported ? Sse2.AndNot(a, b) : AdvSimd.IsSupported ? AdvSimd.BitwiseClear(a, b) : a;

        static Vector128<float> Floats(Vector128<float> a, Vector128<float> b) =>
            Sse.IsSupported ? Sse.Min(a, b) : AdvSimd.IsSupported ? AdvSimd.Min(a, b) : a;

        static Vector128<int> Bounds(Vector128<int> a, int n) =>
            Sse2.IsSupported && n > 4 ? Sse2.Add(a, a) : AdvSimd.IsSupported && n > 8 ? AdvSimd.Add(a, a) : a;

        static Vector128<int> Slower(Vector128<int> a, Vector128<int> b) =>
            Sse2.IsSupported ? Sse2.UnpackLow(a, b) : AdvSimd.Arm64.IsSupported ? AdvSimd.Arm64.ZipLow(a, b) : a;

        static Vector128<int> Operands(Vector128<int> a, Vector128<int> b) =>
            Sse2.IsSupported ? Sse2.Subtract(a, b) : AdvSimd.IsSupported ? AdvSimd.Subtract(b, a) : a;
        """));
}
