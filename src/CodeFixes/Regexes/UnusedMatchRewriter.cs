using Headroom.Analyzers.Rules.Regexes;

namespace Headroom.CodeFixes.Regexes;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class UnusedMatchRewriter() : Rewriter<UnusedMatch>(new UnusedMatchAnalyzer(), "Ask without building Match objects")
{
    protected override void Rewrite(UnusedMatch found, Edit edit)
    {
        var (call, name) = (found.Call.Operation.Syntax, found.Call.Name!);
        var (loop, question) = (found.Loop?.Syntax as ForEachStatementSyntax, found.Questions.FirstOrDefault().Question);
        var (whole, not) = (loop?.Expression ?? question.Whole.Syntax, Not(question));
        if (found.IsInlined)
        {
            edit.Remove(found.Local!.Syntax.Parent!.Parent!);
            edit.Replace(whole, not + edit.Text(call, [(name.Span, found.Method)]));
        }
        else if (found.Local is { } local)
        {
            edit.Replace(name, found.Method);
            HoldAnswer(found, (VariableDeclaratorSyntax)local.Syntax, edit);
        }
        else
        {
            edit.Replace(TextSpan.FromBounds(whole.SpanStart, call.SpanStart), not);
            edit.Replace(name, found.Method);
            edit.Replace(TextSpan.FromBounds(call.Span.End, whole.Span.End), "");
        }

        if (loop is { Type.IsVar: false })
        {
            edit.Replace(loop.Type, edit.Type("System.Text.RegularExpressions.ValueMatch", loop));
        }

        if (found.ChecksNull)
        {
            edit.InsertBefore(loop!, $"{edit.Type("System.ArgumentNullException", loop!)}.ThrowIfNull({edit.Text(found.Call.Input!)});");
        }
    }

    private static string Not(Question? question) => question?.Answer == Answer.None ? "!" : "";

    private static void HoldAnswer(UnusedMatch found, VariableDeclaratorSyntax local, Edit edit)
    {
        var declaration = (VariableDeclarationSyntax)local.Parent!;
        var scope = declaration.Parent!.Parent is SwitchSectionSyntax section ? section.Parent! : declaration.Parent.Parent!;
        bool counts = found.Method == "Count";
        string old = local.Identifier.ValueText;
        string? own = old.EndsWith("Match", StringComparison.Ordinal) ? old + "ed"
            : counts && old.EndsWith("Matches", StringComparison.Ordinal) ? old.Substring(0, old.Length - "Matches".Length) + "Count"
            : null;
        string name = edit.LocalName(scope, own, counts ? "matchCount" : "isMatch");
        edit.Replace(local.Identifier.Span, name);
        if (!declaration.Type.IsVar)
        {
            edit.Replace(declaration.Type, counts ? "int" : "bool");
        }

        foreach (var (_, question) in found.Questions)
        {
            edit.ReplaceExpression(question.Whole.Syntax, (counts, question.Answer) switch
            {
                (true, Answer.Any) => $"{name} > 0",
                (true, Answer.None) => $"{name} == 0",
                _ => Not(question) + name,
            });
        }
    }
}
