namespace Pairs.Guidance.SpanTable.After;

internal sealed class Workload
{
    private readonly byte[] nibbles = Inputs.Bytes(500, max: 16);

    private static ReadOnlySpan<byte> BitsSet => [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

    public int Run()
    {
        int bits = 0;
        foreach (byte nibble in nibbles)
            bits += BitsSet[nibble];
        return bits;
    }
}
