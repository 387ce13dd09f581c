using System.Collections.Concurrent;
using System.Text;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Diagnostics;
using Microsoft.CodeAnalysis.Text;

namespace Headroom.Tests.Harness;

/// <summary>Loads a fixture as MSBuild would: one project for each target framework, over the same files.</summary>
public static class Workspaces
{
    private const string RegexGeneratorPath = "../../analyzers/dotnet/cs/System.Text.RegularExpressions.Generator.dll";

    private static readonly string Root = Path.GetFullPath("/fixture");
    private static readonly AdhocWorkspace Host = new();
    private static readonly ConcurrentDictionary<string, MetadataReference[]> References = new();
    private static readonly ConcurrentDictionary<string, AnalyzerReference> RegexGenerators = new();

    private static readonly string[] FrameworkSymbols =
    [
        "NET", "NETCOREAPP", "NETSTANDARD", "NETSTANDARD2_0", "NETSTANDARD2_0_OR_GREATER", "NET8_0", "NET10_0",
        "NETCOREAPP2_1_OR_GREATER", "NETCOREAPP3_0_OR_GREATER", "NETCOREAPP3_1_OR_GREATER",
        .. Enumerable.Range(5, 6).Select(version => $"NET{version}_0_OR_GREATER"),
    ];

    public static Solution Load(Fixture fixture) =>
        fixture.Frameworks.Aggregate(Host.CurrentSolution, (solution, framework) => Add(solution, fixture, framework));

    /// <summary>The text of each file, the main one first. It fails if the targets' copies of a file differ.</summary>
    public static async Task<string[]> TextsAsync(this Solution solution)
    {
        var files = solution.Projects.SelectMany(project => project.Documents);
        var texts = await Task.WhenAll(files.Select(async file => (file.Name, Text: $"{await file.GetTextAsync()}")));
        return
        [
            .. texts.GroupBy(file => file.Name, file => file.Text)
                .OrderBy(file => file.Key, StringComparer.Ordinal)
                .Select(copies => Assert.Single(copies.Distinct())),
        ];
    }

    /// <summary>The same files in a configuration that does not define a symbol.</summary>
    public static Solution Without(this Solution solution, string symbol) =>
        solution.Projects.Aggregate(solution, (changed, project) =>
        {
            var options = (CSharpParseOptions)project.ParseOptions!;
            var symbols = options.PreprocessorSymbolNames.Except([symbol]);
            return changed.WithProjectParseOptions(project.Id, options.WithPreprocessorSymbols(symbols));
        });

    public static MetadataReference[] ReferencesOf(string framework) =>
        References.GetOrAdd(framework, name =>
        [
            .. Directory.GetFiles(Folders.References(name), "*.dll")
                .Select(path => MetadataReference.CreateFromFile(path)),
        ]);

    private static Solution Add(Solution solution, Fixture fixture, string framework)
    {
        var id = ProjectId.CreateNewId();
        var target = Framework.Parse(framework);
        string language = fixture.Language is { } version ? $"/{version.ToDisplayString()}" : "";
        string targets = string.Join(",", fixture.Frameworks.Select(name => name + language));
        string[] settings =
        [
            "is_global = true",
            $"build_property.HeadroomTargetFrameworks = {targets}",
            .. fixture.Settings,
        ];
        var options = new CSharpCompilationOptions(
            OutputKind.DynamicallyLinkedLibrary,
            allowUnsafe: true,
            checkOverflow: fixture.Checked,
            concurrentBuild: false,
            warningLevel: 9999,
            nullableContextOptions: fixture.Nullable ? NullableContextOptions.Enable : NullableContextOptions.Disable);
        var symbols = FrameworkSymbols.Where(symbol => target.Defines(symbol) == true).Concat(fixture.Symbols);
        bool generatesRegexes = fixture.GeneratesRegexes && target.Family == FrameworkFamily.Core;
        var files = fixture.OtherFiles.Prepend(fixture.Text);
        var project = ProjectInfo.Create(
            id,
            VersionStamp.Default,
            framework,
            "Fixture",
            LanguageNames.CSharp,
            compilationOptions: options,
            parseOptions: new CSharpParseOptions(fixture.Language ?? target.DefaultLanguage)
                .WithPreprocessorSymbols(symbols),
            documents: files.Select((text, number) => File(id, $"File{number}.cs", text)),
            metadataReferences: ReferencesOf(framework),
            analyzerReferences: generatesRegexes ? [RegexGenerator(framework)] : []);
        var config = File(id, ".globalconfig", string.Join("\n", settings));
        return solution.AddProject(project.WithAnalyzerConfigDocuments([config]));
    }

    private static DocumentInfo File(ProjectId project, string name, string text) =>
        DocumentInfo.Create(
            DocumentId.CreateNewId(project),
            name,
            loader: TextLoader.From(TextAndVersion.Create(SourceText.From(text, Encoding.UTF8), VersionStamp.Create())),
            filePath: Path.Combine(Root, name));

    private static AnalyzerReference RegexGenerator(string framework) =>
        RegexGenerators.GetOrAdd(framework, name => new AnalyzerFileReference(
            Path.GetFullPath(Path.Combine(Folders.References(name), RegexGeneratorPath)),
            new AssemblyLoader(apart: true)));
}
