using System.Collections.Concurrent;
using System.Globalization;
using System.Text.RegularExpressions;

namespace Headroom.Tool.Workspace;

/// <summary>The lines of the working tree that are new since it branched from a git ref.</summary>
internal sealed partial class ChangedLines
{
    private static readonly string[] PlainDiff =
        ["--no-color", "--no-ext-diff", "--no-textconv", "--text", "--inter-hunk-context=0"];

    private readonly string _root;
    private readonly string _start;

    /// <summary>For each changed file, its name and any name that it had before. None for an untracked file.</summary>
    private readonly Dictionary<string, string[]> _files = [];
    private readonly ConcurrentDictionary<string, (int First, int Count)[]> _ranges = new();

    public ChangedLines(string folder, string reference)
    {
        _root = RepositoryOf(folder)
            ?? throw new UserException($"--since needs a git repository, and {folder} is in none.");
        var commit = Git("rev-parse", "--verify", "--quiet", "--end-of-options", $"{reference}^{{commit}}");
        if (!commit.Succeeded)
        {
            throw new UserException($"'{reference}' is not a commit of this repository.");
        }

        var start = Git("merge-base", commit.Output.Trim(), "HEAD");
        _start = start.Succeeded
            ? start.Output.Trim()
            : throw new UserException($"'{reference}' has no history in common with HEAD. Is the clone shallow?");

        // Each entry is a status and a name, or two names for a rename.
        for (var fields = new Queue<string>(List("diff", "--name-status", "-z", "-M", _start)); fields.Count > 0;)
        {
            string[] names = fields.Dequeue()[0] == 'R' ? [fields.Dequeue(), fields.Dequeue()] : [fields.Dequeue()];
            _files[Path.GetFullPath(names[^1], _root)] = names;
        }

        foreach (string name in List("ls-files", "--others", "--exclude-standard", "-z"))
        {
            _files[Path.GetFullPath(name, _root)] = [];
        }
    }

    /// <summary>The top of the git working tree that a folder is in, or null.</summary>
    public static string? RepositoryOf(string? folder) =>
        folder is null || Path.Exists(Path.Combine(folder, ".git"))
            ? folder
            : RepositoryOf(Path.GetDirectoryName(folder));

    public bool Touch(string path) => _files.ContainsKey(path);

    public bool Touch(ReportedFinding finding)
    {
        var (first, last) = (finding.Lines.Start.Line + 1, finding.Lines.End.Line + 1);
        return Touch(finding.Path) && _ranges.GetOrAdd(finding.Path, RangesOf).Any(range =>
            range.Count > 0 && range.First <= last && first - range.First < range.Count);
    }

    [GeneratedRegex(@"^@@ -\S+ \+(?<first>\d+)(,(?<count>\d+))? @@", RegexOptions.Multiline)]
    private static partial Regex Hunk();

    private static int Number(Group digits) =>
        digits.Success ? int.Parse(digits.ValueSpan, CultureInfo.InvariantCulture) : 1;

    private (int, int)[] RangesOf(string path)
    {
        if (_files[path] is [])
        {
            return [(1, int.MaxValue)];
        }

        string diff = Output(["diff", "-U0", "-M", .. PlainDiff, _start, "--", .. _files[path]]);
        return [.. Hunk().Matches(diff).Select(hunk => (Number(hunk.Groups["first"]), Number(hunk.Groups["count"])))];
    }

    private string[] List(params string[] arguments) =>
        Output(arguments).Split('\0', StringSplitOptions.RemoveEmptyEntries);

    private string Output(string[] arguments)
    {
        var result = Git(arguments);
        return result.Succeeded ? result.Output : throw new UserException($"git failed: {result.Errors}");
    }

    private ProcessResult Git(params string[] arguments) =>
        ChildProcess.Run(_root, "git", ["--literal-pathspecs", .. arguments]);
}
