namespace Pairs.GuidanceThatPays.PooledBuffer.Before;

[Pair("`ArrayPool` for a temporary buffer of 128 KB")]
internal sealed class Workload
{
    private readonly MemoryStream stream = new(Inputs.Bytes(4096));

    public int Run()
    {
        stream.Position = 0;
        byte[] buffer = new byte[128 * 1024];
        return buffer[stream.Read(buffer) - 1];
    }
}
