using System.Text.RegularExpressions;
using DiffPlex;
using DiffPlex.Chunkers;
using DiffPlex.Model;

namespace Headroom.Tool.Workspace;

/// <summary>Diffs of lines that keep their ends.</summary>
internal static partial class LineDiffs
{
    private static readonly IChunker Lines =
        new CustomFunctionChunker(text => [.. Line().Matches(text).Select(line => line.Value)]);

    public static DiffResult Of(string before, string after) =>
        Differ.Instance.CreateDiffs(before, after, ignoreWhiteSpace: false, ignoreCase: false, Lines);

    /// <summary>Blocks share a hunk if at most <paramref name="gap"/> lines lie between them.</summary>
    public static List<List<DiffBlock>> Hunks(this DiffResult diff, int gap)
    {
        var hunks = new List<List<DiffBlock>>();
        foreach (var block in diff.DiffBlocks)
        {
            if (hunks is [] || block.DeleteStartA - hunks[^1][^1].OldEnd() > gap)
            {
                hunks.Add([]);
            }

            hunks[^1].Add(block);
        }

        return hunks;
    }

    public static int OldEnd(this DiffBlock block) => block.DeleteStartA + block.DeleteCountA;

    [GeneratedRegex(@"[^\n]*\n|[^\n]+")]
    private static partial Regex Line();
}
