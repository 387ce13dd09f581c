using System.Text.RegularExpressions;
using Headroom.Analyzers.Core;

namespace Headroom.Tasks;

/// <summary>What a project's files say about all of its builds.</summary>
internal sealed class ProjectOutline
{
    private const string UnknownTarget = "unknown";

    private static readonly Regex FrameworkSymbol = new(@"\bNET(STANDARD|COREAPP|FRAMEWORK|\d|\b)");

    private readonly List<(string Framework, Evaluation Evaluation, PossibleSources Sources)> _targets = [];

    /// <param name="knownFrameworks">The targets that MSBuild found, for the project that it is building.</param>
    public ProjectOutline(string path, ProjectCache cache, string[] knownFrameworks)
    {
        Path = path;
        var outer = new Evaluation(path, cache).Properties;
        bool isBuilding = knownFrameworks.Length > 0;
        string[] single = Frameworks(outer["TargetFramework"], isBuilding);
        bool mayHaveSeveral = outer["TargetFramework"].Contains("");
        string[] several = mayHaveSeveral ? Frameworks(outer["TargetFrameworks"], isBuilding) : [];
        string[] all = [.. knownFrameworks.Concat(single).Concat(several).Distinct(StringComparer.OrdinalIgnoreCase)];
        foreach (string framework in all.Length > 0 ? all : OldStyleFrameworks(outer))
        {
            var evaluation = new Evaluation(path, cache, framework, isInnerBuild: !single.Contains(framework));
            _targets.Add((framework, evaluation, new PossibleSources(evaluation, path)));
        }
    }

    public string Path { get; }

    /// <summary>Whether a symbol such as <c>NETSTANDARD</c> may mean something else than it does to the SDK.</summary>
    public bool DefinesFrameworkSymbols => Evaluations.Any(evaluation =>
        !evaluation.UsesSdk
        || evaluation.Properties["DisableImplicitFrameworkDefines"].Any(IsTrue)
        || evaluation.Properties["DefineConstants"].Any(FrameworkSymbol.IsMatch));

    /// <summary>The assemblies that may see the project's internals in some build.</summary>
    public IEnumerable<string> Friends =>
        Items("InternalsVisibleTo").SelectMany(item => item.Includes).Select(entry => entry.Value)
            .Concat(Items("AssemblyAttribute").Where(NamesFriend).Select(item => item.Metadata("_Parameter1") ?? ""))
            .Select(name => name.Split(',')[0].Trim())
            .Distinct();

    /// <summary>The <c>Using</c> items that some build has.</summary>
    public IEnumerable<string> Usings => Evaluations.SelectMany(evaluation => UsingsOf(evaluation, false)).Distinct();

    /// <summary>The <c>Using</c> items that every build has.</summary>
    public IEnumerable<string> SureUsings =>
        Evaluations.Select(evaluation => UsingsOf(evaluation, true)).Aggregate(Enumerable.Intersect);

    private IEnumerable<Evaluation> Evaluations => _targets.Select(target => target.Evaluation);

    /// <summary>Each target with each language version that it may have: <c>net10.0,netstandard2.0/12.0</c>.</summary>
    /// <param name="language">The version to assume if the project's own files set none.</param>
    public string Targets(string language = "")
    {
        bool setsLanguage = Evaluations.Any(evaluation => Languages(evaluation).Any(version => version != ""));
        var entries =
            from target in _targets
            from version in setsLanguage ? Languages(target.Evaluation).DefaultIfEmpty("") : [language]
            let name = Regex.Replace(target.Framework, @",\s*Version=", "", RegexOptions.IgnoreCase)
            select version == "" ? name : $"{name}/{version}";
        return string.Join(",", entries.Distinct());
    }

    public bool MayCompile(string file) => _targets.Exists(target => target.Sources.Include(file) != false);

    public bool AlwaysCompiles(string file) => _targets.TrueForAll(target => target.Sources.Include(file) == true);

    public IEnumerable<string> Sources() => _targets.SelectMany(target => target.Sources.Files()).Distinct(Disk.Paths);

    /// <summary>The values that a setting has over all builds. They mean nothing but whether they are equal.</summary>
    public IEnumerable<string> Values(BuildSettings setting) => Evaluations.SelectMany(evaluation => setting switch
    {
        BuildSettings.Overflow => Switch(evaluation, "CheckForOverflowUnderflow"),
        BuildSettings.Unsafe => Switch(evaluation, "AllowUnsafeBlocks"),
        BuildSettings.Nullable => Switch(evaluation, "Nullable"),
        BuildSettings.Usings => Switch(evaluation, "ImplicitUsings").SelectMany(on => Lists(evaluation, "Using", on)),
        _ => Lists(evaluation, "PackageReference", ""),
    });

    private static string[] Frameworks(IEnumerable<string> lists, bool isBuilding)
    {
        var names = PossibleItem.Entries(lists, true).Select(entry => entry.Value);

        // A list that has only one value is the one that MSBuild found, also in the parts that cannot be read here.
        return isBuilding && lists.Count() == 1
            ? [.. names.Where(PossibleProperties.IsKnown)]
            : [.. names.Select(name => PossibleProperties.IsKnown(name) ? name : UnknownTarget)];
    }

    private static IEnumerable<string> OldStyleFrameworks(PossibleProperties properties) =>
        properties["TargetFrameworkVersion"]
            .Select(version => Regex.IsMatch(version, @"^v[1-4]\.") ? $"net{version.Substring(1)}" : UnknownTarget)
            .DefaultIfEmpty(UnknownTarget);

    private static IEnumerable<string> Languages(Evaluation evaluation) =>
        evaluation.Properties["LangVersion"].Where(PossibleProperties.IsKnown);

    private static bool IsTrue(string value) => value.Equals("true", StringComparison.OrdinalIgnoreCase);

    private static bool NamesFriend(PossibleItem attribute) =>
        attribute.Includes.Any(entry => entry.Value.Contains("InternalsVisibleTo"));

    private static IEnumerable<string> Switch(Evaluation evaluation, string name) =>
        evaluation.Properties[name].SelectMany<string, string>(value => value.ToLowerInvariant() switch
        {
            "" or "false" or "disable" => ["off"],
            "true" or "enable" => ["on"],
            "warnings" or "annotations" => [value],
            _ => ["off", "on"],
        });

    /// <summary>The items that every build has, and those that some build has.</summary>
    private static string[] Lists(Evaluation evaluation, string type, string prefix)
    {
        var entries = evaluation.Items[type].SelectMany(item => item.Includes.Concat(item.Removes)).ToList();
        return [List(entries.Where(entry => entry.Holds == true)), List(entries)];

        string List(IEnumerable<(string Value, bool? Holds)> chosen) =>
            prefix + string.Join(";", chosen.Select(entry => entry.Value));
    }

    private static IEnumerable<string> UsingsOf(Evaluation evaluation, bool onlySure) =>
        from item in evaluation.Items["Using"]
        from entry in item.Includes
        where entry.Holds == true || !onlySure
        select item.Metadata("Alias") is { } alias ? $"{alias} = {entry.Value}" : entry.Value;

    private IEnumerable<PossibleItem> Items(string type) =>
        Evaluations.SelectMany(evaluation => evaluation.Items[type]);
}
