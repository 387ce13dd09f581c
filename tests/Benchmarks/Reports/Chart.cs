using System.Xml.Linq;

namespace Headroom.Benchmarks.Reports;

/// <param name="Gain">The gain of the page's example at its largest size.</param>
/// <param name="AllGains">The gain of each of the rule's pairs at each size.</param>
internal sealed record ChartRow(string Id, string Title, double Gain, double[] AllGains)
{
    public char Family => Id["HR".Length];
}

/// <summary>Draws every rule's gain on a logarithmic axis, as SVG.</summary>
internal sealed class Chart(double lowestGain, double highestGain)
{
    private const int Width = 900, Margin = 16, PlotLeft = 480, PlotRight = 815;
    private const int Top = 92, RowHeight = 19, FamilyGap = 8;
    private const string Ink = "#1f2328", Faint = "#59636e", Grid = "#d8dee4", Bar = "#79b8f3", Dot = "#0a3069";
    private const string Title = "How many times faster the code runs after each fix";

    private const string Legend = "Bar and figure: the example on the rule's page, at its largest size. "
        + "Dots: every case and size measured. Logarithmic scale.";

    private const string Footnote = "HR5xxx bring vector code to processors that lacked it. "
        + "Their pages say how x64 was run, and show the Arm64 code.";

    private static readonly XNamespace Svg = "http://www.w3.org/2000/svg";
    private static readonly double[] Ticks = [0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100, 500, 1000];

    public static string Draw(IReadOnlyList<ChartRow> rows, string processor)
    {
        double[] gains = [.. rows.SelectMany(row => row.AllGains)];
        var chart = new Chart(Math.Min(1, gains.Min()) / 1.1, Math.Max(2, gains.Max()) * 1.1);
        var marks = new List<XElement>();
        int y = Top;
        for (int i = 0; i < rows.Count; i++)
        {
            y += RowHeight + (i > 0 && rows[i - 1].Family != rows[i].Family ? FamilyGap : 0);
            marks.AddRange(chart.Row(rows[i], y));
        }

        int height = y + 44;
        XElement svg = Element(
            "svg",
            ("viewBox", $"0 0 {Width} {height}"),
            ("width", Width),
            ("height", height),
            ("role", "img"),
            ("font-family", "Helvetica, Arial, sans-serif"),
            ("font-size", 12),
            ("fill", Ink));
        svg.Add(
            new XElement(Svg + "title", Title),
            Element("rect", ("width", Width), ("height", height), ("rx", 6), ("fill", "#fff")),
            Text(Margin, 30, Title, ("font-size", 17), ("font-weight", "bold")),
            Text(Margin, 50, Legend, ("fill", Faint)),
            Text(Margin, 66, $".NET 10 on x64 ({processor})", ("fill", Faint)),
            chart.Axis(bottom: y + 8),
            marks,
            Text(Margin, y + 30, Footnote, ("fill", Faint)));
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

    private IEnumerable<XElement> Row(ChartRow row, int y)
    {
        (double left, double length) = (X(Math.Min(1, row.Gain)), Math.Round(Math.Abs(X(row.Gain) - X(1)), 1));
        return
        [
            Text(Margin, y, row.Id, ("fill", Faint)),
            Text(Margin + 58, y, row.Title),
            Element("rect", ("x", left), ("y", y - 11), ("width", length), ("height", 13), ("fill", Bar)),
            .. row.AllGains.Select(gain =>
                Element("circle", ("cx", X(gain)), ("cy", y - 4.5), ("r", 2.3), ("fill", Dot))),
            Text(Width - Margin, y, Cells.Ratio(row.Gain), ("text-anchor", "end"), ("font-weight", "bold")),
        ];
    }

    private IEnumerable<XElement> Axis(int bottom)
    {
        foreach (double tick in Ticks.Where(tick => tick >= lowestGain && tick <= highestGain))
        {
            double x = X(tick);
            string colour = tick == 1 ? Faint : Grid;
            string label = FormattableString.Invariant($"{tick}×");
            yield return Element("line", ("x1", x), ("x2", x), ("y1", Top + 2), ("y2", bottom), ("stroke", colour));
            yield return Text(x, Top - 4, label, ("text-anchor", "middle"), ("fill", Faint), ("font-size", 11));
        }
    }

    private double X(double gain)
    {
        double offset = (PlotRight - PlotLeft) * Math.Log(gain / lowestGain) / Math.Log(highestGain / lowestGain);
        return Math.Round(PlotLeft + offset, 1);
    }
}
