using Patterns = (Headroom.Tasks.FilePattern Pattern, bool? Holds)[];

namespace Headroom.Tasks;

/// <summary>The <c>Compile</c> items of one evaluation: which files it surely compiles, and which it may.</summary>
internal sealed class PossibleSources
{
    private readonly List<(Patterns Includes, Patterns Excludes, Patterns Removes)> _steps = [];

    public PossibleSources(Evaluation evaluation, string project)
    {
        var properties = evaluation.Properties;
        bool? hasDefaults = evaluation.UsesSdk & IsOn("EnableDefaultItems") & IsOn("EnableDefaultCompileItems");
        if (hasDefaults != false)
        {
            var excludes = properties["DefaultItemExcludes"].Select(list => $"{list};bin/**;obj/**");
            Add([("**/*.cs", hasDefaults)], PossibleItem.Entries(excludes, true), []);
        }

        foreach (var item in evaluation.Items["Compile"])
        {
            Add(item.Includes, item.Excludes, item.Removes);
        }

        bool? IsOn(string name) =>
            Conditions.Agreed(properties[name].Select(value => value.ToLowerInvariant() != "false"));

        void Add((string, bool?)[] includes, (string, bool?)[] excludes, (string, bool?)[] removes) =>
            _steps.Add((Resolve(includes), Resolve(excludes), Resolve(removes)));

        Patterns Resolve((string Value, bool? Holds)[] entries) =>
            [.. entries.SelectMany(entry => FilePattern.Of(entry.Value, project).Select(path => (path, entry.Holds)))];
    }

    /// <summary>Whether the file is compiled, or null if that depends on the build.</summary>
    public bool? Include(string file)
    {
        bool? isIncluded = false;
        foreach (var step in _steps)
        {
            isIncluded |= Match(step.Includes, file) & !Match(step.Excludes, file);
            isIncluded &= !Match(step.Removes, file);
        }

        return isIncluded;
    }

    /// <summary>Every file that some build compiles.</summary>
    public IEnumerable<string> Files() =>
        _steps.SelectMany(step => step.Includes)
            .SelectMany(entry => entry.Pattern.Files())
            .Where(file => file.EndsWith(".cs", StringComparison.OrdinalIgnoreCase) && Include(file) != false);

    private static bool? Match(Patterns entries, string file) =>
        entries.Aggregate((bool?)false, (any, entry) => entry.Pattern.Matches(file) ? any | entry.Holds : any);
}
