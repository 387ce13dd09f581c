using System.Text;

namespace Pairs.HR8002.Decode.After;

[Pair("Decode 200 bytes of a memory", Target = 1.4)]
internal sealed class Workload
{
    private readonly ReadOnlyMemory<byte> payload = Inputs.Bytes(200, min: 32, max: 127);

    public string Run() => Messages.Text(payload);
}

internal static class Messages
{
    public static string Text(ReadOnlyMemory<byte> payload) => Encoding.UTF8.GetString(payload.Span);
}
