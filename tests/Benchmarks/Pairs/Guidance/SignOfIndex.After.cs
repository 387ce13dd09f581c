namespace Pairs.Guidance.SignOfIndex.After;

internal sealed class Workload
{
    private readonly string[] words = Inputs.Words(100);

    public int Run()
    {
        int count = 0;
        foreach (string word in words)
        {
            if (word.IndexOf('e') >= 0)
                count++;
        }

        return count;
    }
}
