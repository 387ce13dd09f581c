using System.Runtime.Intrinsics;

namespace Pairs.HR5004.Blending.After;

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
        if (Vector128.IsHardwareAccelerated)
        {
            for (; i <= length - 16; i += 16)
            {
                Vector128.Max(Vector128.Load(row + i), Vector128.Load(layer + i)).Store(row + i);
            }
        }

        for (; i < length; i++)
        {
            row[i] = Math.Max(row[i], layer[i]);
        }
    }
}
