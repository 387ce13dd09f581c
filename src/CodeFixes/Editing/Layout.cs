using System.Runtime.CompilerServices;
using System.Text;

namespace Headroom.CodeFixes.Editing;

/// <summary>Converts between a file's own line ends and indentation and the neutral text of <see cref="Code"/>.</summary>
internal sealed class Layout
{
    // Stand-ins, from Unicode's noncharacters, for line breaks and tabs that must come back as they were: in a string, say.
    private const char FixedReturn = '\uFDD0';
    private const char FixedFeed = '\uFDD1';
    private const char FixedTab = '\uFDD2';

    private static readonly char[] SoughtChars = { FixedReturn, FixedFeed, FixedTab };

    private static readonly ConditionalWeakTable<SyntaxTree, Layout> Known = new();

    private readonly SyntaxNode _root;

    private Layout(SyntaxTree tree)
    {
        Text = tree.GetText();
        _root = tree.GetRoot();
        IsSupported = Text.ToString().IndexOfAny(SoughtChars) < 0;
        var blocks = _root.DescendantNodes().OfType<BlockSyntax>().Where(block => block.Statements.Any() && StartsLine(block.Statements[0].SpanStart)).Take(20).ToList();
        OpensOnOwnLine = blocks.Count(block => StartsLine(block.SpanStart)) * 2 >= blocks.Count;
        var steps = blocks.Select(block => Deeper(block.CloseBraceToken.SpanStart, block.Statements[0].SpanStart))
            .Concat(_root.DescendantNodes().OfType<TypeDeclarationSyntax>().Where(type => type.Members.Any()).Take(1).Select(type => Deeper(type.SpanStart, type.Members[0].SpanStart)));
        Step = steps.Where(step => step.Length > 0).GroupBy(step => step).OrderByDescending(same => same.Count()).FirstOrDefault()?.Key ?? "    ";
    }

    public SourceText Text { get; }

    /// <summary>False for a file that holds the stand-in characters itself, which is left alone.</summary>
    public bool IsSupported { get; }

    /// <summary>One level of indentation.</summary>
    public string Step { get; }

    /// <summary>Whether an opening brace goes on a line of its own.</summary>
    public bool OpensOnOwnLine { get; }

    public static Layout Of(SyntaxTree tree) => Known.GetValue(tree, static key => new Layout(key));

    /// <summary>Marks text that is to be written exactly as it is.</summary>
    public static string Fixed(string text) => text.Replace('\r', FixedReturn).Replace('\n', FixedFeed).Replace('\t', FixedTab);

    public static string WithRealBreaks(string code) => code.Replace(FixedReturn, '\r').Replace(FixedFeed, '\n').Replace(FixedTab, '\t');

    /// <summary>The white space at the start of the line that holds <paramref name="position"/>.</summary>
    public string IndentAt(int position)
    {
        int start = Text.Lines.GetLineFromPosition(position).Start;
        return Text.ToString(TextSpan.FromBounds(start, SkipSpaces(start)));
    }

    public bool StartsLine(int position) => SkipSpaces(Text.Lines.GetLineFromPosition(position).Start) >= position;

    public int SkipSpaces(int position)
    {
        while (position < Text.Length && Text[position] is ' ' or '\t')
        {
            position++;
        }

        return position;
    }

    /// <summary>The line end of the line that holds <paramref name="position"/>, so that a file with mixed ends keeps its regions.</summary>
    public string BreakAt(int position)
    {
        var line = Text.Lines.GetLineFromPosition(position);
        line = line.End == line.EndIncludingLineBreak && line.LineNumber > 0 ? Text.Lines[line.LineNumber - 1] : line;
        return line.End == line.EndIncludingLineBreak ? "\n" : Text.ToString(TextSpan.FromBounds(line.End, line.EndIncludingLineBreak));
    }

    /// <summary>Source text as neutral code, with its later lines relative to the indentation of its first, or to <paramref name="indent"/>.</summary>
    public string Read(TextSpan span, string? indent = null)
    {
        indent ??= IndentAt(span.Start);
        var code = new StringBuilder();
        int position = span.Start;
        for (var line = Text.Lines.GetLineFromPosition(position); line.End < span.End && line.EndIncludingLineBreak <= span.End;)
        {
            code.Append(Text.ToString(TextSpan.FromBounds(position, line.End)));
            var next = Text.Lines[line.LineNumber + 1];
            string own = IndentAt(next.Start);
            bool isBlank = next.Start + own.Length == next.End;
            if (IsInToken(line.End) || (!isBlank && !own.StartsWith(indent, StringComparison.Ordinal)) || (own.Length == 0 && !isBlank && Text[next.Start] == '#'))
            {
                code.Append(Fixed(Text.ToString(TextSpan.FromBounds(line.End, next.Start))));
                position = next.Start;
            }
            else
            {
                position = Math.Min(next.Start + own.Length, span.End);
                string rest = isBlank ? "" : Text.ToString(TextSpan.FromBounds(Math.Min(next.Start + indent.Length, position), position));
                code.Append('\n').Append(Step == "\t" ? rest : Fixed(rest));
            }

            line = next;
        }

        return code.Append(Text.ToString(TextSpan.FromBounds(position, span.End))).ToString();
    }

    /// <summary>Neutral code as it must be written at <paramref name="position"/>. The first line gets no indentation.</summary>
    public string Write(string code, int position, string? indent = null)
    {
        string[] lines = code.Split('\n');
        if (lines.Length == 1)
        {
            return WithRealBreaks(code);
        }

        indent ??= IndentAt(position);
        string lineBreak = BreakAt(position);
        var text = new StringBuilder(lines[0]);
        for (int i = 1; i < lines.Length; i++)
        {
            string content = lines[i].TrimStart('\t');
            text.Append(lineBreak);
            if (content.Length > 0 || i == lines.Length - 1)
            {
                text.Append(indent).Insert(text.Length, Step, lines[i].Length - content.Length).Append(content);
            }
        }

        return WithRealBreaks(text.ToString());
    }

    private bool IsInToken(int position) =>
        _root.FindToken(position) is var token
        && (token.Span.Contains(position)
            || token.Parent?.FirstAncestorOrSelf<InterpolatedStringExpressionSyntax>()?.Span.Contains(position) == true
            || _root.IsDisabledAt(position));

    private string Deeper(int outer, int inner) =>
        (IndentAt(outer), IndentAt(inner)) is var (shallow, deep) && deep.StartsWith(shallow, StringComparison.Ordinal) ? deep.Substring(shallow.Length) : "";
}
