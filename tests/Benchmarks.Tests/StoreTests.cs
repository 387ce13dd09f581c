namespace Headroom.Benchmarks.Tests;

public sealed class StoreTests : IDisposable
{
    private readonly Samples samples = new();

    public void Dispose() => samples.Dispose();

    /// <summary>
    /// The files in FormatVersion1 stand for those that users have stored. They are never regenerated.
    /// </summary>
    [Fact]
    public void Version1FilesOpen()
    {
        string folder = Path.Combine(Repository.Current.Root, "tests", "Benchmarks.Tests", "FormatVersion1");
        var results = new StoredResults(new Store(folder));

        PairTiming timing = results.X64Net10["HR1004.Numbers"];
        Assert.Equal(Samples.Origin, timing.Origin);
        Assert.Equal(new Change(264, 87), timing.CodeBytes);
        Assert.Equal(
            [new(4, 5, 2.5, 0.1, new(100, 40), new(368, 96)), new(30, 8, 3, 0.2, new(450, 150), new(784, 200), 3.1)],
            timing.Cases);
        Assert.Equal(
            [new(4, After: new(775, 0)), new(30, After: new(2292, 12), Before: new(12821, 30))],
            results.Arm64Code["HR1004.Numbers"].Cases);
    }

    [Fact]
    public void MeasuringOnePairAgainKeepsTheOthers()
    {
        Merge(Samples.Timing("HR1004.Numbers", Samples.Case(2)), Samples.Timing("HR2001.TypeTest", Samples.Case(3)));
        Merge(Samples.Timing("HR1004.Numbers", Samples.Case(4)), Samples.Timing("HR1004.Deleted", Samples.Case(5)));

        var stored = samples.Store.Read<PairTiming>(Host.X64, Host.Net10);
        Assert.Equal(
            [("HR1004.Numbers", 4.0), ("HR2001.TypeTest", 3.0)],
            stored.Select(pair => (pair.Key, pair.Value.Cases[0].Gain)));
    }

    [Theory]
    [InlineData("""{ "formatVersion": 2, "pairs": {} }""", "has format version 2")]
    [InlineData("""{ "formatVersion": 1, "pairs": [""", "is not a result file")]
    [InlineData("""{ "formatVersion": 1 }""", "is not a result file")]
    [InlineData("null", "has format version 0")]
    public void AFileThatCannotBeReadIsNotOverwritten(string text, string message)
    {
        string path = Path.Combine(samples.Folder, "x64-net10.0.json");
        File.WriteAllText(path, text);

        var error = Assert.Throws<BenchmarkException>(() => Merge(Samples.Timing("HR1004.Numbers")));
        Assert.Contains(message, error.Message);
        Assert.Equal(text, File.ReadAllText(path));
    }

    private void Merge(params PairTiming[] timings) => samples.Store.Merge(Host.X64, Host.Net10, timings);
}
