namespace Headroom.Benchmarks;

/// <summary>Decides whether the variants of a pair returned the same.</summary>
internal static class Agreement
{
    /// <summary>Says how the observations of one pair differ, or returns null if they agree.</summary>
    /// <param name="elsewhere">
    /// The same pair on another architecture. Where "before" cannot run at all for want of an instruction, "after"
    /// must return what "before" does there.
    /// </param>
    public static string? Failure(IEnumerable<Observation> observations, IEnumerable<Observation> elsewhere)
    {
        foreach (IGrouping<int, Observation> size in observations.GroupBy(observation => observation.Size))
        {
            string? expected = size.Concat(elsewhere)
                .Where(observation => observation.Variant == Variant.Before && observation.Size == size.Key)
                .Select(observation => observation.Result)
                .FirstOrDefault(result => result is not null);
            foreach (Observation observation in size)
            {
                if (FaultOf(observation, expected) is { } fault)
                {
                    return $"{observation.Variant}{(size.Key == 0 ? "" : $" at size {size.Key}")} {fault}";
                }
            }
        }

        return null;
    }

    /// <summary>The verdict on each pair that ran, and on each check.</summary>
    public static List<Outcome> Judge(
        Host host, IEnumerable<Pair> pairs, Inspection inspection, Inspection? elsewhere = null) =>
    [
        .. pairs.Where(pair => inspection.Of(pair).Any())
            .Select(pair => new Outcome(pair.Id, Failure(inspection.Of(pair), elsewhere?.Of(pair) ?? [])))
            .Concat(inspection.Checks)
            .Select(outcome => outcome with { Name = $"{outcome.Name} on {host.Name}" }),
    ];

    private static string? FaultOf(Observation observation, string? expected) => observation switch
    {
        { Error: { } error } => $"threw {error}",
        { Variant: Variant.Before } => null,
        { Result: null } => "is not supported on this processor",
        _ => expected is null || observation.Result == expected ? null : "returns something else than Before",
    };
}
