using System.Xml.Linq;

namespace Headroom.Tasks;

/// <summary>An item element, with its lists split. An entry is sure if every build has it, and else null.</summary>
internal sealed class PossibleItem(XElement element, bool? holds, PossibleProperties properties)
{
    public string Type => element.Name.LocalName;

    public (string Value, bool? Holds)[] Includes { get; } = Entries(element, "Include", holds, properties);

    public (string Value, bool? Holds)[] Excludes { get; } = Entries(element, "Exclude", true, properties);

    public (string Value, bool? Holds)[] Removes { get; } = Entries(element, "Remove", holds, properties);

    public string? Metadata(string name) =>
        (string?)element.Attribute(name)
        ?? element.Elements().FirstOrDefault(child => child.Name.LocalName == name)?.Value;

    /// <summary>The entries of a list that has one of several values.</summary>
    public static (string Value, bool? Holds)[] Entries(IEnumerable<string> values, bool? holds)
    {
        var lists = values.Select(value => value.Split(';').Select(entry => entry.Trim()).ToList()).ToList();
        return [.. lists.SelectMany(list => list).Distinct().Where(entry => entry != "").Select(WithCertainty)];

        (string, bool?) WithCertainty(string entry) =>
            (entry, PossibleProperties.IsKnown(entry) && lists.All(list => list.Contains(entry)) ? holds : null);
    }

    private static (string, bool?)[] Entries(XElement item, string name, bool? holds, PossibleProperties properties) =>
        item.Attribute(name) is { } list ? Entries(properties.Expand(list.Value), holds) : [];
}
