using System.Runtime.Intrinsics;
using System.Runtime.Intrinsics.X86;

namespace Pairs.HR5001.AsciiCheck.Before;

[Pair("Check for ASCII", Sizes = [30, 1000], Target = 1.0)]
internal sealed class Workload(int size)
{
    private readonly byte[] text = Inputs.Bytes(size, max: 128);

    public bool Run() => Utf8.IsAscii(text);
}

internal static class Utf8
{
    public static unsafe bool IsAscii(ReadOnlySpan<byte> text)
    {
        fixed (byte* start = text)
        {
            byte* next = start, end = start + text.Length;
            if (Sse41.IsSupported)
            {
                for (; end - next >= 16; next += 16)
                {
                    if (!Sse41.TestZ(Sse2.LoadVector128(next), Vector128.Create((byte)0x80)))
                    {
                        return false;
                    }
                }
            }

            while (next < end && *next < 0x80)
            {
                next++;
            }

            return next == end;
        }
    }
}
