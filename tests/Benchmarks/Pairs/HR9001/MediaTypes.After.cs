namespace Pairs.HR9001.MediaTypes.After;

[Pair("A dictionary of three strings for one lookup", Example = true, Target = 8.5)]
internal sealed class Workload
{
    private readonly string extension = ".png";

    public string Run() => Media.TypeOf(extension);
}

internal static class Media
{
    private static readonly Dictionary<string, string> Types = new Dictionary<string, string>
    {
        [".html"] = "text/html",
        [".jpg"] = "image/jpeg",
        [".png"] = "image/png",
    };

    public static string TypeOf(string extension)
    {
        return Types.GetValueOrDefault(extension, "application/octet-stream");
    }
}
