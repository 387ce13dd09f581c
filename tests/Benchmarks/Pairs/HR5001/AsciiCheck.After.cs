using System.Runtime.Intrinsics;

namespace Pairs.HR5001.AsciiCheck.After;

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
            if (Vector128.IsHardwareAccelerated)
            {
                for (; end - next >= 16; next += 16)
                {
                    if ((Vector128.Load(next) & Vector128.Create((byte)0x80)) != Vector128<byte>.Zero)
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
