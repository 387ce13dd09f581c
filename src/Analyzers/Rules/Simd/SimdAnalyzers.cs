namespace Headroom.Analyzers.Rules.Simd;

/// <summary>The base of the rules that start from a test of the machine.</summary>
internal abstract class GuardAnalyzer(DiagnosticDescriptor rule) : OperationAnalyzer(rule, OperationKind.Conditional, OperationKind.Loop, OperationKind.Binary)
{
    protected sealed override bool AppliesTo(ProjectContext project) => Guards.AreNeededBy(project);

    protected sealed override Finding? Match(IOperation operation, RuleContext context) =>
        GuardSite.MayBe(operation)
        && GuardSite.Open(operation, Guards.For(context)) is { } site && Match(site, context) is { } finding && site.IsEntered ? finding : null;

    protected abstract Finding? Match(GuardSite site, RuleContext context);
}

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class SingleArchitectureAnalyzer() : GuardAnalyzer(Catalog.SingleArchitecture)
{
    protected override Finding? Match(GuardSite site, RuleContext context) => SingleArchitecture.Match(site, context);
}

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class WideOnlyAnalyzer() : GuardAnalyzer(Catalog.WideOnly)
{
    protected override Finding? Match(GuardSite site, RuleContext context) => WideOnly.Match(site, context);
}

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class UnguardedIntrinsicAnalyzer() : OperationAnalyzer(Catalog.UnguardedIntrinsic, OperationKind.Invocation)
{
    protected override bool AppliesTo(ProjectContext project) => Guards.AreNeededBy(project);

    protected override Finding? Match(IOperation operation, RuleContext context) =>
        Instructions.IsIntrinsic(operation) ? UnguardedIntrinsic.Match((IInvocationOperation)operation, context) : null;
}

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class TwinBranchesAnalyzer() : GuardAnalyzer(Catalog.TwinBranches)
{
    protected override Finding? Match(GuardSite site, RuleContext context) => TwinBranches.Match(site, context);
}
