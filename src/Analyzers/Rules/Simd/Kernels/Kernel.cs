namespace Headroom.Analyzers.Rules.Simd;

/// <summary>
/// The vector code behind a guard: all that more CPUs would run if the guard were widened to
/// <c>Vector128.IsHardwareAccelerated</c>, in its own function and in the helpers that it calls.
/// </summary>
/// <param name="Parts">One for each function. The guard's own comes first.</param>
/// <param name="IsCutShort">Whether it calls too many methods to follow.</param>
internal sealed record Kernel(Guard Guard, List<KernelPart> Parts, bool IsCutShort)
{
    public KernelPart Own => Parts[0];

    public IsaAnalysis Isa => Guard.Isa;

    public IEnumerable<IOperation> Operations => Parts.SelectMany(part => part.Operations);

    /// <summary>Whether it computes with vectors or with other intrinsics.</summary>
    public bool HasWork => Operations.Any(VectorWork.Is);

    public bool HasLoop => Guard.Decision is ILoopOperation || Operations.OfType<ILoopOperation>().Any();

    /// <summary>The width of its widest vector, or <see cref="VectorWork.Scalar"/>.</summary>
    public int Width { get; } = Parts.SelectMany(part => part.Operations)
        .Select(operation => Math.Max(VectorWork.WidthOf(operation), Vectors.WidthOf(operation.Type)))
        .DefaultIfEmpty()
        .Max();

    public static Kernel Behind(Guard guard) => new KernelSearch(guard).Run();
}
