namespace Pairs.HR7004.Key.Before;

[Pair("Hash a `byte[]`", Sizes = [8, 32, 1000], Target = 1.8)]
internal sealed class Workload(int size)
{
    private readonly byte[] key = Inputs.Bytes(size);

    public int Run() => Keys.Hash(key);

    // The two ways give different hashes, so what must agree is which keys hash alike.
    public bool[] Result() => [Run() == Keys.Hash([.. key]), Run() == Keys.Hash([.. key[..^1], (byte)~key[^1]])];
}

internal static class Keys
{
    public static int Hash(byte[] key)
    {
        var hash = new HashCode();
        foreach (byte part in key)
        {
            hash.Add(part);
        }

        return hash.ToHashCode();
    }
}
