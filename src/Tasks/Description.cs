using System.Text.RegularExpressions;
using System.Xml.Linq;
using Headroom.Analyzers.Core;

namespace Headroom.Tasks;

/// <summary>Writes what the analyzers' <c>OtherBuilds</c> reads.</summary>
internal sealed class Description
{
    private static readonly Regex NotXml = new(@"[\x00-\x08\x0B\x0C\x0E-\x1F\uFFFE\uFFFF]");
    private static readonly Regex GlobalUsing = new(@"\bglobal\s+using\b");

    private static readonly BuildSettings[] Compared =
    [
        BuildSettings.Overflow, BuildSettings.Unsafe, BuildSettings.Nullable, BuildSettings.Usings,
        BuildSettings.Packages,
    ];

    private readonly ProjectOutline _project;
    private readonly string[] _foreignFolders;
    private readonly string[] _sources;

    /// <param name="sources">The files that this build compiles.</param>
    public Description(ProjectOutline project, IEnumerable<string> sources, IEnumerable<string> foreignFolders)
    {
        _project = project;
        _foreignFolders =
        [
            .. foreignFolders
                .Select(folder => Disk.WithSeparator(Disk.FullPath(Path.GetDirectoryName(project.Path), folder)))
                .Where(folder => !Disk.IsIn(project.Path, folder))
                .Distinct(),
        ];
        _sources = [.. sources.Where(IsOwned)];
    }

    /// <param name="solution">The solution that is being built, if any.</param>
    public string[] NeighboursIn(string solution) => [.. Neighbours.Of(_project.Path, _sources, solution)];

    /// <param name="references">The projects that this one refers to, at any depth.</param>
    public XElement Write(ProjectCache cache, IEnumerable<string> neighbours, IEnumerable<string> references) => new(
        "OtherBuilds",
        _foreignFolders.Select(folder => new XElement("ForeignFolder", folder)),
        ConstantDeclaration.Varying([.. references.SelectMany(cache.Constants)])
            .Select(name => new XElement("VaryingConstant", name)),
        Describe(_project),
        neighbours.Select(cache.Outline)
            .Where(other => _sources.Any(other.MayCompile))
            .Select(other => Describe(
                other,
                new XAttribute("Targets", other.Targets()),
                _sources.Where(other.MayCompile).Select(file => new XElement("Shares", file)))));

    private static string Clean(string text) => NotXml.Replace(text, " ");

    private bool IsOwned(string file) => !_foreignFolders.Any(folder => Disk.IsIn(file, folder));

    private XElement Describe(ProjectOutline other, params object[] more)
    {
        string[] leftOut = [.. other.Sources().Where(IsOwned).Except(_sources, Disk.Paths)];
        string[] usings = [.. other.Usings.Except(_project.SureUsings)];
        return new XElement(
            "Project",
            new XAttribute("Name", Path.GetFileName(other.Path)),
            new XAttribute("Varies", Differences(other)),
            more,
            other.Friends.Select(friend => new XElement("Friend", Clean(friend))),
            usings.Select(name => new XElement("Using", Clean(name))),
            leftOut.Select(file => new XElement("Source", new XAttribute("Path", file), Clean(Disk.Read(file)))));
    }

    private BuildSettings Differences(ProjectOutline other)
    {
        var differences = Compared
            .Where(setting => _project.Values(setting).Union(other.Values(setting)).Count() > 1)
            .Aggregate(BuildSettings.None, (all, setting) => all | setting);
        if (_sources.Any(file => !other.AlwaysCompiles(file) && GlobalUsing.IsMatch(Disk.Read(file))))
        {
            differences |= BuildSettings.Usings;
        }

        return other.DefinesFrameworkSymbols ? differences | BuildSettings.FrameworkSymbols : differences;
    }
}
