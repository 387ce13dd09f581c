namespace Pairs.Guidance.SignOfIndex.Before;

[Pair("`IndexOf(…) >= 0` for `!= -1`")]
internal sealed class Workload
{
    private readonly string[] words = Inputs.Words(100);

    public int Run()
    {
        int count = 0;
        foreach (string word in words)
        {
            if (word.IndexOf('e') != -1)
                count++;
        }

        return count;
    }
}
