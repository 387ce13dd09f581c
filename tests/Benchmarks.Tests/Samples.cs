using Pairs;

namespace Headroom.Benchmarks.Tests;

/// <summary>Made-up results, and a folder to store them in.</summary>
internal sealed class Samples : IDisposable
{
    public static readonly Origin Origin = new("Test CPU", "10.0.1", new(2026, 1, 2), "source");

    public string Folder { get; } = Directory.CreateTempSubdirectory("headroom").FullName;

    public Store Store => new(Folder);

    public static CaseTiming Case(
        double gain, double error = 0.01, int size = 0, double? byHand = null, double bytesSaved = 0) =>
        new(size, 5, gain, error, new(10 * gain, 10), new(bytesSaved, 0), byHand);

    public static PairTiming Timing(string pair, params CaseTiming[] cases) =>
        new(pair, Origin, new(200, 100), [.. cases]);

    public static Pair Pair(string group = "HR1004", double target = 0, params int[] sizes) =>
        new(group, "Numbers", new PairAttribute("Sort") { Target = target, Sizes = sizes });

    public void Dispose() => Directory.Delete(Folder, recursive: true);
}
