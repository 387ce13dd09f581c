using System.Text.Json;

namespace Pairs.HR7001.Settings.Before;

[Pair("Serialise a small record", Target = 4.4, Example = true)]
internal sealed class Workload
{
    private readonly Window window = new(800, 600);

    public string Run() => Layouts.Save(window);
}

internal sealed record Window(int Width, int Height);

internal static class Layouts
{
    public static string Save(Window window) =>
        JsonSerializer.Serialize(window, new JsonSerializerOptions { WriteIndented = true });
}
