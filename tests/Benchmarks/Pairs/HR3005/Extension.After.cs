namespace Pairs.HR3005.Extension.After;

[Pair("Compare a substring", Target = 3.9, Example = true)]
internal sealed class Workload
{
    private readonly string name = Inputs.Text(12) + ".png";

    public bool Run() => Files.IsImage(name);
}

internal static class Files
{
    public static bool IsImage(string name) => name.Length > 4 && name.AsSpan(name.Length - 4) is ".png";
}
