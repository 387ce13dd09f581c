namespace Headroom.Analyzers.Rules.Simd;

/// <summary>What one function contributes to a <see cref="Kernel"/>. <see cref="KernelSearch"/> fills it in.</summary>
internal sealed class KernelPart(IOperation function, IsaReachability flow)
{
    public IOperation Function => function;

    public ISymbol? Symbol => Functions.SymbolOf(function);

    /// <summary>The CPUs that would newly enter it.</summary>
    public CpuSet Entering { get; set; }

    /// <summary>The flow through it once its <see cref="Tests"/> are widened.</summary>
    public IsaReachability Widened { get; set; } = flow;

    /// <summary>The tests of the CPU that have to be widened: the guard, and those that repeat it.</summary>
    public List<IOperation> Tests { get; set; } = [];

    /// <summary>The operations that the other architecture would newly run.</summary>
    public List<IOperation> Operations { get; set; } = [];

    /// <summary>The intrinsics that a CPU without them would newly get to.</summary>
    public List<IInvocationOperation> Intrinsics { get; set; } = [];

    public List<(IOperation Use, KernelPart Callee)> Calls { get; set; } = [];

    /// <summary>Whether a port has to edit it.</summary>
    public bool NeedsChanges => Intrinsics.Count + Tests.Count > 0;

    /// <summary>This part and all that it calls, directly or not.</summary>
    public HashSet<KernelPart> WithCallees()
    {
        HashSet<KernelPart> parts = [this];
        for (var pending = new Stack<KernelPart>(parts); pending.Count > 0;)
        {
            foreach (var (_, callee) in pending.Pop().Calls)
            {
                if (parts.Add(callee))
                {
                    pending.Push(callee);
                }
            }
        }

        return parts;
    }
}
