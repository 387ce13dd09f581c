using System.Xml;
using System.Xml.Linq;

namespace Headroom.Analyzers.Semantics;

/// <summary>
/// The other ways in which the project's files are compiled: under other conditions, and by other projects. The
/// package's targets describe them in an additional file.
/// </summary>
internal sealed class OtherBuilds
{
    public const string FileName = "Headroom.OtherBuilds.xml";

    private readonly string[] _foreignFolders;
    private readonly ProjectBuilds _own;
    private readonly ProjectBuilds[] _all;
    private readonly ILookup<string, ProjectBuilds> _sharers;

    public OtherBuilds(AnalyzerOptions options, Settings settings)
    {
        var description = Read(options);
        var projects = description.Elements("Project").ToList();
        _own = new(projects.FirstOrDefault() ?? new XElement("Project"), settings.Targets);
        var others = projects.Skip(1).Select(other => new ProjectBuilds(other, (string?)other.Attribute("Targets")));
        _all = [_own, .. others];
        _foreignFolders = [.. description.Elements("ForeignFolder").Select(folder => folder.Value)];
        VaryingConstants = [.. description.Elements("VaryingConstant").Select(name => name.Value)];
        _sharers = _all
            .SelectMany(project => project.SharedFiles.Select(file => (file, project)))
            .ToLookup(shared => shared.file, shared => shared.project, StringComparer.OrdinalIgnoreCase);
    }

    /// <summary>The assemblies that may see internals in some build.</summary>
    public IEnumerable<string> Friends => _all.SelectMany(project => project.Friends);

    /// <summary>The names of the constants to which a referenced project may give other values.</summary>
    public HashSet<string> VaryingConstants { get; }

    /// <summary>False for a file in the package cache, in the SDK or among what the build itself writes.</summary>
    public bool Owns(SyntaxTree tree) =>
        !_foreignFolders.Any(folder => FullPath(tree).StartsWith(folder, StringComparison.OrdinalIgnoreCase));

    /// <summary>The projects that compile a file, this one first.</summary>
    public IEnumerable<ProjectBuilds> Of(SyntaxTree tree) => _sharers[FullPath(tree)].Prepend(_own);

    /// <summary>Whether some build of the file may have one of these settings otherwise.</summary>
    public bool Vary(BuildSettings settings, SyntaxTree tree) =>
        Of(tree).Any(project => (project.Varies & settings) != 0);

    /// <summary>The files that another build may compile along with some of ours, and this one does not.</summary>
    public List<SyntaxTree> LeftOutFiles(Compilation compilation)
    {
        var options = (CSharpParseOptions?)compilation.SyntaxTrees.FirstOrDefault()?.Options;
        var known = new HashSet<string>(compilation.SyntaxTrees.Select(FullPath));
        return
        [
            .. _all.SelectMany(project => project.LeftOutFiles)
                .Where(file => known.Add(file.Path))
                .Select(file => CSharpSyntaxTree.ParseText(file.Text, options, file.Path)),
        ];
    }

    /// <summary>The compiler keeps a linked file's path as the project spells it, with <c>..</c> in it.</summary>
    private static string FullPath(SyntaxTree tree)
    {
        try
        {
            return Path.IsPathRooted(tree.FilePath) ? Path.GetFullPath(tree.FilePath) : tree.FilePath;
        }
        catch (Exception problem) when (problem is ArgumentException or NotSupportedException or PathTooLongException)
        {
            return tree.FilePath;
        }
    }

    private static XElement Read(AnalyzerOptions options)
    {
        var file = options.AdditionalFiles.FirstOrDefault(file => Path.GetFileName(file.Path) == FileName);
        try
        {
            return XElement.Parse(file?.GetText()?.ToString() ?? "<OtherBuilds />");
        }
        catch (XmlException)
        {
            // An editor has caught the build half-way through writing it, and will read it again.
            return new XElement("OtherBuilds");
        }
    }
}
