using System.Text.Json;
using System.Text.Json.Serialization;

namespace Headroom.Benchmarks.Results;

/// <summary>A folder of result files.</summary>
internal sealed class Store(string folder)
{
    public const int FormatVersion = 1;

    private static readonly JsonSerializerOptions Json = new()
    {
        PropertyNamingPolicy = JsonNamingPolicy.CamelCase,
        DefaultIgnoreCondition = JsonIgnoreCondition.WhenWritingNull,
        WriteIndented = true,
    };

    /// <summary>The stored results by pair id; none if there is no file.</summary>
    public Dictionary<string, T> Read<T>(string architecture, string runtime)
        where T : IPairResult
    {
        string path = PathOf<T>(architecture, runtime);
        if (!File.Exists(path))
        {
            return [];
        }

        try
        {
            string text = File.ReadAllText(path);
            int version = JsonSerializer.Deserialize<Header>(text, Json)?.FormatVersion ?? 0;
            return version == FormatVersion
                ? JsonSerializer.Deserialize<ResultFile<T>>(text, Json)!.Pairs.ToDictionary(result => result.Pair)
                : throw new BenchmarkException(
                    $"{path} has format version {version}, and this program reads version {FormatVersion}.");
        }
        catch (Exception error) when (error is JsonException or ArgumentException)
        {
            throw new BenchmarkException($"{path} is not a result file: {error.Message}");
        }
    }

    /// <summary>
    /// Replaces the results of these pairs, keeps the others, and drops those of pairs that are gone.
    /// </summary>
    public void Merge<T>(string architecture, string runtime, IEnumerable<T> results)
        where T : IPairResult
    {
        Dictionary<string, T> merged = Read<T>(architecture, runtime);
        foreach (T result in results)
        {
            merged[result.Pair] = result;
        }

        List<T> pairs = merged.Values
            .Where(result => Pair.All.Any(pair => pair.Id == result.Pair))
            .OrderBy(result => result.Pair, StringComparer.Ordinal)
            .ToList();
        string text = JsonSerializer.Serialize(new ResultFile<T>(FormatVersion, architecture, runtime, pairs), Json);
        string path = PathOf<T>(architecture, runtime);
        Directory.CreateDirectory(folder);

        // An interrupted run must not leave half a file.
        File.WriteAllText(path + ".tmp", text.ReplaceLineEndings("\n") + "\n");
        File.Move(path + ".tmp", path, overwrite: true);
    }

    private string PathOf<T>(string architecture, string runtime) =>
        Path.Combine(folder, $"{architecture}-{runtime}{(typeof(T) == typeof(PairEvidence) ? "-code" : "")}.json");

    private sealed record Header(int FormatVersion);
}
