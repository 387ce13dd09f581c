using System.Collections.Immutable;
using System.Diagnostics;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.Diagnostics;
using Microsoft.CodeAnalysis.Text;

namespace Headroom.Speed;

/// <summary>The time to analyse one file again after an edit, as an editor does, with our analyzers and with the SDK's.</summary>
internal static class EditCost
{
    private const int Files = 25;
    private const int Rounds = 5;

    public static async Task MeasureAsync(CompilerCall call, Targets targets)
    {
        var arguments = CSharpCommandLineParser.Default.Parse(CommandLineParser.SplitCommandLineIntoArguments(string.Join(" ", call.Arguments), false), call.Folder, null);
        var compilation = CSharpCompilation.Create(
            arguments.CompilationName,
            arguments.SourceFiles.Select(file => CSharpSyntaxTree.ParseText(File.ReadAllText(file.Path), arguments.ParseOptions, file.Path)),
            arguments.MetadataReferences.Select(reference => MetadataReference.CreateFromFile(Path.Combine(call.Folder, reference.Reference))),
            arguments.CompilationOptions);
        ImmutableArray<DiagnosticAnalyzer> ours = [.. Product.Analyzers], sdk =
        [
            .. arguments.AnalyzerReferences.Where(file => file.FilePath.Contains("NetAnalyzers"))
                .SelectMany(file => new AnalyzerFileReference(file.FilePath, new AssemblyLoader()).GetAnalyzers(LanguageNames.CSharp)),
        ];
        var performance = sdk.SelectMany(analyzer => analyzer.SupportedDiagnostics).Where(rule => rule.Category == "Performance").Select(rule => rule.Id).Distinct();
        compilation = compilation.WithOptions(compilation.Options.WithSpecificDiagnosticOptions(performance.Select(id => KeyValuePair.Create(id, ReportDiagnostic.Warn))));

        // The first rounds warm the JIT and the caches that an editor would have filled on opening the project.
        var files = compilation.SyntaxTrees.Where((_, index) => index % Math.Max(1, compilation.SyntaxTrees.Length / Files) == 0).ToList();
        var rounds = new List<(double Ours, double Sdk)>();
        for (int round = -2; round < Rounds; round++)
        {
            var (own, theirs) = (0.0, 0.0);
            foreach (var file in files)
            {
                own += await TimeAsync(compilation, file, ours);
                theirs += await TimeAsync(compilation, file, sdk);
            }

            rounds.AddRange(round < 0 ? [] : [(own / files.Count, theirs / files.Count)]);
        }

        targets.AtMost(
            1,
            Targets.Median(rounds.Select(round => round.Ours / round.Sdk)),
            $"one edited file, {Targets.Median(rounds.Select(round => round.Ours)):F1} ms with Headroom over {Targets.Median(rounds.Select(round => round.Sdk)):F1} ms with the SDK's");
    }

    private static async Task<double> TimeAsync(Compilation compilation, SyntaxTree file, ImmutableArray<DiagnosticAnalyzer> analyzers)
    {
        var edited = file.WithChangedText(file.GetText().WithChanges(new TextChange(new TextSpan(file.Length, 0), "\n")));
        compilation = compilation.ReplaceSyntaxTree(file, edited);
        var clock = Stopwatch.StartNew();
        var analysis = compilation.WithAnalyzers(analyzers, new CompilationWithAnalyzersOptions(new AnalyzerOptions([]), null, concurrentAnalysis: false, logAnalyzerExecutionTime: false));
        await analysis.GetAnalyzerSyntaxDiagnosticsAsync(edited, default);
        await analysis.GetAnalyzerSemanticDiagnosticsAsync(analysis.Compilation.GetSemanticModel(edited), null, default);
        return clock.Elapsed.TotalMilliseconds;
    }
}
