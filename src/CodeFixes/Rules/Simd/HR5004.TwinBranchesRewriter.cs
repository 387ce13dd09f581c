using Headroom.Analyzers.Rules.Simd;

namespace Headroom.CodeFixes.Rules.Simd;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class TwinBranchesRewriter() : Rewriter<TwinBranches>(new TwinBranchesAnalyzer(), "Merge the branches")
{
    /// <inheritdoc cref="PortRewriter.UncoversOtherMembers"/>
    public override bool UncoversOtherMembers => true;

    protected override void Rewrite(TwinBranches twins, Edit edit)
    {
        var writer = new PlanWriter(twins.Plan, edit);
        if (twins.Second is { } second)
        {
            RemoveSecond(twins.Kept, second, edit);
            writer.Write();
        }
        else
        {
            ReplaceWithBranch(twins.Kept, writer.InPlace.Text(twins.Kept.WhenTrue.Syntax, twins.Kept.Syntax), edit);
            writer.Write(except: twins.Kept.Syntax);
        }

        foreach (var helper in twins.UnusedHelpers)
        {
            edit.In(helper).Remove(helper);
        }
    }

    private static void RemoveSecond(IConditionalOperation kept, IConditionalOperation second, Edit edit)
    {
        if (kept.WhenFalse is null && second.WhenFalse is null)
        {
            edit.Remove(second.Syntax);
            return;
        }

        // What followed the second branch now follows the first. A comment that ends a line stays with its code.
        var (from, to) = (kept.WhenTrue.Syntax, second.WhenTrue.Syntax);
        var removed = from is StatementSyntax && StatementEdits.EndOfComments(from) > from.Span.End
            ? TextSpan.FromBounds(StatementEdits.EndOfComments(from), StatementEdits.EndOfComments(to))
            : TextSpan.FromBounds(from.Span.End, to.Span.End);
        edit.Replace(removed, "");
    }

    private static void ReplaceWithBranch(IConditionalOperation decision, string branch, Edit edit)
    {
        if (decision.Syntax is ExpressionSyntax)
        {
            edit.ReplaceExpression(decision.Syntax, branch);
            return;
        }

        // The braces stay where they scope a local, or where only one statement may stand.
        bool dropsBraces =
            decision.WhenTrue is IBlockOperation { Locals.IsEmpty: true } && !decision.Syntax.IsEmbedded();
        edit.ReplaceStatement(decision.Syntax, dropsBraces ? WithoutBraces(branch, edit.Layout) : branch);
    }

    private static string WithoutBraces(string block, Layout layout)
    {
        string oneLevel = layout.Step == "\t" ? "\t" : Layout.Fixed(layout.Step);
        return block.Substring(1, block.Length - 2).Trim().Replace("\n" + oneLevel, "\n");
    }
}
