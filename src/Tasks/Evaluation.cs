using System.Xml.Linq;

namespace Headroom.Tasks;

/// <summary>
/// Evaluates a project as MSBuild does, but takes both ways at each condition that a configuration or a platform may
/// decide. It follows the project's own imports, and not those of the SDK or of packages.
/// </summary>
internal sealed class Evaluation
{
    private const string TargetFramework = nameof(TargetFramework);

    private readonly string _project;
    private readonly ProjectCache _cache;
    private readonly string? _framework;
    private readonly HashSet<string> _imported = new(Disk.Paths);
    private readonly List<(XElement Group, string File, bool? Holds)> _itemGroups = [];

    /// <param name="framework">The target to evaluate for, or null to find out which there are.</param>
    /// <param name="isInnerBuild">Whether the target is set from the start, as it is for one of several.</param>
    public Evaluation(string project, ProjectCache cache, string? framework = null, bool isInnerBuild = false)
    {
        (_project, _cache, _framework) = (project, cache, framework);
        Properties.Set(TargetFramework, isInnerBuild ? framework! : "");
        Properties.Set("MSBuildProjectName", Path.GetFileNameWithoutExtension(project));
        Properties.Set("MSBuildProjectExtension", Path.GetExtension(project));
        Properties.Set("MSBuildProjectDirectory", Path.GetDirectoryName(project));

        ImportNearest("Directory.Build.props");
        ImportNearest("Directory.Packages.props");
        Import(project, holds: true);
        ImportNearest("Directory.Build.targets");

        // MSBuild reads items only once it has all properties.
        Items = _itemGroups.SelectMany(ItemsIn).ToLookup(item => item.Type, StringComparer.OrdinalIgnoreCase);
    }

    public PossibleProperties Properties { get; } = new();

    public ILookup<string, PossibleItem> Items { get; }

    public bool UsesSdk =>
        _cache.Xml(_project).DescendantsAndSelf().Any(part => part.Attribute("Sdk") is not null || Is(part, "Sdk"));

    private static bool Is(XElement element, string name) => element.Name.LocalName == name;

    private void ImportNearest(string name)
    {
        if (Disk.FoldersAbove(_project).Select(folder => Path.Combine(folder, name)).FirstOrDefault(File.Exists)
            is { } file)
        {
            Import(file, holds: true);
        }
    }

    private void Import(string file, bool? holds)
    {
        if (_imported.Add(file))
        {
            Visit(_cache.Xml(file), file, holds);
        }
    }

    private void Visit(XElement parent, string file, bool? outer)
    {
        foreach (var element in parent.Elements())
        {
            Enter(file);
            if (Is(element, "ItemGroup"))
            {
                _itemGroups.Add((element, file, outer));
                continue;
            }

            bool? condition = Holds(element);
            bool? holds = outer & condition;
            if (holds == false)
            {
                continue;
            }

            switch (element.Name.LocalName)
            {
                case "PropertyGroup":
                    element.Elements().ToList().ForEach(property => Assign(property, holds));
                    break;
                case "Import" when element.Attribute("Sdk") is null:
                    ImportAll((string?)element.Attribute("Project") ?? "", file, holds);
                    break;
                case "ImportGroup" or "Choose":
                    Visit(element, file, holds);
                    break;
                case "When" or "Otherwise":
                    Visit(element, file, holds);
                    outer &= !condition;
                    break;
                case "Target":
                    Visit(element, file, null);
                    break;
            }
        }
    }

    private void Enter(string file) =>
        Properties.Set("MSBuildThisFileDirectory", Disk.WithSeparator(Path.GetDirectoryName(file)));

    private bool? Holds(XElement element) =>
        Conditions.Decide((string?)element.Attribute("Condition"), Properties, filesExist: Is(element, "Import"));

    private void Assign(XElement property, bool? outer)
    {
        string name = property.Name.LocalName;
        bool? holds = outer & Holds(property);
        if (holds == false)
        {
            return;
        }

        if (_framework is not null && name.Equals(TargetFramework, StringComparison.OrdinalIgnoreCase))
        {
            Properties.Set(name, _framework);
        }
        else if (outer == true && Conditions.TestsForEmpty((string?)property.Attribute("Condition"), name))
        {
            Properties.AssignDefault(name, property.Value);
        }
        else
        {
            Properties.Assign(name, property.Value, isSure: holds == true);
        }
    }

    private void ImportAll(string text, string importer, bool? holds)
    {
        string[] files = [.. Properties.Expand(text).SelectMany(path => NewFiles(path, importer)).Distinct()];
        bool isChoice = files.Length > 1 && !text.Contains("*");
        foreach (string file in files)
        {
            Import(file, isChoice ? null : holds);
        }
    }

    /// <summary>Of the folders that an unknown start of the path may stand for, the nearest one counts.</summary>
    private List<string> NewFiles(string path, string importer) =>
        FilePattern.Of(path, importer)
            .Select(pattern => pattern.Files().Where(file => !_imported.Contains(file)).ToList())
            .FirstOrDefault(found => found.Count > 0) ?? [];

    private IEnumerable<PossibleItem> ItemsIn((XElement Group, string File, bool? Holds) items)
    {
        Enter(items.File);
        return from element in items.Group.Elements()
               let holds = items.Holds & Holds(items.Group) & Holds(element)
               where holds != false
               select new PossibleItem(element, holds, Properties);
    }
}
