namespace Headroom.CodeFixes.Style;

/// <summary>Breaks a written line that is too long: at its widest construct first, and then within the parts.</summary>
internal sealed class LineWrapping(WrittenCode code)
{
    /// <summary>How many nested constructs of one line are tried.</summary>
    private const int MostConstructs = 4;

    public static IEnumerable<TextChange> Restyle(WrittenCode code)
    {
        var (wrapping, lines) = (new LineWrapping(code), code.Text.Lines);
        return code.Spans
            .SelectMany(span => Numbers(lines.IndexOf(span.Start), lines.IndexOf(span.End)))
            .Distinct()
            .Select(number => lines[number])
            .Where(line => !HoldsSeveralStatements(line))
            .SelectMany(line => wrapping.Wrap(
                TextSpan.FromBounds(code.Text.SkipSpaces(line.Start), line.End), code.Text.IndentAt(line.Start)));

        static IEnumerable<int> Numbers(int first, int last) => Enumerable.Range(first, last - first + 1);

        static bool HoldsSeveralStatements(TextLine line) => line.ToString().Contains("; ");
    }

    /// <param name="piece">The text of one line, without its indentation.</param>
    private List<TextChange> Wrap(TextSpan piece, string indent)
    {
        Operations.GuardStack();
        int width = indent.Sum(character => character == '\t' ? code.Style.TabWidth : 1) + piece.Length;
        if (width <= code.Style.MaxLineLength || WidestGaps(piece) is not { } gaps)
        {
            return [];
        }

        string deeper = indent + code.Style.Layout.Step;
        var changes = Wrap(TextSpan.FromBounds(piece.Start, gaps[0].Start), indent);
        for (int i = 0; i < gaps.Count; i++)
        {
            int end = i + 1 < gaps.Count ? gaps[i + 1].Start : piece.End;
            changes.Add(new(gaps[i], code.Text.BreakAt(piece.Start) + deeper));
            changes.AddRange(Wrap(TextSpan.FromBounds(gaps[i].End, end), deeper));
        }

        return changes;
    }

    /// <summary>The spaces to turn into line breaks, or null if breaking the line would not make it clearer.</summary>
    private List<TextSpan>? WidestGaps(TextSpan piece)
    {
        var constructs = code.Root.FindNode(piece)
            .DescendantNodesAndSelf(piece, node => node is not InterpolatedStringExpressionSyntax)
            .Select(node => (Node: node, Width: node.Span.Overlap(piece)?.Length ?? 0))
            .Where(construct => construct.Width * 3 > piece.Length)
            .OrderByDescending(construct => construct.Width)
            .Select(construct => (Gaps: GapsIn(construct.Node, piece), construct.Width))
            .Where(construct => construct.Gaps.Count > 0)
            .Take(MostConstructs);

        // Within a construct that the user wrote on one line, only one that is most of the line is worth breaking.
        return constructs.Where((construct, index) => index == 0 || construct.Width * 3 > piece.Length * 2)
            .Select(construct => construct.Gaps)
            .FirstOrDefault(gaps => gaps.TrueForAll(gap => piece.Contains(gap) && IsFree(gap)));
    }

    private List<TextSpan> GapsIn(SyntaxNode construct, TextSpan piece) =>
    [
        .. LineStarts(construct)
            .Where(token => token.SpanStart > piece.Start && token.SpanStart < piece.End)
            .Select(token => TextSpan.FromBounds(token.GetPreviousToken().Span.End, token.SpanStart)),
    ];

    private bool IsFree(TextSpan gap) => code.MayChange(gap) && string.IsNullOrWhiteSpace(code.Text.ToString(gap));

    /// <summary>The tokens that each start a line when a construct is wrapped.</summary>
    private IEnumerable<SyntaxToken> LineStarts(SyntaxNode node) => node switch
    {
        ArgumentListSyntax list => list.Arguments.Select(argument => argument.GetFirstToken()),
        AttributeArgumentListSyntax list => list.Arguments.Select(argument => argument.GetFirstToken()),
        ParameterListSyntax list => list.Parameters.Select(parameter => parameter.GetFirstToken()),
        ArrowExpressionClauseSyntax body => [body.Expression.GetFirstToken()],
        MemberDeclarationSyntax => node.ChildNodes().OfType<ArrowExpressionClauseSyntax>().SelectMany(LineStarts),
        EqualsValueClauseSyntax { Parent.Parent.Parent: FieldDeclarationSyntax } value => [value.Value.GetFirstToken()],
        ConditionalExpressionSyntax choice => [choice.QuestionToken, choice.ColonToken],
        BinaryExpressionSyntax chain => Operators(chain)
            .OrderBy(token => token.SpanStart)
            .Select(token => code.Style.EndsLinesWithOperators ? token.GetNextToken() : token),
        _ => [],
    };

    /// <summary>The operators of <c>a + b - c</c>, and not those within its operands.</summary>
    private static IEnumerable<SyntaxToken> Operators(BinaryExpressionSyntax chain)
    {
        return chain.DescendantNodesAndSelf(IsLink)
            .Where(IsLink)
            .Select(link => ((BinaryExpressionSyntax)link).OperatorToken);

        bool IsLink(SyntaxNode node) =>
            node is BinaryExpressionSyntax link && Code.PrecedenceOf(link) == Code.PrecedenceOf(chain);
    }
}
