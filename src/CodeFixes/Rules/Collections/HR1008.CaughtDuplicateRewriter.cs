using Headroom.Analyzers.Rules.Collections;

namespace Headroom.CodeFixes.Rules.Collections;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class CaughtDuplicateRewriter() : Rewriter<CaughtDuplicate>(new CaughtDuplicateAnalyzer(), "Use TryAdd")
{
    protected override void Rewrite(CaughtDuplicate duplicate, Edit edit)
    {
        var (attempt, add) = duplicate;
        var (handler, rest) = (attempt.Catches[0], attempt.Block.Statements.Skip(1).ToList());
        string tryAdd = edit.Text(add.Syntax, [(add.Member.Name.Span, "TryAdd")]);
        int headerEnd = (handler.Declaration?.Span ?? handler.CatchKeyword.Span).End;
        var header = TextSpan.FromBounds(handler.SpanStart, headerEnd);
        if (ReturnedConstant(rest) is { } ifAdded && ReturnedConstant(handler.Block.Statements) == !ifAdded)
        {
            edit.ReplaceStatement(attempt, $"return {(ifAdded ? "" : "!")}{tryAdd};");
        }
        else if (rest.Count == 0 && !handler.Block.Statements.Any())
        {
            edit.ReplaceStatement(attempt, $"{tryAdd};");
        }
        else if (rest.Count == 0)
        {
            edit.Replace(TextSpan.FromBounds(attempt.SpanStart, header.End), $"if (!{tryAdd})");
        }
        else
        {
            edit.Replace(attempt.TryKeyword.Span, $"if ({tryAdd})");
            edit.Remove(attempt.Block.Statements[0]);
            bool needsElse = handler.Block.Statements.Any() || handler.DescendantTrivia().Any(Comments.IsComment);
            edit.Replace(
                needsElse ? header : TextSpan.FromBounds(attempt.Block.Span.End, attempt.Span.End),
                needsElse ? "else" : "");
        }
    }

    /// <summary>The value if the statements are one <c>return true</c> or <c>return false</c>.</summary>
    private static bool? ReturnedConstant(IReadOnlyList<StatementSyntax> statements) =>
        statements.Count == 1 && statements[0] is ReturnStatementSyntax { Expression: LiteralExpressionSyntax literal }
            ? literal.Token.Value as bool?
            : null;
}
