using System.Text;

namespace Pairs.GuidanceThatPays.NeedlessCopy.Before;

[Pair("A span for a `ToArray()` copy of 200 bytes that is only read")]
internal sealed class Workload
{
    private readonly ReadOnlyMemory<byte> payload = Inputs.Bytes(200, min: 32, max: 127);

    public string Run() => Encoding.UTF8.GetString(payload.ToArray());
}
