using System.Buffers;

namespace Pairs.HR3004.ManyChars.After;

[Pair("`IndexOfAny` with a static array of seven", Target = 1.7)]
internal sealed class Workload
{
    private readonly string name = Inputs.Text(30) + "|";

    public bool Run() => FileNames.IsValid(name);
}

internal static class FileNames
{
    private static readonly SearchValues<char> Reserved = SearchValues.Create("<>:|?*\"");

    public static bool IsValid(string name) => name.AsSpan(0, name.Length).IndexOfAny(Reserved) < 0;
}
