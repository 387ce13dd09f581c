using Headroom.Tests.Regexes;

namespace Headroom.Tests.Runtime;

public sealed class MarshalledReadTests() : RuleTests("HR7003")
{
    private const string Usings = "using System;\nusing System.Runtime.InteropServices;\nusing System.Threading.Tasks;\n\n";

    [Fact]
    public Task Reads_blittable_structs_at_any_address() => Fixes(
        Usings.Around("""
            public record struct Point(short X, double Y);
            [StructLayout(LayoutKind.Sequential, Pack = 1)]
            public struct Packed { public byte Tag; public Point At; public DayOfWeek Day { get; set; } public Guid Id; }
            [StructLayout(LayoutKind.Explicit)]
            public unsafe struct Union { [FieldOffset(0)] public long Whole; [FieldOffset(2)] public fixed byte Part[4]; }

            static Packed Read(IntPtr p) => Marshal.PtrToStructure<Packed>(p + 1).Tag > 0 ? (Packed)Marshal.PtrToStructure(p, typeof(Packed))! : default;

            public static Packed Null() => Read(-1);

            public static unsafe object F(int seed)
            {
                byte[] bytes = new byte[64];
                new Random(seed).NextBytes(bytes);
                fixed (byte* p = bytes)
                {
                    return (Read(new IntPtr(p)), Marshal.PtrToStructure<Union>((IntPtr)(p + 3)).Whole, Marshal.PtrToStructure<int>(new IntPtr(p)));
                }
            }
            """) with { Checked = true },
        "static unsafe Packed Read(IntPtr p) => Unsafe.ReadUnaligned<Packed>((p + 1).ToPointer()).Tag > 0 ? Unsafe.ReadUnaligned<Packed>(p.ToPointer()) : default;",
        "Unsafe.ReadUnaligned<int>(p)");

    [Theory]
    [InlineData("public static T F<T>(IntPtr p) where T : unmanaged => Marshal.PtrToStructure<T>(p);", "'T' may have a bool")]
    [InlineData("public static async Task<int> F(IntPtr p) { await Task.Yield(); return Marshal.PtrToStructure<int>(p); }", "cannot be unsafe")]
    public Task Asks_for_review(string source, string doubt) => Suggests(Usings.Around(source), doubt);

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
            Marshal.PtrToStructure<Nested>(p), Marshal.PtrToStructure<Name>(p), Marshal.PtrToStructure<Money>(p), Marshal.PtrToStructure<Moment>(p), Marshal.PtrToStructure<Annotated>(p),
            Marshal.PtrToStructure<Made>(p), Marshal.PtrToStructure<Captures>(p), Marshal.PtrToStructure<Pair<int>>(p), Marshal.PtrToStructure<Loose>(p), Marshal.PtrToStructure<Box>(p),
            Marshal.PtrToStructure<Varying>(p), Marshal.PtrToStructure<DayOfWeek>(p), Marshal.PtrToStructure<T>(p), Marshal.PtrToStructure(p, typeof(int)), (int?)Marshal.PtrToStructure(p, typeof(int)),
        };
        """));
}
