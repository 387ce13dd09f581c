using System.Collections.Concurrent;

namespace Headroom.Analyzers.Semantics;

/// <summary>Answers whether a capability exists in this compilation and in all others of the same file.</summary>
/// <remarks>
/// Where there are several targets, each is judged by its name, the current one too. All then give the same answer
/// for a shared line, even when a package such as System.Memory adds an API to only one of them.
/// </remarks>
internal sealed class Targets(Compilation compilation, OtherBuilds builds)
{
    private readonly ConcurrentDictionary<Capability, bool> _inCompilation = new();

    /// <summary>Whether this compilation has the capability, whatever the other targets have.</summary>
    public bool Has(Capability capability) => _inCompilation.GetOrAdd(capability, IsInCompilation);

    public bool Support(Capability capability, SyntaxNode site)
    {
        var tree = site.SyntaxTree;
        return Has(capability)
            && (!AreSeveral(tree) || builds.Of(tree).All(project => Support(capability, site, project)));
    }

    /// <summary>Whether a file may be compiled with other APIs or another language version than these.</summary>
    public bool AreSeveral(SyntaxTree tree) =>
        builds.Of(tree).Sum(project => project.Targets.Length) > 1 || builds.Vary(BuildSettings.Packages, tree);

    private static bool Support(Capability capability, SyntaxNode site, ProjectBuilds project)
    {
        return project.Targets.All(target => target.Has(capability) || LeavesOutSite(target));

        bool LeavesOutSite(BuildTarget target) =>
            !project.Varies.HasFlag(BuildSettings.FrameworkSymbols) && !Directives.MayBeActive(site, target.Framework);
    }

    private bool IsInCompilation(Capability capability) =>
        ((CSharpCompilation)compilation).LanguageVersion >= capability.Language && capability.IsIn(compilation);
}
