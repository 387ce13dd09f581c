using Headroom.Analyzers.Rules.Strings;

namespace Headroom.CodeFixes.Rules.Strings;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class NeedlessSplitRewriter()
    : Rewriter<NeedlessSplit>(new NeedlessSplitAnalyzer(), "Do without the pieces that are not needed")
{
    /// <summary>The span of the string that was split.</summary>
    public static string SpanOf(NeedlessSplit found, Edit edit)
    {
        var text = found.Split.Code.Receiver;
        edit.Import("System", text);
        return edit.Text(text) + TextEdits.AsSpan(text, found.GuardsNull);
    }

    protected override void Rewrite(NeedlessSplit found, Edit edit)
    {
        switch (found)
        {
            case PieceLoop loop:
                PieceLoopWriter.Write(loop, edit);
                break;
            case SplitQuery { Answer: SplitAnswer.EarlyPiece, Index: var index }:
                edit.Insert(found.Split.Code.Syntax.ArgumentList.Arguments[0].Span.End, $", {index + 2}");
                break;
            case SplitQuery query:
                edit.ReplaceApart(query.Whole, Answer(query, edit));
                if (query.Declaration is { } declaration)
                {
                    edit.Remove(declaration);
                }

                break;
        }
    }

    private static string Answer(SplitQuery query, Edit edit)
    {
        string separator = edit.Text(query.Split.Separator!);
        return query.Answer switch
        {
            SplitAnswer.FirstPiece => FirstPiece(query, separator, edit),
            SplitAnswer.LastPiece => LastPiece(query, separator, edit),
            SplitAnswer.PieceCount => $"{SpanOf(query, edit)}.Count({separator}) + 1",
            _ => $"{SpanOf(query, edit)}.Count({separator})",
        };
    }

    private static string FirstPiece(SplitQuery query, string separator, Edit edit)
    {
        string text = edit.Text(query.Split.Code.Receiver);
        var scope = query.Whole.Ancestors().First(outer => outer is BlockSyntax or MemberDeclarationSyntax);
        string end = edit.LocalName(scope, "end", "stop");
        string ordinal = query.SaysOrdinal ? $", {edit.Type("System.StringComparison", query.Whole)}.Ordinal" : "";
        string piece = query.UsesRanges ? $"{text}[..{end}]" : $"{text}.Substring(0, {end})";
        return $"{text}.IndexOf({separator}{ordinal}) is int {end} and >= 0 ? {piece} : {text}";
    }

    private static string LastPiece(SplitQuery query, string separator, Edit edit)
    {
        string text = edit.Text(query.Split.Code.Receiver);
        string start = $"{text}.LastIndexOf({separator}) + 1";
        return query.UsesRanges ? $"{text}[({start})..]" : $"{text}.Substring({start})";
    }
}
