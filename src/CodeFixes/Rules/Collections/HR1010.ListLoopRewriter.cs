using Headroom.Analyzers.Rules.Collections;

namespace Headroom.CodeFixes.Rules.Collections;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class ListLoopRewriter() : Rewriter<ListLoop>(new ListLoopAnalyzer(), "Read the list as a span")
{
    protected override void Rewrite(ListLoop found, Edit edit)
    {
        var (loop, written) = (found.Loop.Syntax, found.List.Written());
        string list = edit.Text(written);
        string span = $"{edit.Type("System.Runtime.InteropServices.CollectionsMarshal", loop)}.AsSpan({list})";
        if (found.MayBeNull)
        {
            span += $"[..{Code.Receiver(list)}.Count]";
        }

        if (found.Count is null)
        {
            edit.Replace(written, span);
            return;
        }

        string? stem = Naming.Of(written);
        string name = edit.LocalName(Scopes.Beside(loop), stem, $"{stem}Span", "items");
        edit.InsertBefore(loop, $"var {name} = {span};");
        edit.Replace(found.Count, $"{name}.Length");
        found.Reads.ForEach(read => edit.Replace(read.Written(), name));
    }
}
