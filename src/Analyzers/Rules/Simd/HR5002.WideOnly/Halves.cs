namespace Headroom.Analyzers.Rules.Simd;

/// <summary>
/// Ports a kernel that depends on its width. It keeps its <c>Vector256</c> values and all its index arithmetic, and a
/// CPU without such vectors computes each of them as two halves.
/// </summary>
internal static class Halves
{
    /// <summary>Before this version of .NET, such a CPU computes a <c>Vector256</c> lane by lane.</summary>
    private const int OldestRuntime = 8;

    /// <summary>Null if the kernel cannot be ported in this way.</summary>
    public static PortPlan? Plan(Kernel kernel, RuleContext context)
    {
        if (kernel.Width != 256 || IntrinsicPorter.RuntimeAt(kernel.Guard.Condition.Syntax, context) < OldestRuntime)
        {
            return null;
        }

        // With no scalar loop to replace there is nothing to gain, and the guard may only switch a feature off.
        if (!Fallbacks.HaveLoop(kernel.Guard))
        {
            return null;
        }

        if (kernel.Operations.Any(operation => IsScalarWithoutAvx2(operation) || HasWidthOfCpu(operation)))
        {
            return null;
        }

        var plan = new KernelPlanner(kernel, PortWidth.InHalves, context).PortInPlace();
        return plan.Obstacle is null ? plan : null;
    }

    /// <summary>Scalar code may beat a single block, or one instruction that has become several.</summary>
    public static Payoff PayoffOf(Kernel kernel, PortPlan plan) =>
        kernel.HasLoop && !plan.InPlace.OfType<IntrinsicReplacement>().Any(port => port.KeepsIntrinsic)
            ? Payoff.Clear
            : Payoff.CanLose;

    private static bool IsScalarWithoutAvx2(IOperation operation) =>
        operation is IInvocationOperation { TargetMethod: var method }
        && method.ContainingType.IsWideVector()
        && method.Name.StartsWith("Shuffle", StringComparison.Ordinal);

    /// <summary>
    /// Behind a test for AVX2, code may take it for granted that <c>Vector&lt;T&gt;</c> has 256 bits.
    /// </summary>
    private static bool HasWidthOfCpu(IOperation operation) =>
        operation.Type.Is("System.Numerics.Vector`1")
            || (operation.Callee()?.ContainingType).Is("System.Numerics.Vector`1");
}
