using System.Text.Json;

namespace Headroom.Tool.Workloads;

/// <summary>The profile of <c>launchSettings.json</c> that <c>dotnet run</c> would take.</summary>
internal sealed record LaunchSettings(
    string? CommandName = null,
    string? CommandLineArgs = null,
    string? ApplicationUrl = null,
    Dictionary<string, string>? EnvironmentVariables = null)
{
    private static readonly JsonSerializerOptions Options = new(JsonSerializerDefaults.Web)
    {
        ReadCommentHandling = JsonCommentHandling.Skip,
        AllowTrailingCommas = true,
    };

    public static LaunchSettings Of(string project)
    {
        string path = Path.Combine(Path.GetDirectoryName(project)!, "Properties", "launchSettings.json");
        try
        {
            var file = File.Exists(path) ? JsonSerializer.Deserialize<Content>(File.ReadAllText(path), Options) : null;
            return file?.Profiles?.Values.FirstOrDefault(profile => profile?.CommandName == "Project") ?? new();
        }
        catch (JsonException problem)
        {
            throw new UserException($"{path} cannot be read: {problem.Message}");
        }
    }

    public Dictionary<string, string> Variables()
    {
        var variables = new Dictionary<string, string>(EnvironmentVariables ?? []);
        if (ApplicationUrl is not null)
        {
            variables.TryAdd("ASPNETCORE_URLS", ApplicationUrl);
        }

        return variables;
    }

    private sealed record Content(Dictionary<string, LaunchSettings?>? Profiles);
}
