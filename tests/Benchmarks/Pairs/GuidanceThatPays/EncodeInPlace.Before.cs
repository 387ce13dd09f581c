using System.Text;

namespace Pairs.GuidanceThatPays.EncodeInPlace.Before;

[Pair("`Encoding.GetBytes` straight into its destination")]
internal sealed class Workload
{
    private readonly string text = Inputs.Text(40);
    private readonly byte[] packet = new byte[256];

    public byte[] Result() => packet;

    public void Run() => Encoding.UTF8.GetBytes(text).CopyTo(packet, 4);
}
