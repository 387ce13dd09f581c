namespace Headroom.Analyzers.Rules.Simd;

/// <summary>
/// Narrows the index arithmetic of one part. It scales the numbers that stand for the width, and then checks that both
/// the original and the copy walk their buffers one block after another.
/// </summary>
internal static class IndexNarrowing
{
    public static void Plan(WidePart part, List<WidePart> allParts)
    {
        var readings = new IndexReadings(part);
        new WidthConstants(part, readings, Widths(part, allParts, readings)).Scale();

        var faults = part.Loops.Select(loop => new NarrowedLoop(loop, part, readings).Fault())
            .Concat(part.Accesses.Where(access => IsStray(access, part, readings)).Select(access => access.Operation));
        if (faults.FirstOrDefault(fault => fault is not null) is { } first)
        {
            part.Refuse(first.Syntax);
        }

        if (part.IsOwn && !allParts.Exists(HasVectorLoop))
        {
            part.Refuse($"it works on one block of {part.Kernel.Width} bits");
        }
    }

    /// <summary>
    /// The numbers that may stand for the width: the elements in a block, and the steps of the loops.
    /// </summary>
    private static HashSet<long> Widths(WidePart part, List<WidePart> allParts, IndexReadings readings)
    {
        var counts = ElementsPerBlock(part).Any() ? ElementsPerBlock(part) : allParts.SelectMany(ElementsPerBlock);
        var steps = part.Loops.SelectMany(loop => new LoopSteps(loop, readings.Wide).ConstantSteps)
            .Where(step => step is > 1 or (< -1 and > long.MinValue))
            .Select(Math.Abs);
        return [.. counts, .. steps];
    }

    /// <summary>For each buffer that the part uses, how many of its elements a wide vector holds.</summary>
    private static IEnumerable<long> ElementsPerBlock(WidePart part)
    {
        var accessed = part.Accesses.Select(access => access.Buffer.WithoutImplicitConversions().Type);
        var cast = part.Part.Operations.OfType<IInvocationOperation>()
            .Where(call => call.TargetMethod.Name == "Cast" && call.Type.HoldsWideVector())
            .SelectMany(call => call.TargetMethod.TypeArguments);
        return accessed.Concat(cast).Select(buffer => (long)part.Kernel.Width / (Lane.Of(buffer)?.Bits ?? 8));
    }

    /// <summary>
    /// Outside a loop, only the first or the last block may be touched, of a buffer that a loop walks.
    /// </summary>
    private static bool IsStray(VectorAccess access, WidePart part, IndexReadings readings)
    {
        if (access.Loop is not null)
        {
            return false;
        }

        long wide = access.Address(readings.Wide).Constant, narrow = access.Address(readings.Narrow).Constant;
        bool isFirstOrLast = narrow is 0 or -WidePart.NarrowBytes && wide == narrow * part.Ratio;
        return !isFirstOrLast
            || !part.Accesses.Exists(other => other.Loop is not null && other.Variable.IsSameAs(access.Variable));
    }

    private static bool HasVectorLoop(WidePart part) =>
        part.Loops.Count > 0
        || part.Operations.OfType<IForEachLoopOperation>()
            .Any(loop => loop.Collection.WithoutImplicitConversions().Type.HoldsWideVector());
}
