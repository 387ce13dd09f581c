using System.Text;

namespace Pairs.HR7006.Record.After;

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
        ArgumentNullException.ThrowIfNull(name);
        Encoding.UTF8.GetBytes(name, record.AsSpan(4));
        return record;
    }
}
