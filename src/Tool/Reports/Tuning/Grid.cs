using System.Net;
using Spectre.Console;

namespace Headroom.Tool.Reports;

/// <param name="HoldsUserText">Whether its cells may hold names or text from the user's code.</param>
internal sealed record Column(string Title, bool HoldsUserText = false);

/// <summary>A table of plain text, in each form that a report has.</summary>
internal sealed record Grid(string Title, Column[] Columns, IReadOnlyList<string[]> Rows)
{
    /// <summary>Writes nothing if there are no rows.</summary>
    public void Write(IAnsiConsole console, int mostRows)
    {
        if (Rows is [])
        {
            return;
        }

        // Spectre's own table would wrap or cut a path.
        string[][] lines = [[.. Columns.Select(column => column.Title)], .. Rows.Take(mostRows)];
        int[] widths = [.. Columns.Select((_, index) => lines.Max(cells => cells[index].Length))];
        console.WritePlain(Title, new(decoration: Decoration.Bold));
        foreach (string[] cells in lines)
        {
            string line = string.Concat(cells.Zip(widths, (cell, width) => $"  {cell.PadRight(width)}"));
            console.WritePlain(line, cells == lines[0] ? new(decoration: Decoration.Dim) : Style.Plain);
        }

        if (Rows.Count > mostRows)
        {
            console.WritePlain($"  and {Rows.Count - mostRows} more", Style.Plain);
        }

        console.WriteLine();
    }

    public string ToMarkdown(int mostRows)
    {
        var rows = Rows.Take(mostRows).Select(cells => Line(cells.Zip(Columns, Cell)));
        string[] lines = [Line(Columns.Select(column => column.Title)), Line(Columns.Select(_ => "---")), .. rows];
        string more = Rows.Count > mostRows ? $"\n\nAnd {Rows.Count - mostRows} more." : "";
        return Rows is [] ? "" : $"### {Title}\n\n{string.Join('\n', lines)}{more}";

        static string Line(IEnumerable<string> cells) => $"| {string.Join(" | ", cells)} |";

        // A bar ends a cell even inside a code span.
        static string Cell(string text, Column column) =>
            column.HoldsUserText && text != "" ? MarkdownReport.Code(text).Replace("|", "\\|") : text;
    }

    public string ToHtml()
    {
        string head = string.Concat(Columns.Select(column => $"<th>{column.Title}</th>"));
        var rows = Rows.Select(cells => $"<tr>{string.Concat(cells.Zip(Columns, Cell))}</tr>\n");
        return Rows is [] ? "" : $"<div class=\"wide\"><table>\n<tr>{head}</tr>\n{string.Concat(rows)}</table></div>";

        static string Cell(string text, Column column) =>
            $"<td{(column.HoldsUserText ? "" : " class=\"short\"")}>{WebUtility.HtmlEncode(Words.OneLine(text))}</td>";
    }
}
