namespace Pairs.HR3005.Extension.ByHand;

internal sealed class Workload
{
    private readonly string name = Inputs.Text(12) + ".png";

    public bool Run() => name.Length > 4 && name.AsSpan(name.Length - 4).SequenceEqual(".png");
}
