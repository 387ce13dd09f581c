namespace Headroom.Analyzers.Semantics;

/// <summary>The CPUs on which a condition may be true, and those on which it may be false.</summary>
internal sealed record CpuOutcome(CpuSet WhenTrue, CpuSet WhenFalse)
{
    /// <summary>Whether the CPU alone decides the result.</summary>
    public bool IsDecided => !WhenTrue.Overlaps(WhenFalse);

    /// <summary>Whether some CPU can only get one of the results.</summary>
    public bool DependsOnCpu => WhenTrue != WhenFalse && !WhenTrue.IsEmpty && !WhenFalse.IsEmpty;

    public static CpuOutcome operator !(CpuOutcome test) => new(test.WhenFalse, test.WhenTrue);

    public CpuSet When(bool result) => result ? WhenTrue : WhenFalse;

    public CpuOutcome And(CpuOutcome right) =>
        new(WhenTrue & right.WhenTrue, WhenFalse | (WhenTrue & right.WhenFalse));

    public CpuOutcome Or(CpuOutcome right) => !(!this).And(!right);

    /// <summary>The outcome of a variable that holds either value.</summary>
    public CpuOutcome Either(CpuOutcome other) => new(WhenTrue | other.WhenTrue, WhenFalse | other.WhenFalse);

    /// <summary>The outcome at a point that only these CPUs get to.</summary>
    public CpuOutcome On(CpuSet cpus) => new(WhenTrue & cpus, WhenFalse & cpus);
}
