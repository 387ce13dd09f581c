namespace Headroom.CodeFixes.Engine;

/// <summary>Keeps the patches of a pass that draw no objection, and finds the reason for each of the others.</summary>
internal sealed class Verifier(Solution solution, DiagnosticCache diagnostics, CancellationToken cancellation)
{
    private readonly Solution _before = solution;
    private readonly Dictionary<Patch, int> _order = [];

    /// <summary>The solution with the kept patches.</summary>
    public Solution Result { get; private set; } = solution;

    public List<Patch> Kept { get; private set; } = [];

    public Dictionary<Patch, string> Refused { get; } = [];

    public Task TryAsync(List<Patch> patches)
    {
        patches.ForEach(patch => _order.Add(patch, _order.Count));
        return SiftAsync(patches);
    }

    /// <summary>Tries patches on top of those kept. It splits them until each objection has one suspect.</summary>
    private async Task SiftAsync(List<Patch> candidates)
    {
        if (candidates.Count == 0)
        {
            return;
        }

        // Insertions at the same place must come out in the same order, whichever patches are tried first.
        List<Patch> all = [.. Kept.Concat(candidates).OrderBy(patch => _order[patch])];
        var after = await _before.ChangeAsync(Patch.Merge(all), cancellation).ConfigureAwait(false);
        var trial = new Trial(_before, after, all, candidates, diagnostics, cancellation);
        var objections = await trial.ObjectionsAsync().ConfigureAwait(false);
        if (objections.Count == 0)
        {
            (Result, Kept) = (after, all);
            return;
        }

        foreach (var group in Narrow(candidates, objections))
        {
            await SiftAsync(group).ConfigureAwait(false);
        }
    }

    /// <summary>Refuses the patches that are known to be at fault, and says what to try next.</summary>
    private List<Patch>[] Narrow(List<Patch> candidates, List<Objection> objections)
    {
        var certain = objections.FindAll(objection => objection.Suspects.Count == 1);
        certain.ForEach(objection => Refused.GetOrAdd(objection.Suspects[0], () => objection.Reason));
        if (certain.Count > 0)
        {
            return [candidates.FindAll(patch => !Refused.ContainsKey(patch))];
        }

        var cleared = candidates.Except(objections.SelectMany(objection => objection.Suspects)).ToList();
        var first = cleared.Count > 0 ? cleared : candidates.GetRange(0, candidates.Count / 2);
        return [first, [.. candidates.Except(first)]];
    }
}
