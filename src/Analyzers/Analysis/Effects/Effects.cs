using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Analysis;

/// <summary>What running a region of code may do. Anything that is not known to be harmless counts as unknown code.</summary>
internal sealed class Effects
{
    private static readonly List<Access> NoAccesses = [];
    private static readonly List<IOperation> NoSteps = [];

    public Effects() => (Reads, Writes, UnknownCode, Throwers, Suspensions, Jumps, Functions) = ([], [], [], [], [], [], []);

    /// <summary>Empties <paramref name="draft"/> into lists of the right size. The empty ones, which are most, are shared.</summary>
    public Effects(Effects draft)
    {
        (Reads, Writes) = (Take(draft.Reads) ?? NoAccesses, Take(draft.Writes) ?? NoAccesses);
        (UnknownCode, Throwers) = (Take(draft.UnknownCode) ?? NoSteps, Take(draft.Throwers) ?? NoSteps);
        (Suspensions, Jumps, Functions) = (Take(draft.Suspensions) ?? NoSteps, Take(draft.Jumps) ?? NoSteps, Take(draft.Functions) ?? NoSteps);
    }

    public List<Access> Reads { get; }

    public List<Access> Writes { get; }

    /// <summary>Calls and other steps that may do anything. Every suspension is one, since other code runs meanwhile.</summary>
    public List<IOperation> UnknownCode { get; }

    /// <summary>Known steps that may throw: element accesses, dereferences, integer division, checked arithmetic, casts and <c>throw</c>.</summary>
    public List<IOperation> Throwers { get; }

    /// <summary>Each <c>await</c> and <c>yield</c>.</summary>
    public List<IOperation> Suspensions { get; }

    /// <summary>Each <c>return</c>, <c>break</c>, <c>continue</c> and <c>goto</c>, whether or not it leaves the region.</summary>
    public List<IOperation> Jumps { get; }

    /// <summary>The lambdas and local functions that the region declares. Their bodies are not part of it.</summary>
    public List<IOperation> Functions { get; }

    /// <summary>Whether the region changes nothing. It may still throw, and may make a new object each time.</summary>
    public bool IsPure => Writes.Count == 0 && UnknownCode.Count == 0 && Jumps.Count == 0;

    public bool MayThrow => Throwers.Count > 0 || UnknownCode.Count > 0;

    /// <summary>Whether the region may be run once more or not at all, with nothing to tell.</summary>
    public bool IsHarmless => IsPure && Throwers.Count == 0;

    /// <summary>The effects of one region. All rules share the result, so it must not be changed.</summary>
    [MethodImpl(Operations.Hot)]
    public static Effects Of(IOperation region) => Memo.Of(region).EffectsOf(region);

    /// <summary>The effects of several regions in turn, in lists that belong to the caller.</summary>
    public static Effects Of(IEnumerable<IOperation> regions)
    {
        var effects = new Effects();
        foreach (var region in regions)
        {
            var part = Of(region);
            Add(part.Reads, effects.Reads);
            Add(part.Writes, effects.Writes);
            Add(part.UnknownCode, effects.UnknownCode);
            Add(part.Throwers, effects.Throwers);
            Add(part.Suspensions, effects.Suspensions);
            Add(part.Jumps, effects.Jumps);
            Add(part.Functions, effects.Functions);
        }

        return effects;
    }

    /// <summary>A step of this region that may change the value of <paramref name="expression"/>, or null if none can.</summary>
    public IOperation? Changing(IOperation expression) => Changing(Of(expression));

    /// <summary>A step of this region that may change something that <paramref name="other"/> reads, or null if none can.</summary>
    public IOperation? Changing(Effects other)
    {
        if (other.UnknownCode.Count > 0)
        {
            return UnknownCode.FirstOrDefault()
                ?? Writes.Where(write => write.Kind != AccessKind.Variable || IsVisible(write)).Select(Step).FirstOrDefault()
                ?? ChangingAny(other.Reads);
        }

        return ChangingAny(other.Reads);
    }

    /// <summary>A step of this region that may change what <paramref name="read"/> reads, or null if none can.</summary>
    public IOperation? Changing(Access read) =>
        WriteTo(read) is { } write ? Step(write) : UnknownCode.Count > 0 && Aliasing.IsOpenToUnknownCode(read) ? UnknownCode[0] : null;

    /// <summary>A known write of this region that may overlap <paramref name="read"/>, or null.</summary>
    public Access? WriteTo(Access read)
    {
        foreach (var write in Writes)
        {
            if (Aliasing.MayOverlap(write, read))
            {
                return write;
            }
        }

        return null;
    }

    private static List<T>? Take<T>(List<T> items)
    {
        var copy = items.Count == 0 ? null : new List<T>(items);
        items.Clear();
        return copy;
    }

    /// <summary>Most lists are empty, and <c>AddRange</c> is slow to find that out.</summary>
    private static void Add<T>(List<T> items, List<T> all)
    {
        if (items.Count > 0)
        {
            all.AddRange(items);
        }
    }

    private IOperation? ChangingAny(List<Access> reads)
    {
        foreach (var read in reads)
        {
            if (Changing(read) is { } step)
            {
                return step;
            }
        }

        return null;
    }

    private static bool IsVisible(Access variable) =>
        Body.Of(variable.Operation) is var body && (body.IsCaptured(variable.Symbol!) || body.IsAddressTaken(variable.Symbol!));

    /// <summary>The assignment or call that makes a write, which reads better in a message than its target.</summary>
    private static IOperation Step(Access write) =>
        write.Operation is IInvocationOperation
            ? write.Operation
            : write.Operation.Nearest(outer => outer is IAssignmentOperation or IIncrementOrDecrementOperation or IInvocationOperation) ?? write.Operation;
}
