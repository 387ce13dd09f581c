using System.Text;

namespace Pairs.GuidanceThatPays.NeedlessCopy.After;

internal sealed class Workload
{
    private readonly ReadOnlyMemory<byte> payload = Inputs.Bytes(200, min: 32, max: 127);

    public string Run() => Encoding.UTF8.GetString(payload.Span);
}
