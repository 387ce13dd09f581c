using Headroom.Analyzers.Rules.Queries;

namespace Headroom.CodeFixes.Rules.Queries;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class ChainLoopRewriter() : Rewriter<ChainLoop>(new ChainLoopAnalyzer(), "Write the query as a loop")
{
    protected override void Rewrite(ChainLoop chain, Edit edit)
    {
        if (chain.Outcome == Outcome.Enumerated)
        {
            FilterInLoop(chain, edit);
            return;
        }

        var (place, call) = (chain.Place, chain.Last.Syntax);
        var result = new ChainResult(chain, edit);
        string loop = new StageWriter(chain, edit).Loop(result);
        if (place.Arrow is { } arrow)
        {
            string keyword = place.Statement is IReturnOperation ? "return " : "";
            string last = result.Ending
                ?? $"{keyword}{edit.Text(arrow.Expression, [(call.Span, result.ValueAt(call))])};";
            edit.GiveBlockBody(arrow, Code.Lines(loop, "", last));
        }
        else if (result.Ending is { } ending)
        {
            edit.ReplaceStatement(place.Syntax, Code.Lines(loop, "", ending));
        }
        else if (result.IsDeclared)
        {
            edit.ReplaceStatement(place.Syntax, loop);
            AddBlankLineAfter(place.Syntax, edit);
        }
        else
        {
            edit.InsertBlockBefore(place.Syntax, loop);
            edit.Replace(call, result.ValueAt(call));
        }
    }

    private static void FilterInLoop(ChainLoop chain, Edit edit)
    {
        var loop = (ForEachStatementSyntax)chain.Place.Syntax;
        var (setup, source) = edit.Prepare(chain.Query.Source, chain.Guard, Scopes.Beside(loop));
        var stages = new StageWriter(chain, edit);
        string skips = Code.Lines(chain.Stages.Select(stage =>
            edit.Block($"if ({stages.Opposite(stage, loop.Identifier.Text)})", "continue;") + "\n"));
        edit.Replace(loop.Expression, source);
        if (loop.Statement is BlockSyntax block && block.OpenBraceToken.EndOfLine() is { } lineEnd)
        {
            edit.Insert(
                lineEnd,
                "\n" + skips.TrimEnd('\n') + Layout.Fixed(edit.Layout.BreakAt(lineEnd)),
                indent: edit.Layout.IndentAt(block.Statements[0].SpanStart));
        }
        else
        {
            edit.InsertBefore((loop.Statement as BlockSyntax)?.Statements[0] ?? loop.Statement, skips);
        }

        if (setup is not null)
        {
            edit.InsertBefore(loop, setup);
        }
    }

    /// <summary>Style analyzers want one after a closing brace.</summary>
    private static void AddBlankLineAfter(SyntaxNode statement, Edit edit)
    {
        var next = statement.NextToken();
        bool hasOne = next.LeadingTrivia.FirstOrDefault().IsKind(SyntaxKind.EndOfLineTrivia);
        if (!hasOne && !next.IsKind(SyntaxKind.CloseBraceToken) && statement.GetLastToken().EndOfLine() is { } lineEnd)
        {
            edit.Insert(lineEnd, Layout.Fixed(edit.Layout.BreakAt(lineEnd)));
        }
    }
}
