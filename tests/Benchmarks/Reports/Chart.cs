using System.Xml.Linq;

namespace Headroom.Benchmarks.Reports;

/// <param name="Gain">The gain of the page's example at its largest size.</param>
/// <param name="AllGains">The gain of each of the rule's pairs at each size.</param>
internal sealed record ChartRow(string Id, string Title, double Gain, double[] AllGains);

/// <summary>Draws every rule's gain on a logarithmic axis, as SVG.</summary>
internal static class Chart
{
    private const int Width = 900, Margin = 16, PlotLeft = 480, PlotRight = 815, Top = 92, RowHeight = 19, FamilyGap = 8;
    private const string Ink = "#1f2328", Faint = "#59636e", Grid = "#d8dee4", Bar = "#79b8f3", Dot = "#0a3069";
    private static readonly XNamespace Svg = "http://www.w3.org/2000/svg";
    private static readonly double[] Ticks = [0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 500, 1000];

    public static string Draw(IReadOnlyList<ChartRow> rows, string processor)
    {
        double low = Math.Min(1, rows.Min(row => row.AllGains.Min())) / 1.1, high = Math.Max(2, rows.Max(row => row.AllGains.Max())) * 1.1;
        double X(double gain) => Math.Round(PlotLeft + ((PlotRight - PlotLeft) * Math.Log(gain / low) / Math.Log(high / low)), 1);

        var marks = new List<XElement>();
        int y = Top;
        for (int i = 0; i < rows.Count; i++)
        {
            ChartRow row = rows[i];
            y += RowHeight + (i > 0 && rows[i - 1].Id[2] != row.Id[2] ? FamilyGap : 0);
            marks.Add(Text(Margin, y, row.Id, ("fill", Faint)));
            marks.Add(Text(Margin + 58, y, row.Title));
            marks.Add(Element("rect", ("x", X(Math.Min(1, row.Gain))), ("y", y - 11), ("width", Math.Round(Math.Abs(X(row.Gain) - X(1)), 1)), ("height", 13), ("fill", Bar)));
            marks.AddRange(row.AllGains.Select(gain => Element("circle", ("cx", X(gain)), ("cy", y - 4.5), ("r", 2.3), ("fill", Dot))));
            marks.Add(Text(Width - Margin, y, Cells.Ratio(row.Gain), ("text-anchor", "end"), ("font-weight", "bold")));
        }

        int height = y + 44;
        const string Title = "How many times faster the code runs after each fix";
        XElement svg = Element(
            "svg", ("viewBox", $"0 0 {Width} {height}"), ("width", Width), ("height", height), ("role", "img"), ("font-family", "Helvetica, Arial, sans-serif"), ("font-size", 12), ("fill", Ink));
        svg.Add(
            new XElement(Svg + "title", Title),
            Element("rect", ("width", Width), ("height", height), ("rx", 6), ("fill", "#fff")),
            Text(Margin, 30, Title, ("font-size", 17), ("font-weight", "bold")),
            Text(Margin, 50, "Bar and figure: the example on the rule's page, at its largest size. Dots: every case and size measured. Logarithmic scale.", ("fill", Faint)),
            Text(Margin, 66, $".NET 10 on x64 ({processor})", ("fill", Faint)),
            Ticks.Where(tick => tick >= low && tick <= high).Select(tick => new[]
            {
                Element("line", ("x1", X(tick)), ("x2", X(tick)), ("y1", Top + 2), ("y2", y + 8), ("stroke", tick == 1 ? Faint : Grid)),
                Text(X(tick), Top - 4, FormattableString.Invariant($"{tick}×"), ("text-anchor", "middle"), ("fill", Faint), ("font-size", 11)),
            }),
            marks,
            Text(Margin, y + 30, "HR5xxx bring vector code to processors that lacked it. Their pages say how x64 was run, and show the Arm64 code.", ("fill", Faint)));
        return svg.ToString().ReplaceLineEndings("\n") + "\n";
    }

    private static XElement Text(double x, double y, string text, params (string, object)[] attributes)
    {
        XElement element = Element("text", [("x", x), ("y", y), .. attributes]);
        element.Value = text;
        return element;
    }

    private static XElement Element(string name, params (string Name, object Value)[] attributes) =>
        new(Svg + name, attributes.Select(attribute => new XAttribute(attribute.Name, attribute.Value)));
}
