using System.Runtime.Intrinsics;
using System.Runtime.Intrinsics.X86;

namespace Pairs.HR5001.HexEncoding.Before;

[Pair("Encode as hex", Sizes = [30, 1000], Target = 1.0)]
internal sealed class Workload(int size)
{
    private readonly byte[] data = Inputs.Bytes(size);
    private readonly byte[] text = new byte[2 * size];

    public void Run() => Hex.Encode(data, text);

    public byte[] Result() => text;
}

internal static class Hex
{
    private static ReadOnlySpan<byte> Digits => "0123456789ABCDEF"u8;

    public static unsafe void Encode(ReadOnlySpan<byte> data, Span<byte> text)
    {
        int i = 0;
        if (Ssse3.IsSupported && text.Length >= 2 * data.Length)
        {
            var digits = Vector128.Create(Digits);
            var nibble = Vector128.Create((byte)15);
            fixed (byte* source = data, target = text)
            {
                for (; i <= data.Length - 16; i += 16)
                {
                    var block = Sse2.LoadVector128(source + i);
                    var high =
                        Ssse3.Shuffle(digits, Sse2.And(Sse2.ShiftRightLogical(block.AsUInt16(), 4).AsByte(), nibble));
                    var low = Ssse3.Shuffle(digits, Sse2.And(block, nibble));
                    Sse2.Store(target + (2 * i), Sse2.UnpackLow(high, low));
                    Sse2.Store(target + (2 * i) + 16, Sse2.UnpackHigh(high, low));
                }
            }
        }

        for (; i < data.Length; i++)
        {
            text[2 * i] = Digits[data[i] >> 4];
            text[(2 * i) + 1] = Digits[data[i] & 15];
        }
    }
}
