using Headroom.Benchmarks.Results;

namespace Headroom.Benchmarks;

/// <summary>What the <see cref="Inspector"/> saw on one host.</summary>
internal sealed record Inspection(string RuntimeVersion, List<Observation> Observations, List<Outcome> Checks)
{
    /// <summary>The listing that holds each pair's code, by pair id.</summary>
    public Dictionary<string, JitLog> Code { get; init; } = [];

    public IEnumerable<Observation> Of(Pair pair) => Observations.Where(observation => observation.Pair == pair.Id);

    public Change CodeBytes(Pair pair) => new(
        Code[pair.Id].CodeBytes(pair.Namespace(Variant.Before)),
        Code[pair.Id].CodeBytes(pair.Namespace(Variant.After)));
}
