namespace Headroom.Analyzers.Rules.Simd;

/// <summary>Matches a kernel of at most 128 bits that only one architecture runs, while the other has no vector path.</summary>
internal static class SingleArchitecture
{
    public static PortFinding? Match(GuardSite site, RuleContext context)
    {
        if (Kernel.WithoutAlternative(site) is not { HasWork: true, Width: <= 128 } kernel
            || (kernel.Width == VectorWork.Scalar && VectorWork.HasAlternative(site, VectorWork.Scalar)))
        {
            return null;
        }

        // An early exit leaves no place for a copy that reads well, so there each slower form goes behind its own instruction.
        var planner = new KernelPlanner(kernel, context, narrows: false);
        if (planner.MustStay && site is { RunsWhenTrue: true, Decision: IConditionalOperation } && AddedPath.Obstacle(kernel) is null)
        {
            planner.AddPath();
        }
        else
        {
            planner.PortInPlace();
        }

        string advice = $"{site.TargetName} skips this path and runs the fallback. Port it to {(kernel.Width == VectorWork.Scalar ? "cross-platform methods" : "Vector128")}";
        return PortFinding.Of(site.Location, advice, planner.Plan, planner.Plan.Hazard ?? KernelRisks.Find(kernel));
    }
}
