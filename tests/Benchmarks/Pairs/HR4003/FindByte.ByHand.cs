namespace Pairs.HR4003.FindByte.ByHand;

internal sealed class Workload(int size)
{
    private readonly byte[] data = [.. Inputs.Bytes(size - 1, min: 1), 0];

    public int Run() => data.AsSpan().IndexOf((byte)0);
}
