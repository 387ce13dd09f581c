using System.Runtime.InteropServices;
using System.Runtime.Intrinsics;

namespace Pairs.HR5003.Ceiling.After;

[Pair("Limit pixel values", Sizes = [1024], Target = 1.0)]
internal sealed class Workload(int size)
{
    private readonly byte[] pixels = Inputs.Bytes(size);

    public void Run() => Pixels.Limit(MemoryMarshal.Cast<byte, Vector128<byte>>(pixels.AsSpan()), 235);

    public byte[] Result() => pixels;
}

public static class Pixels
{
    public static void Limit(Span<Vector128<byte>> blocks, byte brightest)
    {
        var limit = Vector128.Create(brightest);
        foreach (ref var block in blocks)
        {
            block = Vector128.Min(block, limit);
        }
    }
}
