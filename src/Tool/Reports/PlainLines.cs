using Spectre.Console;
using Spectre.Console.Rendering;

namespace Headroom.Tool.Reports;

internal static class PlainLines
{
    /// <summary>Writes a line that is neither read as markup nor wrapped, so editors can follow its paths.</summary>
    public static void WritePlain(this IAnsiConsole console, string text, Style style) =>
        console.Write(new Line(new Segment(Words.OneLine(text), style)));

    private sealed class Line(Segment segment) : Renderable
    {
        protected override IEnumerable<Segment> Render(RenderOptions options, int maxWidth) =>
            [segment, Segment.LineBreak];
    }
}
