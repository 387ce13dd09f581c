namespace Pairs.HR3005.Characters.After;

[Pair("Iterate over `ToCharArray()` of 40 characters", Target = 1.4)]
internal sealed class Workload
{
    private readonly string text = Inputs.Text(40);

    public int Run() => Checksums.Of(text);
}

internal static class Checksums
{
    public static int Of(string text)
    {
        int sum = 0;
        foreach (char c in text)
        {
            sum += c;
        }

        return sum;
    }
}
