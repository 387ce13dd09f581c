namespace Headroom.Analyzers.Rules.Simd;

/// <summary>Finds 256- or 512-bit vector code that has no narrower path behind it.</summary>
[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class WideOnlyAnalyzer() : GuardAnalyzer(Metadata)
{
    public static readonly RuleMetadata Metadata = new("HR5002", "Add a 128-bit path behind a wider one")
    {
        Message = "Arm64 and processors without {0} skip this {1}-bit path and run the fallback. Add a Vector128 path",
        Description = "Arm64 and some x86 processors have only 128-bit vectors, so they run the scalar fallback of "
            + "code that asks for wider ones.",
    };

    protected override Finding? Match(Guard guard, RuleContext context)
    {
        if (Fallbacks.HaveVectorPath(guard, mostBits: 128))
        {
            return null;
        }

        var kernel = Kernel.Behind(guard);
        if (kernel is not { HasWork: true, Width: > 128 })
        {
            return null;
        }

        // The 256-bit path gets the finding.
        if (kernel.Width == 512 && Fallbacks.HaveVectorPath(guard, mostBits: 256))
        {
            return null;
        }

        // A helper that takes or returns a wide vector stands for an instruction. Its callers choose the width.
        if (!kernel.HasLoop && kernel.Own.Symbol is IMethodSymbol helper && Vectors.WidestIn(helper) > 128)
        {
            return null;
        }

        var narrowed = Narrow(kernel, context);
        var inHalves = narrowed.Obstacle is null ? null : Halves.Plan(kernel, context);
        var plan = inHalves ?? narrowed;
        return new PortFinding(guard.Location, plan, kernel.Width == 256 ? "AVX2" : "AVX-512", $"{kernel.Width}")
        {
            ReviewReason = plan.Obstacle ?? plan.Hazard ?? KernelRisks.Find(kernel, context),
            Payoff = inHalves is null ? Payoff.Clear : Halves.PayoffOf(kernel, inHalves),
        };
    }

    /// <summary>Plans a copy of the kernel that takes 128 bits at a time.</summary>
    private static PortPlan Narrow(Kernel kernel, RuleContext context)
    {
        var planner = new KernelPlanner(kernel, PortWidth.Narrowed, context);
        var plan = planner.AddPath();
        if (plan.AddedPath is null)
        {
            return plan;
        }

        var parts = planner.CopiedParts.Select(part => new WidePart(part, kernel, plan)).ToList();
        parts.ForEach(part => new VectorNarrowing(part).Plan());
        parts.ForEach(part => IndexNarrowing.Plan(part, parts));
        return plan;
    }
}
