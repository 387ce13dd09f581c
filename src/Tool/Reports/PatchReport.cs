using System.Text;
using System.Text.RegularExpressions;
using DiffPlex.Model;
using Headroom.Tool.Workspace;

namespace Headroom.Tool.Reports;

/// <summary>The fixes as a unified diff that <c>git apply</c> takes.</summary>
/// <remarks>
/// Git compares bytes, so each byte is one character here, and every encoding and line end comes out as it went in.
/// DiffPlex's own renderer keeps neither line ends nor a missing last one.
/// </remarks>
internal static partial class PatchReport
{
    private const int Context = 3;

    private static readonly Encoding Bytes = Encoding.Latin1;

    public static void Write(Report report, Stream output)
    {
        foreach (var change in report.Changes)
        {
            output.Write(Of(change, report.Relative(change.Path)));
        }
    }

    public static byte[] Of(FileChange change, string path)
    {
        var patch = new StringBuilder($"--- {Name($"a/{path}")}\n+++ {Name($"b/{path}")}\n");
        var diff = LineDiffs.Of(Bytes.GetString(change.Before), Bytes.GetString(change.After));
        foreach (var hunk in diff.Hunks(gap: 2 * Context))
        {
            AppendHunk(patch, diff, hunk);
        }

        return Bytes.GetBytes(patch.ToString());
    }

    private static void AppendHunk(StringBuilder patch, DiffResult diff, List<DiffBlock> blocks)
    {
        int start = Math.Max(blocks[0].DeleteStartA - Context, 0);
        int end = Math.Min(blocks[^1].OldEnd() + Context, diff.PiecesOld.Count);
        int newStart = start + blocks[0].InsertStartB - blocks[0].DeleteStartA;
        int growth = blocks.Sum(block => block.InsertCountB - block.DeleteCountA);
        patch.Append($"@@ -{start + 1},{end - start} +{newStart + 1},{end - start + growth} @@\n");
        foreach (var block in blocks)
        {
            Append(' ', diff.PiecesOld, start, block.DeleteStartA);
            Append('-', diff.PiecesOld, block.DeleteStartA, block.OldEnd());
            Append('+', diff.PiecesNew, block.InsertStartB, block.InsertStartB + block.InsertCountB);
            start = block.OldEnd();
        }

        Append(' ', diff.PiecesOld, start, end);

        void Append(char mark, IReadOnlyList<string> lines, int from, int to)
        {
            for (int i = from; i < to; i++)
            {
                patch.Append(mark).Append(lines[i]);
                patch.Append(lines[i].EndsWith('\n') ? "" : "\n\\ No newline at end of file\n");
            }
        }
    }

    /// <summary>A name with an unusual character is quoted as git does it, with octal escapes.</summary>
    private static string Name(string path)
    {
        string name = Bytes.GetString(Encoding.UTF8.GetBytes(path));
        string escaped = Unusual().Replace(name, sign => $"\\{Convert.ToString(sign.ValueSpan[0], 8).PadLeft(3, '0')}");
        return escaped == name && !name.Contains(' ') ? name : $"\"{escaped}\"";
    }

    [GeneratedRegex(@"[^ -~]|[""\\]")]
    private static partial Regex Unusual();
}
