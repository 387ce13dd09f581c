namespace Headroom.Analyzers.Semantics;

/// <summary>What running a region of code may do. Whatever is not known to be harmless is unknown code.</summary>
/// <param name="UnknownCode">Steps that may do anything. Every suspension is one, as other code runs meanwhile.</param>
/// <param name="Throwers">Known steps that may throw: element accesses, dereferences, divisions, casts.</param>
/// <param name="Suspensions">Each <c>await</c> and <c>yield</c>.</param>
/// <param name="Jumps">Each <c>return</c>, <c>break</c>, <c>continue</c> and <c>goto</c>, wherever it leads.</param>
/// <param name="Functions">The lambdas and local functions that it declares. Their bodies are not part of it.</param>
internal sealed record Effects(
    IReadOnlyList<Access> Reads,
    IReadOnlyList<Access> Writes,
    IReadOnlyList<IOperation> UnknownCode,
    IReadOnlyList<IOperation> Throwers,
    IReadOnlyList<IOperation> Suspensions,
    IReadOnlyList<IOperation> Jumps,
    IReadOnlyList<IOperation> Functions)
{
    /// <summary>Whether the region changes nothing. It may still throw, and may make a new object each time.</summary>
    public bool IsPure => Writes.Count == 0 && UnknownCode.Count == 0 && Jumps.Count == 0;

    public bool MayThrow => Throwers.Count > 0 || UnknownCode.Count > 0;

    /// <summary>Whether the region may be run once more or not at all, with nothing to tell.</summary>
    public bool IsHarmless => IsPure && Throwers.Count == 0;

    public static Effects Of(IOperation region) => Memo.Of(region).EffectsOf(region);

    /// <summary>The effects of several regions in turn.</summary>
    public static Effects Of(IEnumerable<IOperation> regions)
    {
        var parts = regions.Select(Of).ToList();
        return parts.Count == 1 ? parts[0] : new(
            All(part => part.Reads),
            All(part => part.Writes),
            All(part => part.UnknownCode),
            All(part => part.Throwers),
            All(part => part.Suspensions),
            All(part => part.Jumps),
            All(part => part.Functions));

        List<T> All<T>(Func<Effects, IReadOnlyList<T>> select)
        {
            var all = new List<T>();
            foreach (var part in parts)
            {
                all.AddRange(select(part));
            }

            return all;
        }
    }

    public Effects WithoutReads(Func<Access, bool> isLeftOut) => this with { Reads = Except(Reads, isLeftOut) };

    public Effects WithoutWrites(Func<Access, bool> isLeftOut) => this with { Writes = Except(Writes, isLeftOut) };

    public Effects WithoutThrowers(Func<IOperation, bool> isLeftOut) =>
        this with { Throwers = Except(Throwers, isLeftOut) };

    public Effects WithoutUnknownCode(Func<IOperation, bool> isLeftOut) =>
        this with { UnknownCode = Except(UnknownCode, isLeftOut) };

    /// <summary>A step of this region that may change the value of an expression, or null if none can.</summary>
    public IOperation? Changing(IOperation expression) => Changing(Of(expression));

    /// <summary>A step of this region that may change what another region reads, or null if none can.</summary>
    public IOperation? Changing(Effects other)
    {
        // Unknown code reads whatever it can see.
        if (other.UnknownCode.Count > 0 && FirstVisibleChange() is { } change)
        {
            return change;
        }

        return other.Reads.Select(Changing).FirstOrDefault(step => step is not null);
    }

    /// <summary>A step of this region that may change what one read gets, or null if none can.</summary>
    public IOperation? Changing(Access read)
    {
        if (WriteTo(read) is { } write)
        {
            return StepOf(write);
        }

        return UnknownCode.Count > 0 && Aliasing.IsOpenToUnknownCode(read) ? UnknownCode[0] : null;
    }

    /// <summary>A known write of this region that may overlap <paramref name="read"/>, or null.</summary>
    public Access? WriteTo(Access read) => Writes.FirstOrDefault(write => Aliasing.MayOverlap(write, read));

    private static T[] Except<T>(IEnumerable<T> items, Func<T, bool> isLeftOut) =>
        [.. items.Where(item => !isLeftOut(item))];

    private static bool IsVisibleToOtherCode(Access write)
    {
        if (write.Kind != AccessKind.Variable)
        {
            return true;
        }

        var body = Body.Of(write.Operation);
        return body.IsCaptured(write.Symbol!) || body.IsAddressTaken(write.Symbol!);
    }

    /// <summary>The assignment or call that makes a write, which reads better in a message than its target.</summary>
    private static IOperation StepOf(Access write)
    {
        if (write.Operation is IInvocationOperation)
        {
            return write.Operation;
        }

        return write.Operation.Nearest(outer =>
            outer is IAssignmentOperation or IIncrementOrDecrementOperation or IInvocationOperation) ?? write.Operation;
    }

    private IOperation? FirstVisibleChange() =>
        UnknownCode.FirstOrDefault() ?? Writes.Where(IsVisibleToOtherCode).Select(StepOf).FirstOrDefault();
}
