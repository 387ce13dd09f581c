using System.Runtime.Intrinsics.Arm;
using System.Runtime.Intrinsics.X86;

namespace Pairs.HR5004.Blending.Before;

[Pair("Keep the lighter of two rows", Sizes = [1000], Target = 1.0)]
internal sealed class Workload(int size)
{
    private readonly byte[] row = Inputs.Bytes(size);
    private readonly byte[] layer = Inputs.Bytes(size, seed: 2);

    public unsafe void Run()
    {
        fixed (byte* target = row, source = layer)
        {
            Layers.Lighten(target, source, row.Length);
        }
    }

    public byte[] Result() => row;
}

internal static class Layers
{
    public static unsafe void Lighten(byte* row, byte* layer, int length)
    {
        int i = 0;
        if (Sse2.IsSupported)
        {
            for (; i <= length - 16; i += 16)
            {
                Sse2.Store(row + i, Sse2.Max(Sse2.LoadVector128(row + i), Sse2.LoadVector128(layer + i)));
            }
        }
        else if (AdvSimd.IsSupported)
        {
            for (; i <= length - 16; i += 16)
            {
                AdvSimd.Store(row + i, AdvSimd.Max(AdvSimd.LoadVector128(row + i), AdvSimd.LoadVector128(layer + i)));
            }
        }

        for (; i < length; i++)
        {
            row[i] = Math.Max(row[i], layer[i]);
        }
    }
}
