namespace Pairs.HR3004.ManyChars.Before;

[Pair("`IndexOfAny` with a static array of seven", Target = 1.7)]
internal sealed class Workload
{
    private readonly string name = Inputs.Text(30) + "|";

    public bool Run() => FileNames.IsValid(name);
}

internal static class FileNames
{
    private static readonly char[] Reserved = { '<', '>', ':', '|', '?', '*', '"' };

    public static bool IsValid(string name) => name.IndexOfAny(Reserved) < 0;
}
