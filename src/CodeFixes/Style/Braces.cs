namespace Headroom.CodeFixes.Style;

/// <summary>Puts braces around the bare body of a new <c>if</c> or loop, where the file wants them.</summary>
internal static class Braces
{
    public static IEnumerable<TextChange> Restyle(WrittenCode code) =>
        code.Nodes.OfType<StatementSyntax>()
            .Where(body => IsBare(body) && !body.DescendantNodes().OfType<StatementSyntax>().Any())
            .Where(body => code.MayChange(body.Parent!.Span) && code.IsOriginal(body.Parent.Span))
            .Where(_ => code.Style.WantsBraces)
            .SelectMany(body => Enclose(body, code));

    private static bool IsBare(StatementSyntax body) => body is not BlockSyntax && body.IsEmbedded();

    private static TextChange[] Enclose(StatementSyntax body, WrittenCode code)
    {
        var gap = TextSpan.FromBounds(body.GetFirstToken().GetPreviousToken().Span.End, body.SpanStart);
        if (!string.IsNullOrWhiteSpace(code.Text.ToString(gap)))
        {
            return [];
        }

        var layout = code.Style.Layout;
        string newLine = code.Text.BreakAt(gap.Start) + code.Text.IndentAt(body.Parent!.SpanStart);
        string open = layout.OpensOnOwnLine ? newLine + "{" : " {";
        return [new(gap, open + newLine + layout.Step), new(new(body.Span.End, 0), newLine + "}")];
    }
}
