namespace Headroom.Analyzers.Rules.Simd;

/// <summary>A branch for one architecture, and one for the other that comes to the same cross-platform code.</summary>
/// <param name="Kept">The <c>if</c> or <c>?:</c> whose first branch is ported.</param>
/// <param name="Second">
/// The <c>if</c> or <c>?:</c> whose first branch goes. Null if that is the bare <c>else</c> of <paramref name="Kept"/>,
/// under an outer guard for both architectures, so that no test remains.
/// </param>
/// <param name="UnusedHelpers">The declarations of the private helpers that only the second branch calls.</param>
internal sealed record TwinBranches(
    IConditionalOperation Kept, IConditionalOperation? Second, PortPlan Plan, List<SyntaxNode> UnusedHelpers)
    : PortFinding(Kept.Condition.Syntax.GetLocation(), Plan)
{
    public override IEnumerable<SyntaxTree> OtherEditedFiles =>
        base.OtherEditedFiles.Union(UnusedHelpers.Select(helper => helper.SyntaxTree));
}
