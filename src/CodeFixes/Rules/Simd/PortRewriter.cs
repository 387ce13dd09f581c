using Headroom.Analyzers.Rules.Simd;

namespace Headroom.CodeFixes.Rules.Simd;

/// <summary>The base of the rewriters that only carry out a <see cref="PortPlan"/>.</summary>
internal abstract class PortRewriter(RuleAnalyzer analyzer, string title) : Rewriter<PortFinding>(analyzer, title)
{
    /// <summary>A wider guard lets more CPUs into the methods that are called behind it.</summary>
    public override bool UncoversOtherMembers => true;

    protected override void Rewrite(PortFinding finding, Edit edit) => new PlanWriter(finding.Plan, edit).Write();
}
