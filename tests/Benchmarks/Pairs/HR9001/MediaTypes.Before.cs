namespace Pairs.HR9001.MediaTypes.Before;

[Pair("A dictionary of three strings for one lookup", Example = true, Target = 8.5)]
internal sealed class Workload
{
    private readonly string extension = ".png";

    public string Run() => Media.TypeOf(extension);
}

internal static class Media
{
    public static string TypeOf(string extension)
    {
        var types = new Dictionary<string, string>
        {
            [".html"] = "text/html",
            [".jpg"] = "image/jpeg",
            [".png"] = "image/png",
        };
        return types.GetValueOrDefault(extension, "application/octet-stream");
    }
}
