using Headroom.Analyzers.Rules.Types;

namespace Headroom.CodeFixes.Rules.Types;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class AvoidableClosureRewriter()
    : Rewriter<AvoidableClosure>(new AvoidableClosureAnalyzer(), "Avoid the closure")
{
    protected override void Rewrite(AvoidableClosure closure, Edit edit)
    {
        if (closure is StateArgument state)
        {
            new StateArgumentWriter(state, edit).Write();
        }
        else
        {
            edit.Replace(closure.Lambda, edit.Text(((Forwarder)closure).Group));
        }
    }
}
