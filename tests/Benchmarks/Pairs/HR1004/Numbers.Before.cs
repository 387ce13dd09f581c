namespace Pairs.HR1004.Numbers.Before;

[Pair("Sort `int` values", Sizes = [4, 30, 1000], Target = 2.9)]
internal sealed class Workload(int size)
{
    private readonly int[] scores = Inputs.Ints(size);

    public int[] Run() => Scores.Ranked(scores);
}

internal static class Scores
{
    public static int[] Ranked(int[] scores) => scores.OrderBy(score => score).ToArray();
}
