namespace Pairs.HR7005.Fallback.Before;

[Pair("A text that is no number", Target = 100)]
internal sealed class Workload
{
    private readonly string text = Inputs.Text(4);

    public int Run() => Settings.Number(text, 80);
}

internal static class Settings
{
    public static int Number(string text, int fallback)
    {
        try
        {
            return int.Parse(text);
        }
        catch
        {
            return fallback;
        }
    }
}
