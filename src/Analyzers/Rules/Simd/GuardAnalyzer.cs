namespace Headroom.Analyzers.Rules.Simd;

/// <summary>The base of the rules that start from a <see cref="Guard"/>.</summary>
internal abstract class GuardAnalyzer(RuleMetadata rule)
    : OperationAnalyzer(rule, OperationKind.Conditional, OperationKind.Loop, OperationKind.Binary)
{
    /// <summary>
    /// Each guard takes a pass over its member, so a member with more tests of the CPU is left alone.
    /// </summary>
    private const int MostTests = 64;

    protected sealed override bool AppliesTo(ProjectContext project) => IsaAnalysis.IsNeededBy(project);

    protected sealed override Finding? Match(IOperation operation, RuleContext context)
    {
        var isa = IsaAnalysis.For(context);
        if (Guard.Of(operation, isa) is not { } guard || isa.Within(operation).Tests.Count > MostTests)
        {
            return null;
        }

        // Behind another guard, in this function or in all its callers, the other architecture never gets here.
        if (!guard.LeftOutReaches(operation) || isa.Callers.AllKeepOut(guard.Function, guard.LeftOut))
        {
            return null;
        }

        return Match(guard, context);
    }

    protected abstract Finding? Match(Guard guard, RuleContext context);
}
