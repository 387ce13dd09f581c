using System.Text;
using Microsoft.CodeAnalysis.Diagnostics;

namespace Headroom.CodeFixes.Editing;

/// <summary>Converts between a file's line ends and indentation and the neutral text of <see cref="Code"/>.</summary>
/// <remarks>New lines must match their neighbours, so the config counts only where the file shows nothing.</remarks>
internal sealed class Layout
{
    /// <summary>What <see cref="Encodings.StandIns"/> stand for, in the same order.</summary>
    private const string FixedCharacters = "\r\n\t";

    private const int SampledBlocks = 20;

    private readonly SyntaxNode _root;

    public Layout(SyntaxTree tree, AnalyzerConfigOptions config)
    {
        Text = tree.GetText();
        _root = tree.GetRoot();
        var blocks = _root.DescendantNodes().OfType<BlockSyntax>()
            .Where(block => block.Statements.Any() && StartsLine(block.Statements[0].SpanStart))
            .Take(SampledBlocks)
            .ToList();
        Step = UsualStep(blocks) ?? ConfiguredStep(config);
        OpensOnOwnLine = blocks.Count == 0
            ? config.StyleOption("csharp_new_line_before_open_brace") != "none"
            : blocks.Count(block => StartsLine(block.SpanStart)) * 2 >= blocks.Count;
        ElseOnOwnLine = config.StyleOption("csharp_new_line_before_else") is { } value
            ? value == "true"
            : OpensOnOwnLine;
    }

    public SourceText Text { get; }

    /// <summary>One level of indentation.</summary>
    public string Step { get; }

    /// <summary>Whether an opening brace goes on a line of its own.</summary>
    public bool OpensOnOwnLine { get; }

    public bool ElseOnOwnLine { get; }

    /// <summary>Marks line breaks and tabs that are to be written exactly as they are, as in a string.</summary>
    public static string Fixed(string text) => Translate(text, FixedCharacters, Encodings.StandIns);

    public static string WithRealBreaks(string code) => Translate(code, Encodings.StandIns, FixedCharacters);

    /// <inheritdoc cref="Lines.IndentAt"/>
    public string IndentAt(int position) => Text.IndentAt(position);

    public bool StartsLine(int position) => SkipSpaces(Text.Lines.GetLineFromPosition(position).Start) >= position;

    public int SkipSpaces(int position) => Text.SkipSpaces(position);

    /// <inheritdoc cref="Lines.BreakAt"/>
    public string BreakAt(int position) => Text.BreakAt(position);

    /// <summary>Source text as neutral code.</summary>
    /// <param name="indent">What its later lines are relative to, if not the indentation of its first.</param>
    public string Read(TextSpan span, string? indent = null)
    {
        indent ??= IndentAt(span.Start);
        var code = new StringBuilder();
        int position = span.Start;
        var line = Text.Lines.GetLineFromPosition(position);
        while (line.End < span.End && line.EndIncludingLineBreak <= span.End)
        {
            code.Append(Between(position, line.End));
            var next = Text.Lines[line.LineNumber + 1];
            if (IsInToken(line.End) || MustKeepItsIndent(next, indent))
            {
                code.Append(Fixed(Between(line.End, next.Start)));
                position = next.Start;
            }
            else
            {
                position = Math.Min(SkipSpaces(next.Start), span.End);
                string deeper = IsBlank(next) ? "" : Between(Math.Min(next.Start + indent.Length, position), position);
                code.Append('\n').Append(Step == "\t" ? deeper : Fixed(deeper));
            }

            line = next;
        }

        return code.Append(Between(position, span.End)).ToString();
    }

    /// <summary>Neutral code as it must be written at a position. The first line gets no indentation.</summary>
    public string Write(string code, int position, string? indent = null)
    {
        string[] lines = code.Split('\n');
        var text = new StringBuilder(lines[0]);
        for (int i = 1; i < lines.Length; i++)
        {
            string content = lines[i].TrimStart('\t');
            text.Append(BreakAt(position));
            if (content.Length > 0 || i == lines.Length - 1)
            {
                indent ??= IndentAt(position);
                text.Append(indent).Insert(text.Length, Step, lines[i].Length - content.Length).Append(content);
            }
        }

        return WithRealBreaks(text.ToString());
    }

    private static string Translate(string text, string from, string to) =>
        Enumerable.Range(0, from.Length).Aggregate(text, (result, i) => result.Replace(from[i], to[i]));

    private static string ConfiguredStep(AnalyzerConfigOptions config)
    {
        bool hasSize = int.TryParse(config.StyleOption("indent_size"), out int size) && size is > 0 and <= 16;
        return config.StyleOption("indent_style") == "tab" ? "\t" : new string(' ', hasSize ? size : 4);
    }

    private string? UsualStep(List<BlockSyntax> blocks)
    {
        var types = _root.DescendantNodes().OfType<TypeDeclarationSyntax>().Where(type => type.Members.Any()).Take(1);
        return blocks.Select(block => StepBetween(block.CloseBraceToken.SpanStart, block.Statements[0].SpanStart))
            .Concat(types.Select(type => StepBetween(type.SpanStart, type.Members[0].SpanStart)))
            .Where(step => step.Length > 0)
            .GroupBy(step => step)
            .OrderByDescending(same => same.Count())
            .FirstOrDefault()?.Key;
    }

    private string StepBetween(int outer, int inner)
    {
        var (shallow, deep) = (IndentAt(outer), IndentAt(inner));
        return deep.StartsWith(shallow, StringComparison.Ordinal) ? deep.Substring(shallow.Length) : "";
    }

    private string Between(int start, int end) => Text.ToString(TextSpan.FromBounds(start, end));

    private bool IsBlank(TextLine line) => SkipSpaces(line.Start) == line.End;

    /// <summary>A directive in the first column, or a line that is indented less than the code around it.</summary>
    private bool MustKeepItsIndent(TextLine line, string indent) =>
        !IsBlank(line)
        && (Text[line.Start] == '#' || !IndentAt(line.Start).StartsWith(indent, StringComparison.Ordinal));

    private bool IsInToken(int position)
    {
        var token = _root.FindToken(position);
        return token.Span.Contains(position)
            || token.Parent?.FirstAncestorOrSelf<InterpolatedStringExpressionSyntax>()?.Span.Contains(position) == true
            || _root.IsDisabledAt(position);
    }
}
