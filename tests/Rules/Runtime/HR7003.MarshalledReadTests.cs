namespace Headroom.Tests.Runtime;

public sealed class MarshalledReadTests() : RuleTests("HR7003")
{
    private static readonly FixtureUsings Usings =
        new("System", "System.Runtime.InteropServices", "System.Threading.Tasks");

    [Fact]
    public Task Reads_blittable_structs_at_any_address()
    {
        var fixture = Usings.Around("""
            public record struct Point(short X, double Y);
            [StructLayout(LayoutKind.Sequential, Pack = 1)]
            public struct Packed { public byte Tag; public Point At; public DayOfWeek Day { get; } public Guid Id; }
            [StructLayout(LayoutKind.Explicit)]
            public unsafe struct Union { [FieldOffset(0)] public long Whole; [FieldOffset(2)] fixed byte Part[4]; }

            static Packed Read(IntPtr p) => Marshal.PtrToStructure<Packed>(p + 1).Tag > 0
                ? (Packed)Marshal.PtrToStructure(p, typeof(Packed))!
                : default;

            public static unsafe object F(int seed)
            {
                byte[] bytes = new byte[64];
                new Random(seed).NextBytes(bytes);
                fixed (byte* p = bytes)
                {
                    long whole = Marshal.PtrToStructure<Union>((IntPtr)(p + 3)).Whole;
                    return (Read(new IntPtr(p)), whole, Marshal.PtrToStructure<int>(new IntPtr(p)));
                }
            }
            """);
        return Fixes(
            fixture with { Checked = true },
            "static unsafe Packed Read(IntPtr p) => Unsafe.ReadUnaligned<Packed>((p + 1).ToPointer()).Tag > 0",
            "? Unsafe.ReadUnaligned<Packed>(p.ToPointer())",
            "Unsafe.ReadUnaligned<int>(p)");
    }

    [Fact]
    public Task Throws_the_same_exception_for_a_null_pointer() => Fixes(
        Usings.Around("""
            public record struct Point(int X, int Y);

            public static Point Read(bool isGeneric, bool isNull)
            {
                IntPtr p = isNull ? IntPtr.Zero : Marshal.StringToHGlobalUni("four");
                return isGeneric ? Marshal.PtrToStructure<Point>(p) : (Point)Marshal.PtrToStructure(p, typeof(Point));
            }
            """),
        "Unsafe.ReadUnaligned<Point>(p.ToPointer()) : Unsafe.ReadUnaligned<Point>(p.ToPointer())");

    [Theory]
    [InlineData("static T F<T>(IntPtr p) where T : unmanaged => Marshal.PtrToStructure<T>(p);", "'T' may have a bool")]
    [InlineData("static async Task F(IntPtr p) => await Task.Delay(Marshal.PtrToStructure<int>(p));", "be unsafe")]
    public Task Asks_for_review(string source, string reason) => Suggests(Usings.Around(source), reason);

    [Fact]
    public Task Ignores_a_struct_whose_field_has_another_type_in_another_configuration() => Ignores("""
        using System.Runtime.InteropServices;
        #if LEGACY
        using Flag = System.Boolean;
        #else
        using Flag = System.Int32;
        #endif

        public struct Inner { public Flag On; }
        public struct Outer { public Inner Value; }

        public static class Fixture
        {
            public static Outer F(nint p) => Marshal.PtrToStructure<Outer>(p);
        }
        """);

    [Fact]
    public Task Ignores_what_marshalling_converts_or_rejects() => Ignores(Usings.Around("""
        public struct Flag { public bool On; }
        public struct Nested { public Flag Inner; }
        public unsafe struct Name { public fixed char Text[4]; }
        public struct Money { public decimal Sum; }
        public struct Moment { public DateTime At; }
        public struct Annotated { [MarshalAs(UnmanagedType.U4)] public int N; }
        public struct Made { public int N; public Made() => Console.Write("made"); }
        public struct Captures(bool on) { public int N; public bool On => on; }
        public struct Pair<T> { public int N; }
        [StructLayout(LayoutKind.Auto)] public struct Loose { public int N; }
        [StructLayout(LayoutKind.Sequential)] public class Box { public int N; }
        public struct Varying
        {
            public int N;
        #if WIDE
            public bool On;
        #endif
        }

        public static object F<T>(IntPtr p) where T : struct => new object[]
        {
            Marshal.PtrToStructure<Nested>(p), Marshal.PtrToStructure<Name>(p), Marshal.PtrToStructure<Money>(p),
            Marshal.PtrToStructure<Moment>(p), Marshal.PtrToStructure<Annotated>(p), Marshal.PtrToStructure<Made>(p),
            Marshal.PtrToStructure<Captures>(p), Marshal.PtrToStructure<Pair<int>>(p), Marshal.PtrToStructure<Loose>(p),
            Marshal.PtrToStructure<Box>(p), Marshal.PtrToStructure<Varying>(p), Marshal.PtrToStructure<DayOfWeek>(p),
            Marshal.PtrToStructure<T>(p), Marshal.PtrToStructure(p, typeof(int)),
            (int?)Marshal.PtrToStructure(p, typeof(int)),
        };
        """));
}
