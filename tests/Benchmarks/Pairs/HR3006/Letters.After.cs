namespace Pairs.HR3006.Letters.After;

[Pair("`char.ToUpper` for 30 letters", Target = 1.5)]
internal sealed class Workload
{
    private readonly string text = Inputs.Text(30);

    public int Run() => Codes.Checksum(text);
}

internal static class Codes
{
    public static int Checksum(string code)
    {
        int sum = 0;
        foreach (char letter in code)
        {
            sum += char.ToUpperInvariant(letter);
        }

        return sum;
    }
}
