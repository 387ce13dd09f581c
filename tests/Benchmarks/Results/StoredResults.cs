namespace Headroom.Benchmarks.Results;

/// <summary>All the result files of a store, each by pair id.</summary>
internal sealed class StoredResults(Store store)
{
    public Dictionary<string, PairTiming> X64Net10 { get; } = store.Read<PairTiming>(Host.X64, Host.Net10);

    public Dictionary<string, PairTiming> X64Net8 { get; } = store.Read<PairTiming>(Host.X64, Host.Net8);

    public Dictionary<string, PairTiming> Arm64Net10 { get; } = store.Read<PairTiming>(Host.Arm64, Host.Net10);

    public Dictionary<string, PairTiming> Arm64Net8 { get; } = store.Read<PairTiming>(Host.Arm64, Host.Net8);

    public Dictionary<string, PairEvidence> Arm64Code { get; } = store.Read<PairEvidence>(Host.Arm64, Host.Net10);

    /// <summary>A checkout's results. An Arm64 record that a pair does not need lapses when the pair changes.</summary>
    public static StoredResults Of(Repository repository)
    {
        var results = new StoredResults(new Store(repository.Measurements));
        foreach (Pair pair in Pair.All.Where(pair => !pair.NeedsArm64Evidence))
        {
            if (results.Arm64Code.GetValueOrDefault(pair.Id)?.Origin.Source != repository.Fingerprint(pair))
            {
                results.Arm64Code.Remove(pair.Id);
            }
        }

        return results;
    }

    public IEnumerable<IPairResult> OnX64(Pair pair) =>
        Present(X64Net10.GetValueOrDefault(pair.Id), X64Net8.GetValueOrDefault(pair.Id));

    public IEnumerable<IPairResult> OnArm64(Pair pair) => Present(
        Arm64Net10.GetValueOrDefault(pair.Id),
        Arm64Net8.GetValueOrDefault(pair.Id),
        Arm64Code.GetValueOrDefault(pair.Id));

    private static IEnumerable<IPairResult> Present(params IPairResult?[] results) => results.OfType<IPairResult>();
}
