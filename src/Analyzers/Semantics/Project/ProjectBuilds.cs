using System.Xml.Linq;

namespace Headroom.Analyzers.Semantics;

/// <summary>How the builds of one project, this one or another with files in common, differ from this build.</summary>
internal sealed class ProjectBuilds(XElement description, string? targets)
{
    public BuildTarget[] Targets { get; } = BuildTarget.ParseAll(targets);

    public BuildSettings Varies { get; } =
        Enum.TryParse((string?)description.Attribute(nameof(Varies)), out BuildSettings settings) ? settings : default;

    /// <summary>The paths of this build's files that the other project compiles too.</summary>
    public IEnumerable<string> SharedFiles => Values("Shares");

    public IEnumerable<string> Friends => Values("Friend");

    /// <summary>The code that it may compile and this build does not. A <c>Using</c> item counts as a file.</summary>
    public IEnumerable<(string Path, string Text)> LeftOutFiles =>
        description.Elements("Source")
            .Select(source => ((string)source.Attribute("Path"), source.Value))
            .Concat(Values("Using").Select(name => ($"using {name}", $"global using {name};")));

    private IEnumerable<string> Values(string name) => description.Elements(name).Select(element => element.Value);
}
