using System.Text;

namespace Pairs.HR7006.Record.Before;

[Pair("Fill a record of 64 bytes", Sizes = [4, 40], Target = 1.4)]
internal sealed class Workload(int size)
{
    private readonly string name = Inputs.Text(size);

    public byte[] Run() => Records.Create(1, name);
}

internal static class Records
{
    public static byte[] Create(byte flags, string name)
    {
        var record = new byte[64];
        record[0] = flags;
        byte[] bytes = Encoding.UTF8.GetBytes(name);
        Array.Copy(bytes, 0, record, 4, bytes.Length);
        return record;
    }
}
