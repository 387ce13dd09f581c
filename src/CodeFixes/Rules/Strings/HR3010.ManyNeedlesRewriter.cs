using Headroom.Analyzers.Rules.Strings;

namespace Headroom.CodeFixes.Rules.Strings;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class ManyNeedlesRewriter()
    : Rewriter<ManyNeedles>(new ManyNeedlesAnalyzer(), "Search with a SearchValues<string>")
{
    /// <summary>A longer list of strings gets a line for each.</summary>
    private const int LongestLine = 96;

    protected override void Rewrite(ManyNeedles found, Edit edit)
    {
        var (first, last) = (found.Tests[0], found.Tests.Last());
        var text = first.Code.Receiver;
        edit.Import("System", text);
        string span = edit.Text(text) + TextEdits.AsSpan(text, found.MayBeNull);
        string search = $"{(first.IsNegated ? "!" : "")}{span}.ContainsAny({AddField(found, edit)})";

        var chain = last.Test.Parent!.Syntax;
        int start = first.Test.Written().WithParentheses().SpanStart;
        if (start == chain.SpanStart)
        {
            edit.ReplaceApart(chain.WithParentheses(), search);
        }
        else
        {
            edit.Replace(TextSpan.FromBounds(start, chain.Span.End), search);
        }
    }

    private static string AddField(ManyNeedles found, Edit edit)
    {
        var site = found.Tests[0].Code.Receiver;
        string comparison = $"{edit.Type("System.StringComparison", site)}.{found.Tests[0].Comparison}";
        string? subject = Naming.Pascal(Naming.Of(site)) is { Length: > 2 } name ? name : null;
        return edit.AddCachedValue(
            found.Home,
            $"{edit.Type("System.Buffers.SearchValues`1", site)}<string>",
            $"{edit.Type("System.Buffers.SearchValues", site)}.Create({Arguments(found, comparison, edit)})",
            $"{subject}Keywords",
            $"{HomeEdits.MemberAround(site)}Keywords");
    }

    private static string Arguments(ManyNeedles found, string comparison, Edit edit)
    {
        var needles = found.Tests.ConvertAll(test => edit.Text(test.Needle));
        var comments = found.Tests.ConvertAll(test => CommentsAfter(test, found, edit));
        string list = $"[{string.Join(", ", needles)}]";
        if (list.Length > LongestLine || comments.Exists(comment => comment.Length > 0))
        {
            var lines = needles.Zip(comments, (needle, comment) => $"{needle},{comment}");
            list = $"[\n{Code.Indent(Code.Lines(lines))}\n]";
        }

        return $"\n{Code.Indent(list)},\n\t{comparison}";
    }

    /// <summary>The line comments between a test and the next, each on a new line if it had one.</summary>
    private static string CommentsAfter(NeedleTest test, ManyNeedles found, Edit edit)
    {
        var next = found.Tests.ElementAtOrDefault(found.Tests.IndexOf(test) + 1);
        int end = test.Test.Syntax.Span.End;
        var between = TextSpan.FromBounds(end, next?.Test.Syntax.SpanStart ?? end);
        return string.Concat(edit.Model.SyntaxTree.GetRoot().TriviaIn(between)
            .Where(trivia => trivia.IsKind(SyntaxKind.SingleLineCommentTrivia))
            .Select(comment => (edit.Layout.StartsLine(comment.SpanStart) ? "\n" : " ") + edit.Text(comment.Span)));
    }
}
