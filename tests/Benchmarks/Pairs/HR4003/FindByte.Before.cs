namespace Pairs.HR4003.FindByte.Before;

[Pair("Find a byte at the end", Sizes = [4, 30, 1000], Example = true)]
internal sealed class Workload(int size)
{
    private readonly byte[] data = [.. Inputs.Bytes(size - 1, min: 1), 0];

    public int Run() => Text.Terminator(data);
}

internal static class Text
{
    public static int Terminator(ReadOnlySpan<byte> data)
    {
        for (int i = 0; i < data.Length; i++)
        {
            if (data[i] == 0)
            {
                return i;
            }
        }

        return -1;
    }
}
