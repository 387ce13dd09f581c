namespace Pairs.HR4004.EqualBytes.After;

[Pair("Compare two equal byte arrays", Sizes = [4, 30, 1000])]
internal sealed class Workload(int size)
{
    private readonly byte[] stored = Inputs.Bytes(size), received = Inputs.Bytes(size);

    public bool Run() => Blocks.AreEqual(stored, received);
}

internal static class Blocks
{
    public static bool AreEqual(byte[] left, byte[] right)
    {
        if (left.Length != right.Length)
        {
            return false;
        }

        return left.AsSpan().SequenceEqual(right.AsSpan());
    }
}
