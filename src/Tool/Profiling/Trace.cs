namespace Headroom.Tool.Profiling;

/// <summary>A compiled method of the user's, which may be a lambda or a part of a state machine.</summary>
/// <param name="Path">Its source file, in the user's tree.</param>
/// <param name="Line">A line of its code, counted from 0 as is the column.</param>
internal sealed record CompiledMethod(string Assembly, int Token, string Path, int Line, int Column, int CodeSize);

/// <summary>How many events a method had.</summary>
/// <param name="Samples">A thread that works gives about one each millisecond.</param>
/// <param name="Allocations">There is one for about each 100 KB.</param>
internal readonly record struct Counts(int Samples = 0, int Allocations = 0, int Exceptions = 0)
{
    public static Counts operator +(Counts a, Counts b) =>
        new(a.Samples + b.Samples, a.Allocations + b.Allocations, a.Exceptions + b.Exceptions);
}

/// <summary>What the traces of a workload's processes hold.</summary>
internal sealed class Trace
{
    /// <summary>Each method's own events, and those of the libraries that it calls.</summary>
    public Dictionary<CompiledMethod, Counts> Methods { get; } = [];

    /// <summary>Those with none of the user's code on the stack count too.</summary>
    public Counts Total { get; set; }

    /// <summary>The methods that were compiled, and whether each ran often enough to be optimised.</summary>
    public Dictionary<CompiledMethod, bool> Compiled { get; } = [];

    /// <summary>Whether methods start unoptimised. If not, <see cref="Compiled"/> says nothing of their use.</summary>
    public bool IsTiered => Compiled.ContainsValue(false);

    public double ElapsedSeconds { get; set; }

    public double WorkingSeconds { get; set; }

    public bool CallsNativeCode { get; init; }

    public SharedResources Resources { get; } = new();

    /// <summary>What the workload uses that two runs at once could clash on, or null.</summary>
    public string? SharedResource => CallsNativeCode ? "native libraries" : Resources.Used;
}
