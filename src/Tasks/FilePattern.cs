using System.Text.RegularExpressions;

namespace Headroom.Tasks;

/// <summary>A path that may have wildcards, as in an item or an import.</summary>
internal sealed class FilePattern
{
    private static readonly char[] WildcardMarks = ['*', '?'];

    private readonly string _folder;
    private readonly string _rest;
    private readonly Regex? _wildcards;

    private FilePattern(string baseFolder, string pattern)
    {
        int wildcard = pattern.IndexOfAny(WildcardMarks);
        int split = (wildcard < 0 ? pattern : pattern.Substring(0, wildcard)).LastIndexOf('/') + 1;
        _folder = Disk.WithSeparator(Disk.FullPath(baseFolder, pattern.Substring(0, split)));
        _rest = Uri.UnescapeDataString(pattern.Substring(split));
        if (wildcard >= 0)
        {
            string expression = Regex.Escape(Regex.Replace(_rest, "/+", "/"))
                .Replace(@"\*\*/", "(.+/)?")
                .Replace(@"\*\*", ".+")
                .Replace(@"\*", "[^/]*")
                .Replace(@"\?", "[^/]");
            _wildcards = new Regex($"^{expression}$", RegexOptions.IgnoreCase);
        }
    }

    /// <summary>
    /// What a value may stand for. An unknown start, such as <c>$(RepoRoot)</c>, is taken for any folder above
    /// <paramref name="file"/>, and any other unknown part for a wildcard.
    /// </summary>
    public static IEnumerable<FilePattern> Of(string value, string file)
    {
        string path = value.Replace('\\', '/').Replace(PossibleProperties.Overridden, PossibleProperties.Unknown);
        string rest = path.TrimStart(PossibleProperties.Unknown[0]);
        string pattern = Regex.Replace(rest, $"{PossibleProperties.Unknown}+", "*");
        if (rest == path)
        {
            return [new FilePattern(Path.GetDirectoryName(file), pattern)];
        }

        // With no name left to look for, it would match whole disks.
        pattern = pattern.TrimStart('/');
        return pattern is "" || pattern[0] == '*'
            ? []
            : Disk.FoldersAbove(file).Select(folder => new FilePattern(folder, pattern));
    }

    public bool Matches(string path)
    {
        if (!Disk.IsIn(path, _folder))
        {
            return false;
        }

        string rest = path.Substring(_folder.Length).Replace('\\', '/');
        return _wildcards?.IsMatch(rest) ?? Disk.Paths.Equals(rest, _rest);
    }

    public IEnumerable<string> Files()
    {
        if (_wildcards is null)
        {
            return File.Exists(_folder + _rest) ? [_folder + _rest] : [];
        }

        bool isDeep = _rest.Contains("/") || _rest.Contains("**");
        var files = isDeep ? Disk.FilesBelow(_folder, "*") : Disk.Files(_folder, "*");
        return files.Where(Matches).OrderBy(file => file, StringComparer.Ordinal);
    }
}
