namespace Pairs.HR3005.PathPart.Before;

[Pair("Compare `Path.GetExtension`", Target = 1.5)]
internal sealed class Workload
{
    private readonly string path = "assets/icons/toolbar.png";

    public bool Run() => Files.IsImage(path);
}

internal static class Files
{
    public static bool IsImage(string path) => Path.GetExtension(path) == ".png";
}
