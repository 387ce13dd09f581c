namespace Pairs.HR4004.EqualBytes.ByHand;

internal sealed class Workload(int size)
{
    private readonly byte[] stored = Inputs.Bytes(size), received = Inputs.Bytes(size);

    public bool Run() => stored.AsSpan().SequenceEqual(received);
}
