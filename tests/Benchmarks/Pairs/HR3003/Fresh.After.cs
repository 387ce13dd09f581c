namespace Pairs.HR3003.Fresh.After;

[Pair("Returned as an array")]
internal sealed class Workload
{
    private readonly byte digit = Inputs.Bytes(1, 48, 58)[0];

    public byte[] Run() => Replies.Status(digit);
}

internal static class Replies
{
    public static byte[] Status(byte digit)
    {
        byte[] line = "HTTP/1.1 20_"u8.ToArray();
        line[^1] = digit;
        return line;
    }
}
