using System.Runtime.Intrinsics;
using System.Runtime.Intrinsics.X86;

namespace Pairs.HR5001.HexEncoding.After;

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
        else if (!Ssse3.IsSupported && Vector128.IsHardwareAccelerated && BitConverter.IsLittleEndian && text.Length >= 2 * data.Length)
        {
            var digits = Vector128.Create(Digits);
            var nibble = Vector128.Create((byte)15);
            fixed (byte* source = data, target = text)
            {
                for (; i <= data.Length - 16; i += 16)
                {
                    var block = Vector128.Load(source + i);
                    var high =
                        Vector128.Shuffle(digits, Vector128.ShiftRightLogical(block.AsUInt16(), 4).AsByte() & nibble);
                    var low = Vector128.Shuffle(digits, block & nibble);
                    (Vector128.Shuffle(high, Vector128.Create((byte)0, 255, 1, 255, 2, 255, 3, 255, 4, 255, 5, 255, 6, 255, 7, 255))
                        | Vector128.Shuffle(
                            low,
                            Vector128.Create((byte)255, 0, 255, 1, 255, 2, 255, 3, 255, 4, 255, 5, 255, 6, 255, 7))).Store(target + (2 * i));
                    (Vector128.Shuffle(high, Vector128.Create((byte)8, 255, 9, 255, 10, 255, 11, 255, 12, 255, 13, 255, 14, 255, 15, 255))
                        | Vector128.Shuffle(
                            low,
                            Vector128.Create((byte)255, 8, 255, 9, 255, 10, 255, 11, 255, 12, 255, 13, 255, 14, 255, 15))).Store(target + (2 * i) + 16);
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
