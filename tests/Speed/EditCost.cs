using System.Collections.Immutable;
using System.Diagnostics;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Diagnostics;
using Microsoft.CodeAnalysis.Text;

namespace Headroom.Speed;

/// <summary>
/// The time to analyse one file again after an edit, as an editor does, with our analyzers and with the SDK's.
/// </summary>
internal static class EditCost
{
    private const int Files = 25;
    private const int Passes = 5;

    /// <summary>They warm the JIT and the caches that an editor would have filled on opening the project.</summary>
    private const int WarmUpPasses = 2;

    /// <summary>What the package's targets set, without which the analyzers stay off.</summary>
    private static readonly AnalyzerOptions Settings = Workspaces.Load("").Projects.Single().AnalyzerOptions;

    public static async Task MeasureAsync(CompilerCall call, Targets targets)
    {
        var words = CommandLineParser.SplitCommandLineIntoArguments(string.Join(" ", call.Arguments), false);
        var arguments = CSharpCommandLineParser.Default.Parse(words, call.Folder, sdkDirectory: null);
        ImmutableArray<DiagnosticAnalyzer> ours = [.. Product.Analyzers];
        var sdk = SdkAnalyzers(arguments);
        var compilation = Compile(arguments, call.Folder, sdk);
        int stride = Math.Max(1, compilation.SyntaxTrees.Length / Files);
        var files = compilation.SyntaxTrees.Where((_, index) => index % stride == 0).ToList();

        var passes = new List<(double Ours, double Sdk)>();
        while (passes.Count < WarmUpPasses + Passes)
        {
            var (own, theirs) = (0.0, 0.0);
            foreach (var file in files)
            {
                own += await TimeAsync(compilation, file, ours);
                theirs += await TimeAsync(compilation, file, sdk);
            }

            passes.Add((own / files.Count, theirs / files.Count));
        }

        passes.RemoveRange(0, WarmUpPasses);
        double ourTime = Targets.Median(passes.Select(pass => pass.Ours));
        double sdkTime = Targets.Median(passes.Select(pass => pass.Sdk));
        targets.AtMost(
            1,
            Targets.Median(passes.Select(pass => pass.Ours / pass.Sdk)),
            $"one edited file, {ourTime:F1} ms with Headroom over {sdkTime:F1} ms with the SDK's");
    }

    private static ImmutableArray<DiagnosticAnalyzer> SdkAnalyzers(CommandLineArguments arguments) =>
    [
        .. arguments.AnalyzerReferences.Where(file => file.FilePath.Contains("NetAnalyzers"))
            .Select(file => new AnalyzerFileReference(file.FilePath, new AssemblyLoader()))
            .SelectMany(reference => reference.GetAnalyzers(LanguageNames.CSharp)),
    ];

    /// <summary>The project, with the performance rules of <paramref name="sdk"/> as warnings.</summary>
    private static CSharpCompilation Compile(
        CSharpCommandLineArguments arguments, string folder, IEnumerable<DiagnosticAnalyzer> sdk)
    {
        var trees = arguments.SourceFiles
            .Select(file => CSharpSyntaxTree.ParseText(File.ReadAllText(file.Path), arguments.ParseOptions, file.Path));
        var references = arguments.MetadataReferences
            .Select(reference => MetadataReference.CreateFromFile(Path.Combine(folder, reference.Reference)));
        var severities = sdk.SelectMany(analyzer => analyzer.SupportedDiagnostics)
            .Where(rule => rule.Category == "Performance")
            .DistinctBy(rule => rule.Id)
            .ToImmutableDictionary(rule => rule.Id, _ => ReportDiagnostic.Warn);
        var options = arguments.CompilationOptions.WithSpecificDiagnosticOptions(severities);
        return CSharpCompilation.Create(arguments.CompilationName, trees, references, options);
    }

    private static async Task<double> TimeAsync(
        Compilation compilation, SyntaxTree file, ImmutableArray<DiagnosticAnalyzer> analyzers)
    {
        var lineBreak = new TextChange(new TextSpan(file.Length, 0), "\n");
        var edited = file.WithChangedText(file.GetText().WithChanges(lineBreak));
        compilation = compilation.ReplaceSyntaxTree(file, edited);
        var options = new CompilationWithAnalyzersOptions(
            Settings, onAnalyzerException: null, concurrentAnalysis: false, logAnalyzerExecutionTime: false);
        var clock = Stopwatch.StartNew();
        var analysis = compilation.WithAnalyzers(analyzers, options);
        await analysis.GetAnalyzerSyntaxDiagnosticsAsync(edited, default);
        var model = analysis.Compilation.GetSemanticModel(edited);
        await analysis.GetAnalyzerSemanticDiagnosticsAsync(model, filterSpan: null, default);
        return clock.Elapsed.TotalMilliseconds;
    }
}
