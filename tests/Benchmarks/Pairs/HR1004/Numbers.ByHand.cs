namespace Pairs.HR1004.Numbers.ByHand;

internal sealed class Workload(int size)
{
    private readonly int[] scores = Inputs.Ints(size);

    public int[] Run() => scores.Order().ToArray();
}
