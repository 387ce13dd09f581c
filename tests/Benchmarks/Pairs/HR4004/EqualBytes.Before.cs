namespace Pairs.HR4004.EqualBytes.Before;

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

        for (int i = 0; i < left.Length; i++)
        {
            if (left[i] != right[i])
            {
                return false;
            }
        }

        return true;
    }
}
