namespace Pairs.HR3002.Digits.After;

[Pair("Count the digits among 1,000 mixed characters")]
internal sealed class Workload
{
    private readonly string text = Inputs.Text(1000, "abcdefXYZ 019_,");

    public int Run() => Words.CountDigits(text);
}

internal static class Words
{
    public static int CountDigits(string text)
    {
        int digits = 0;
        foreach (char c in text)
        {
            if (char.IsAsciiDigit(c))
            {
                digits++;
            }
        }

        return digits;
    }
}
