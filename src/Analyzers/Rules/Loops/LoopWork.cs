namespace Headroom.Analyzers.Rules.Loops;

/// <summary>What a rewrite takes over from a loop, as far as its guard depends on it.</summary>
/// <param name="Touched">The elements that it reads or writes.</param>
internal sealed record LoopWork(UnitStrideLoop Loop, IReadOnlyList<ElementRange> Touched)
{
    /// <summary>The other invariants that it evaluates, as the loop does in its first iteration.</summary>
    public IReadOnlyList<IOperation> Values { get; init; } = [];

    /// <summary>What must hold besides valid indexes, such as that two buffers do not overlap.</summary>
    public IReadOnlyList<Precondition> Needs { get; init; } = [];

    /// <summary>The loop's test of a flag, which may keep it from starting.</summary>
    public IOperation? FlagTest { get; init; }

    /// <summary>Whether one statement of the first iteration may write before another throws.</summary>
    public bool WritesInStages { get; init; }

    /// <summary>Whether the call throws for an empty part of a buffer, as <c>Array.LastIndexOf</c> may.</summary>
    public bool RejectsEmptyPart { get; init; }

    /// <summary>What stands in the way of any rewrite, even with valid indexes.</summary>
    public string? ReviewReason
    {
        get
        {
            if (Loop.UnknownGetter is { } getter)
            {
                return $"{getter.Quote()} may not give the same in every iteration";
            }

            return Touched.FirstOrDefault(Loop.MayOverwrite) is { } range
                ? $"the loop may write to {range.Buffer.Quote()} through a reference"
                : null;
        }
    }
}
