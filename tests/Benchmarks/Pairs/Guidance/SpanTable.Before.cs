namespace Pairs.Guidance.SpanTable.Before;

[Pair("A `static readonly byte[]` table as `ReadOnlySpan<byte>`")]
internal sealed class Workload
{
    private static readonly byte[] BitsSet = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];
    private readonly byte[] nibbles = Inputs.Bytes(500, max: 16);

    public int Run()
    {
        int bits = 0;
        foreach (byte nibble in nibbles)
            bits += BitsSet[nibble];
        return bits;
    }
}
