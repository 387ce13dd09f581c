using System.Text.Json;
using System.Text.Json.Serialization;

namespace Pairs.HR7001.WithConverter.Before;

[Pair("With a new converter, which defeats the runtime's own cache")]
internal sealed class Workload
{
    private readonly Shift shift = new(DayOfWeek.Monday, 8);

    public string Run() => Rota.Save(shift);
}

internal sealed record Shift(DayOfWeek Day, int Hours);

internal static class Rota
{
    public static string Save(Shift shift)
    {
        var options = new JsonSerializerOptions();
        options.Converters.Add(new JsonStringEnumConverter());
        return JsonSerializer.Serialize(shift, options);
    }
}
