using System.Text.Json;

namespace Pairs.HR7001.Settings.ByHand;

internal sealed class Workload
{
    private static readonly JsonSerializerOptions Indented = new() { WriteIndented = true };

    private readonly Before.Window window = new(800, 600);

    public string Run() => JsonSerializer.Serialize(window, Indented);
}
