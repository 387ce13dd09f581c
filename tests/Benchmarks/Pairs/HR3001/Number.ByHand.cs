namespace Pairs.HR3001.Number.ByHand;

internal sealed class Workload
{
    private readonly string[] words = Inputs.Words(4);
    private readonly int line = Inputs.Ints(1)[0];

    public string Run() => $"{words[0]}({line}): {words[1]}";
}
