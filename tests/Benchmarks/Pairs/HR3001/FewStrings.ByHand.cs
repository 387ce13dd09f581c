namespace Pairs.HR3001.FewStrings.ByHand;

internal sealed class Workload
{
    private readonly string[] words = Inputs.Words(4);

    public string Run() => string.Concat(words[1], ", ", words[0]);
}
