namespace Pairs.HR3002.Letters.After;

[Pair("Count the letters among 1,000 mixed characters", Target = 1.3, Example = true)]
internal sealed class Workload
{
    private readonly string text = Inputs.Text(1000, "abcdefXYZ 019_,");

    public int Run() => Words.CountLetters(text);
}

internal static class Words
{
    public static int CountLetters(string text)
    {
        int letters = 0;
        foreach (char c in text)
        {
            if (char.IsAsciiLetter(c))
            {
                letters++;
            }
        }

        return letters;
    }
}
