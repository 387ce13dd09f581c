using System.Collections.Concurrent;
using System.Xml;
using System.Xml.Linq;

namespace Headroom.Tasks;

/// <summary>Reads each project file, each import and each project's constants once.</summary>
internal sealed class ProjectCache
{
    private readonly ConcurrentDictionary<string, XElement> _files = new(Disk.Paths);
    private readonly ConcurrentDictionary<string, ProjectOutline> _outlines = new(Disk.Paths);
    private readonly ConcurrentDictionary<string, List<ConstantDeclaration>> _constants = new(Disk.Paths);

    public XElement Xml(string path) => _files.GetOrAdd(path, Load);

    public ProjectOutline Outline(string path) => _outlines.GetOrAdd(path, _ => new ProjectOutline(path, this, []));

    public List<ConstantDeclaration> Constants(string project) =>
        _constants.GetOrAdd(project, _ => ConstantDeclaration.In(Outline(project)));

    private static XElement Load(string path)
    {
        try
        {
            return XElement.Parse(Disk.Read(path));
        }
        catch (XmlException)
        {
            // MSBuild cannot read it either, so it compiles nothing.
            return new XElement("Project");
        }
    }
}
