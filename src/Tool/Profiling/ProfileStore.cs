using System.Security.Cryptography;
using System.Text;
using System.Text.RegularExpressions;
using Headroom.Analyzers.Core;
using Headroom.Analyzers.Syntax;
using Headroom.Tool.Workloads;
using Headroom.Tool.Workspace;

namespace Headroom.Tool.Profiling;

/// <summary>The <c>headroom.profile</c> beside a project or solution.</summary>
internal sealed partial class ProfileStore(string folder)
{
    public string Path { get; } = System.IO.Path.Combine(folder, ProfileFile.Name);

    public bool IsNewer => ProfileFile.IsNewer(Text);

    /// <summary>Null if there is none that can be read.</summary>
    public ProfileFile? Stored => ProfileFile.Parse(Text);

    private string Text => File.Exists(Path) ? File.ReadAllText(Path) : "";

    /// <summary>Names a workload. Its arguments are hashed, as they may hold paths or secrets.</summary>
    public static string NameOf(WorkloadRequest request)
    {
        string name = System.IO.Path.GetFileNameWithoutExtension(request.Target.Files[0]);
        string words = request.ToString().Replace(request.Target.Folder, "");
        string hash = Convert.ToHexStringLower(SHA256.HashData(Encoding.UTF8.GetBytes(words)), 0, 3);
        return $"{Unusual().Replace(name, "_")}-{hash}";
    }

    /// <summary>Replaces one workload's entries, and drops the others' whose members are gone.</summary>
    public async Task AddAsync(string workload, HotCode code, Solution solution, CancellationToken cancellation)
    {
        var old = await WithoutVanishedAsync(Stored ?? ProfileFile.Empty, solution, cancellation);
        var covers = code.Assemblies.Select(assembly => new Coverage(workload, assembly));
        var hot = code.Members.Where(member => IsStorable(member.Id)).Select(member =>
            new HotEntry(workload, member.Assembly, member.Id, member.Shares, member.IsOnlyUsed));
        Write(old with
        {
            Covers = [.. old.Covers.Where(entry => entry.Workload != workload), .. covers],
            Hot = [.. old.Hot.Where(entry => entry.Workload != workload), .. hot],
        });
    }

    /// <summary>Does nothing unless there is a profile already.</summary>
    public void AddLosses(IReadOnlyList<Loss> losses)
    {
        if (losses.Count > 0 && Stored is { } old)
        {
            Write(old with { Losses = [.. old.Losses, .. losses.Where(loss => IsStorable(loss.Member))] });
        }
    }

    private static bool IsStorable(string id) => id is ['M' or 'P' or 'E' or 'F' or 'T', ':', ..] && !id.Contains(' ');

    private static async Task<ProfileFile> WithoutVanishedAsync(
        ProfileFile profile, Solution solution, CancellationToken cancellation)
    {
        string[] ids = [.. profile.Hot.Select(hot => hot.Member), .. profile.Losses.Select(loss => loss.Member)];
        var declared = new HashSet<(string, string)>();
        foreach (var project in solution.Projects)
        {
            var members = MemberIds.Declared((await project.GetCompilationAsync(cancellation))!, ids);
            declared.UnionWith(members.Select(member => (project.AssemblyName, member)));
        }

        return profile with
        {
            Hot = [.. profile.Hot.Where(entry => MayExist(entry.Assembly, entry.Member))],
            Losses = [.. profile.Losses.Where(entry => MayExist(entry.Assembly, entry.Member))],
        };

        bool MayExist(string assembly, string member) =>
            declared.Contains((assembly, member)) || solution.Projects.All(project => project.AssemblyName != assembly);
    }

    [GeneratedRegex(@"[^A-Za-z0-9_.]")]
    private static partial Regex Unusual();

    private void Write(ProfileFile profile)
    {
        string path = FileChange.Resolve(Path);
        string staged = SourceWriter.StagedPath(path);
        File.WriteAllText(staged, profile.ToString());
        File.Move(staged, path, overwrite: true);
    }
}
