using Headroom.Analyzers.Rules.Regexes;

namespace Headroom.CodeFixes.Rules.Regexes;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class UnusedMatchRewriter()
    : Rewriter<UnusedMatch>(new UnusedMatchAnalyzer(), "Ask without building Match objects")
{
    protected override void Rewrite(UnusedMatch found, Edit edit)
    {
        if (found.Loop?.Syntax is ForEachStatementSyntax loop)
        {
            RewriteLoop(found, loop, edit);
        }
        else if (found is { Local: { } local, IsInlined: false })
        {
            HoldAnswer(found, local, edit);
        }
        else
        {
            ReplaceWithCall(found.Queries[0].Whole.Syntax, Negation(found.Queries[0]), found, edit);
        }
    }

    private static void RewriteLoop(UnusedMatch found, ForEachStatementSyntax loop, Edit edit)
    {
        ReplaceWithCall(loop.Expression, prefix: "", found, edit);
        if (!loop.Type.IsVar)
        {
            edit.Replace(loop.Type, edit.Type(RegexCall.Namespace + ".ValueMatch", loop));
        }

        if (found.ChecksNull)
        {
            string exception = edit.Type("System.ArgumentNullException", loop);
            edit.InsertBefore(loop, $"{exception}.ThrowIfNull({edit.Text(found.Call.Input!)});");
        }
    }

    /// <summary>Replaces an expression that holds the call, or reads its local, with the new call.</summary>
    private static void ReplaceWithCall(SyntaxNode whole, string prefix, UnusedMatch found, Edit edit)
    {
        var call = found.Call.Operation.Syntax;
        var name = found.Call.Name!;
        if (found.Local is { } local)
        {
            edit.Remove(local.DeclarationStatement()!);
            edit.Replace(whole, prefix + edit.Text(call, [(name.Span, found.Method)]));
            return;
        }

        edit.Replace(TextSpan.FromBounds(whole.SpanStart, call.SpanStart), prefix);
        edit.Replace(name, found.Method);
        edit.Replace(TextSpan.FromBounds(call.Span.End, whole.Span.End), "");
    }

    /// <summary>Turns the local into a <c>bool</c> or a count, with a name to match.</summary>
    private static void HoldAnswer(UnusedMatch found, IVariableDeclaratorOperation local, Edit edit)
    {
        var statement = local.DeclarationStatement()!;
        var scope = statement.Parent is SwitchSectionSyntax section ? section.Parent! : statement.Parent!;
        bool counts = found.Method == "Count";
        string name = edit.LocalName(scope, AnswerName(local.Symbol.Name, counts), counts ? "matchCount" : "isMatch");
        edit.Replace(found.Call.Name!, found.Method);
        edit.Replace(((VariableDeclaratorSyntax)local.Syntax).Identifier.Span, name);
        if (!statement.Declaration.Type.IsVar)
        {
            edit.Replace(statement.Declaration.Type, counts ? "int" : "bool");
        }

        foreach (var query in found.Queries)
        {
            edit.ReplaceExpression(query.Whole.Syntax, (counts, query.Answer) switch
            {
                (true, Answer.Any) => $"{name} > 0",
                (true, Answer.None) => $"{name} == 0",
                _ => Negation(query) + name,
            });
        }
    }

    /// <summary><c>tagMatch</c> gives <c>tagMatched</c>, and <c>tagMatches</c> gives <c>tagCount</c>.</summary>
    private static string? AnswerName(string name, bool counts)
    {
        if (counts && name.EndsWith("Matches", StringComparison.Ordinal))
        {
            return name.Substring(0, name.Length - "Matches".Length) + "Count";
        }

        return name.EndsWith("Match", StringComparison.Ordinal) ? name + "ed" : null;
    }

    private static string Negation(MatchQuery query) => query.Answer == Answer.None ? "!" : "";
}
