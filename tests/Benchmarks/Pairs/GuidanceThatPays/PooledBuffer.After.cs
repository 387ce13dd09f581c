using System.Buffers;

namespace Pairs.GuidanceThatPays.PooledBuffer.After;

internal sealed class Workload
{
    private readonly MemoryStream stream = new(Inputs.Bytes(4096));

    public int Run()
    {
        stream.Position = 0;
        byte[] buffer = ArrayPool<byte>.Shared.Rent(128 * 1024);
        int last = buffer[stream.Read(buffer) - 1];
        ArrayPool<byte>.Shared.Return(buffer);
        return last;
    }
}
