namespace Headroom.Analyzers.Semantics;

/// <summary>What the project's <c>headroom.profile</c> files say of its members.</summary>
internal sealed class Profile
{
    private readonly List<ProfileFile> _files = [];
    private readonly ILookup<string, HotEntry> _hot;
    private readonly HashSet<Loss> _losses;
    private readonly string _assembly;

    public Profile(Compilation compilation, AnalyzerOptions options)
    {
        _assembly = compilation.AssemblyName ?? "";
        foreach (var file in options.AdditionalFiles.Where(file => Path.GetFileName(file.Path) == ProfileFile.Name))
        {
            string text = file.GetText()?.ToString() ?? "";
            var profile = ProfileFile.Parse(text);
            if (ProblemWith(profile, text, compilation) is { } problem)
            {
                Problems.Add($"{file.Path} is ignored, as {problem}.");
            }
            else if (profile!.Covers.Any(entry => entry.Assembly == _assembly))
            {
                _files.Add(profile);
            }
        }

        _hot = _files.SelectMany(HotEntries).ToLookup(entry => entry.Member);
        _losses = [.. _files.SelectMany(file => file.Losses)];
    }

    /// <summary>A sentence for each file that is ignored.</summary>
    public List<string> Problems { get; } = [];

    /// <summary>Whether a profile tells this project's hot code from its cold code.</summary>
    public bool CoversProject => _files.Count > 0;

    /// <summary>The member's entry for the workload in which it is hottest, or null if it is cold in all.</summary>
    public HotEntry? HeatOf(string member) =>
        _hot[member].OrderBy(entry => entry.IsOnlyUsed).ThenByDescending(entry => entry.Shares.Weight).FirstOrDefault();

    public bool HasLost(string rule, string member) => _losses.Contains(new(_assembly, member, rule));

    private IEnumerable<HotEntry> HotEntries(ProfileFile file) => file.Hot.Where(entry => entry.Assembly == _assembly);

    private string? ProblemWith(ProfileFile? profile, string text, Compilation compilation)
    {
        if (profile is null)
        {
            return ProfileFile.IsNewer(text)
                ? "a newer Headroom wrote it. Update the package"
                : "it is damaged. Run headroom profile again";
        }

        string[] members = [.. HotEntries(profile).Where(entry => !entry.IsOnlyUsed).Select(entry => entry.Member)];
        var declared = MemberIds.Declared(compilation, members);
        return 2 * members.Count(declared.Contains) < members.Length
            ? "most of its hot members no longer exist. Run headroom profile again"
            : null;
    }
}
