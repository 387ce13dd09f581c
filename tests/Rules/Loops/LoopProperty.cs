using System.Diagnostics;
using CsCheck;

namespace Headroom.Tests.Loops;

/// <summary>
/// Holds a rule against the <see cref="Contract"/> on generated methods. A plain run is short and always the same.
/// <c>HEADROOM_PROPERTY_SECONDS</c> runs each property that long, and <c>HEADROOM_PROPERTY_SEED</c> moves its start.
/// </summary>
/// <param name="Id">The rule whose Fix All is applied.</param>
/// <param name="Methods">Gives public static methods named <c>F</c>.</param>
/// <param name="Template">The members that the methods share, and the options to compile them with.</param>
public sealed record LoopProperty(string Id, Gen<string> Methods, Fixture Template)
{
    /// <summary>Compiling costs far more than running, so methods are tried in batches.</summary>
    public int BatchSize { get; init; } = 25;

    public int Batches { get; init; } = 4;

    /// <returns>How many methods were tried, and how many of them the fix changed.</returns>
    public async Task<(int Tried, int Rewritten)> CheckAsync()
    {
        ulong seconds = Setting("HEADROOM_PROPERTY_SECONDS") ?? 0;
        ulong first = Setting("HEADROOM_PROPERTY_SEED") ?? 1;
        var clock = Stopwatch.StartNew();
        var (tried, rewritten) = (0, 0);
        for (ulong seed = first; seed < first + (ulong)Batches || clock.Elapsed.TotalSeconds < seconds; seed++)
        {
            string[] methods = Generate(seed);
            try
            {
                // One method may always throw, but of a whole batch some rewritten one has to run to its end.
                var batch = Combine(methods);
                var outcome = await Contract.CheckFixAsync(Id, batch, Workspaces.Load(batch));
                tried += methods.Length;
                rewritten += Named(methods).Count(method => !Squeeze(outcome.Text).Contains(Squeeze(method)));
            }
            catch (Exception failure)
            {
                Assert.Fail($"HEADROOM_PROPERTY_SEED={seed}\n{await NarrowAsync(methods) ?? failure.ToString()}");
            }
        }

        return (tried, rewritten);
    }

    public string[] Generate(ulong seed) =>
        Methods.Array[BatchSize].Generate(new PCG(1, seed * 0x9E3779B97F4A7C15), null, out _);

    public Fixture Combine(string[] methods) =>
        Template with { Source = string.Join("\n\n", [.. Named(methods), Template.Source]) };

    private static IEnumerable<string> Named(string[] methods) =>
        methods.Select((method, number) => method.Replace(" F(", $" F{number}("));

    private static string Squeeze(string text) =>
        string.Concat(text.Where(character => !char.IsWhiteSpace(character)));

    private static ulong? Setting(string name)
    {
        if (Environment.GetEnvironmentVariable(name) is not { Length: > 0 } text)
        {
            return null;
        }

        return ulong.TryParse(text, out ulong value)
            ? value
            : throw new InvalidOperationException($"{name} must be a whole number, not '{text}'.");
    }

    /// <summary>The failure of the shortest method that also fails alone.</summary>
    private async Task<string?> NarrowAsync(string[] methods)
    {
        foreach (string method in methods.OrderBy(method => method.Length))
        {
            var alone = Combine([method]);
            if (await Record.ExceptionAsync(() => Contract.CheckAsync(Id, alone, thorough: false)) is { } failure)
            {
                return $"{method}\n{failure.Message}";
            }
        }

        return null;
    }
}
