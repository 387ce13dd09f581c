namespace Headroom.Analyzers.Rules.Simd;

/// <summary>Finds vector code of at most 128 bits that one architecture runs while the other has none.</summary>
[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class SingleArchitectureAnalyzer() : GuardAnalyzer(Metadata)
{
    public static readonly RuleMetadata Metadata = new("HR5001", "Give every architecture the vector path")
    {
        Message = "{0} skips this path and runs the fallback. Port it to {1}",
        Description = "Code behind a test for an x86 instruction set runs its scalar fallback on Arm64, and the other "
            + "way round. The cross-platform Vector128 methods give both the same instructions.",
        SdkTwins = ["CA1516"],
    };

    protected override Finding? Match(Guard guard, RuleContext context)
    {
        if (Fallbacks.HaveVectorPath(guard, mostBits: 128))
        {
            return null;
        }

        // Wider kernels are for HR5002.
        var kernel = Kernel.Behind(guard);
        if (kernel is not { HasWork: true, Width: <= 128 })
        {
            return null;
        }

        // BitOperations already uses the instruction that each architecture has for it.
        bool isScalar = kernel.Width == VectorWork.Scalar;
        if (isScalar && Fallbacks.UseBitInstructions(guard))
        {
            return null;
        }

        var planner = new KernelPlanner(kernel, PortWidth.Unchanged, context);
        var plan = planner.PortInPlaceOrAddPath();
        string portedTo = isScalar ? "cross-platform methods" : "Vector128";
        return new PortFinding(guard.Location, plan, guard.LeftOutName, portedTo)
        {
            ReviewReason = plan.Obstacle ?? plan.Hazard ?? KernelRisks.Find(kernel, context),
        };
    }
}
