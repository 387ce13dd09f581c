using Headroom.Analyzers.Rules.Regexes;

namespace Headroom.CodeFixes.Regexes;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class UnusedMatchRewriter() : Rewriter<UnusedMatch>(new UnusedMatchAnalyzer(), "Ask without building Match objects")
{
    protected override void Rewrite(UnusedMatch found, Edit edit)
    {
        var (call, name) = (found.Call.Operation.Syntax, found.Call.Name!);
        if (found.IsInlined)
        {
            var question = found.Questions.FirstOrDefault().Question;
            edit.Remove(found.Local!.Syntax.Parent!.Parent!);
            edit.Replace(question?.Whole.Syntax ?? ((ForEachStatementSyntax)found.Loop!.Syntax).Expression, Not(question) + edit.Text(call, [(name.Span, found.Method)]));
        }
        else
        {
            edit.Replace(name, found.Method);
        }

        if (found.Loop is { Syntax: ForEachStatementSyntax loop })
        {
            edit.Replace(loop.Type, edit.Type("System.Text.RegularExpressions.ValueMatch", loop));
            if (found.ChecksNull)
            {
                edit.InsertBefore(loop, $"{edit.Type("System.ArgumentNullException", loop)}.ThrowIfNull({edit.Text(found.Call.Input!)});");
            }
        }
        else if (found.Local is null)
        {
            var question = found.Questions[0].Question;
            edit.Replace(TextSpan.FromBounds(question.Whole.Syntax.SpanStart, call.SpanStart), Not(question));
            edit.Replace(TextSpan.FromBounds(call.Span.End, question.Whole.Syntax.Span.End), "");
        }
        else if (!found.IsInlined)
        {
            HoldAnswer(found, (VariableDeclaratorSyntax)found.Local.Syntax, edit);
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
