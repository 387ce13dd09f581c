namespace Headroom.Analyzers.Rules.Simd;

/// <summary>Matches a 256- or 512-bit kernel that has no narrower one behind it.</summary>
internal static class WideOnly
{
    public static PortFinding? Match(GuardSite site, RuleContext context)
    {
        if (Kernel.WithoutAlternative(site) is not { HasWork: true, Width: > 128 } kernel
            || (kernel.Width == 512 && VectorWork.HasAlternative(site, 256)))
        {
            return null;
        }

        var planner = new KernelPlanner(kernel, context, narrows: true);
        var plan = planner.Plan;
        if (AddedPath.Obstacle(kernel) is { } obstacle)
        {
            plan.Refuse(obstacle);
        }
        else
        {
            planner.AddPath();
            plan.InCopies.AddRange(AddedPath.RenamedLocals(site));
            var strides = planner.Copied.Select(part => new Strides(part, kernel, plan)).ToList();
            foreach (var part in planner.Copied)
            {
                new Lanewise(part, kernel, plan).Narrow();
            }

            strides.ForEach(part => part.Narrow(strides));
        }

        string advice = $"Arm64 and processors without {(kernel.Width == 256 ? "AVX2" : "AVX-512")} skip this {kernel.Width}-bit path and run the fallback. Add a Vector128 path";
        return PortFinding.Of(site.Location, advice, plan, plan.Hazard ?? KernelRisks.Find(kernel));
    }
}
