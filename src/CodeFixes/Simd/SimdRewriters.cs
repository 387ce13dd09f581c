using Headroom.Analyzers.Rules.Simd;

namespace Headroom.CodeFixes.Simd;

internal abstract class PortRewriter(RuleAnalyzer analyzer, string title) : Rewriter<PortFinding>(analyzer, title)
{
    /// <summary>A wider guard lets more machines into the methods that are called behind it.</summary>
    public override bool UncoversOtherMembers => true;

    protected override void Rewrite(PortFinding finding, Edit edit) => new PlanWriter(finding.Plan, edit).Write();
}

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class SingleArchitectureRewriter() : PortRewriter(new SingleArchitectureAnalyzer(), "Port to Vector128");

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class WideOnlyRewriter() : PortRewriter(new WideOnlyAnalyzer(), "Add a Vector128 path");

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class UnguardedIntrinsicRewriter() : PortRewriter(new UnguardedIntrinsicAnalyzer(), "Use the cross-platform form");

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class TwinBranchesRewriter() : Rewriter<TwinBranches>(new TwinBranchesAnalyzer(), "Merge the branches")
{
    /// <inheritdoc cref="PortRewriter.UncoversOtherMembers"/>
    public override bool UncoversOtherMembers => true;

    protected override void Rewrite(TwinBranches twins, Edit edit)
    {
        var (kept, twin) = (twins.Kept, twins.Twin);
        var writer = new PlanWriter(twins.Plan, edit);
        if (twins.IsElse)
        {
            writer.Unwrap(kept.Syntax, kept.WhenTrue.Syntax);
        }
        else if (twin is IConditionalOperation { WhenFalse: null } && kept.WhenFalse is null)
        {
            edit.Remove(twin.Syntax);
        }
        else
        {
            // What followed the second branch now follows the first. Comments at the end of either line stay with their code.
            var second = ((IConditionalOperation)twin).WhenTrue.Syntax;
            var (start, end) = (twin.Syntax is ExpressionSyntax ? kept.WhenTrue.Syntax.Span.End : StatementEdits.EndOfComments(kept.WhenTrue.Syntax), second.Span.End);
            edit.Replace(TextSpan.FromBounds(start, start > kept.WhenTrue.Syntax.Span.End ? StatementEdits.EndOfComments(second) : end), "");
        }

        writer.Write();
        foreach (var helper in twins.Unused)
        {
            edit.In(helper).Remove(helper);
        }
    }
}
