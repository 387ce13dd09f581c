namespace Headroom.Analyzers.Rules.Simd;

/// <summary>One function of a wide kernel, of which a 128-bit copy is being planned.</summary>
/// <remarks>A <i>block</i> is the memory that one vector covers.</remarks>
internal sealed class WidePart
{
    public const int NarrowBytes = 16;

    private readonly PortPlan _plan;

    public WidePart(KernelPart part, Kernel kernel, PortPlan plan)
    {
        (Part, Kernel, _plan) = (part, kernel, plan);
        Regions = IsOwn ? [.. plan.AddedPath!.Original, kernel.Guard.Condition] : [part.Function];
        Operations = [.. part.Operations, .. IsOwn ? Regions.SelectMany(Functions.OperationsOf) : []];
        Accesses = [.. part.Operations.Select(VectorAccess.Of).OfType<VectorAccess>().Select(WithLoop)];
        Loops = [.. Accesses.Select(access => access.Loop).OfType<Loop>().Distinct()];
    }

    public KernelPart Part { get; }

    public Kernel Kernel { get; }

    public bool IsOwn => Part == Kernel.Own;

    /// <summary>How many narrow vectors make a wide one.</summary>
    public int Ratio => Kernel.Width / 128;

    /// <summary>The code that is copied.</summary>
    public List<IOperation> Regions { get; }

    public HashSet<IOperation> Operations { get; }

    public List<VectorAccess> Accesses { get; }

    /// <summary>The loops that repeat a load or a store.</summary>
    public List<Loop> Loops { get; }

    /// <summary>Whether the copy gets a variable of its own, and does not share it with the original.</summary>
    public bool Declares(ISymbol variable)
    {
        var copied = IsOwn ? _plan.AddedPath!.OriginalSpan : Part.Function.Syntax.Span;
        return variable.Locations.Any(declaration => copied.Contains(declaration.SourceSpan));
    }

    public bool HasCopyOf(IMethodSymbol helper) =>
        _plan.InCopies.OfType<HelperRename>().Any(rename => rename.Copy.Method.IsSameAs(helper.OriginalDefinition));

    public void Replace(Replacement replacement) => _plan.InCopies.Add(replacement);

    public void Refuse(string obstacle) => _plan.Refuse(obstacle);

    public void Refuse(SyntaxNode cause) => Refuse($"{cause.Quote()} depends on the vector's width");

    private VectorAccess WithLoop(VectorAccess access) => access with
    {
        Loop = Loop.OfAny(access.Operation.Nearest(outer => outer is ILoopOperation && Operations.Contains(outer))),
    };
}
