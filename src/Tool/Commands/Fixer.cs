using Headroom.Tool.Reports;
using Headroom.Tool.Workspace;

namespace Headroom.Tool.Commands;

/// <summary>Does what a request asks: loads, fixes, writes, and finds what is left.</summary>
internal sealed class Fixer(FixRequest request, IProgress<string> progress, CancellationToken cancellation)
{
    private const string ReadOnly = "it is read-only";
    private const string SavedMeanwhile = "it was changed while the fixes were being worked out";

    private readonly SortedDictionary<string, string> _skippedFiles = new(StringComparer.Ordinal);
    private ChangedLines? _changedLines;

    public async Task<Report> RunAsync(string root)
    {
        ReadChangedLines();
        using var loader = new Loader(request.Target, request.Framework, progress);
        var loaded = await loader.LoadAsync(cancellation);
        var (solution, projects, skipped) = loaded;
        IReadOnlyList<ReportedFinding>? left = null;
        solution = request.Generated ? solution.WithGeneratedCode() : solution;
        var report = new Report(root) { HasFixed = request.Fixes, HasWritten = request.Writes };
        if (request.Fixes)
        {
            var (result, changes) = await FixAsync(loaded with { Solution = solution });
            report = report with { Applied = result.Applied, Refused = result.Refused, Changes = changes };
            if (request.Writes)
            {
                (solution, left) = (result.Solution, result.Left);
                ReadChangedLines();
            }
        }

        var findings = Listed(left ?? await new FixSession(solution, Options(projects)).FindAsync(cancellation));
        var chosen = projects.Select(id => solution.GetProject(id)!).ToList();
        var settings = await Task.WhenAll(chosen.Select(p => ProjectSettings.UnknownSettingsAsync(p, cancellation)));
        return report with
        {
            Findings = [.. findings],
            SkippedProjects = skipped,
            SkippedFiles = _skippedFiles,
            UnknownSettings = [.. settings.SelectMany(problems => problems).Distinct().Order(StringComparer.Ordinal)],
            Hidden = await OldTargets.CountAsync(chosen, findings, FindAsync),
        };
    }

    private void ReadChangedLines() =>
        _changedLines = request.Since is null ? null : new(request.Target.Folder, request.Since);

    private FixOptions Options(HashSet<ProjectId> projects) => new()
    {
        Rules = request.Rules,
        IncludesFile = file => projects.Contains(file.Project.Id) && file.FilePath is { } path && Includes(path),
        Progress = new DirectProgress<FixProgress>(step =>
            progress.Report(step.Total > 1 ? $"{step.Step} file {step.Done} of {step.Total}" : step.Step)),
    };

    private bool Includes(string path) => request.Includes(path) && _changedLines?.Touch(path) != false;

    private bool IsInChangedLines(ReportedFinding finding) => _changedLines?.Touch(finding) != false;

    private IEnumerable<ReportedFinding> Listed(IEnumerable<ReportedFinding> findings) =>
        findings.Where(request.Lists).Where(IsInChangedLines);

    private async Task<IEnumerable<ReportedFinding>> FindAsync(Project project) =>
        Listed(await new FixSession(project.Solution, Options([project.Id])).FindAsync(cancellation));

    /// <summary>
    /// If a file turns out not to be writable, the fixes are worked out again without it, as one may span two files.
    /// </summary>
    private async Task<(FixResult Result, List<FileChange> Changes)> FixAsync(LoadedSolution loaded)
    {
        var (solution, options) = (loaded.Solution, Options(loaded.Projects));
        options.KnownDiagnostics = loaded.Diagnostics;
        while (true)
        {
            var result = await new FixSession(solution, options).ApplyAllAsync(IsWanted, cancellation);
            progress.Report("Checking the Release build");
            if (await ReleaseCheck.NewErrorAsync(solution, result.Solution, cancellation) is { } error)
            {
                throw new UserException($"The fixes would break the Release build, so none was applied: {error}");
            }

            var changes = result.Edits.Select(ChangeOrSkip).OfType<FileChange>().DistinctBy(file => file.Path).ToList();
            bool isComplete = !result.Edits.Any(edit => _skippedFiles.ContainsKey(edit.Path));
            if (isComplete && (!request.Writes || SourceWriter.TryWrite(changes, cancellation)))
            {
                return (result, changes);
            }
        }
    }

    private bool IsWanted(ReportedFinding finding)
    {
        if (!request.Wants(finding) || !IsInChangedLines(finding))
        {
            return false;
        }

        if (request.Writes && FileChange.IsReadOnly(finding.Path))
        {
            _skippedFiles[finding.Path] = ReadOnly;
        }

        return !_skippedFiles.ContainsKey(finding.Path);
    }

    private FileChange? ChangeOrSkip(FileEdit edit)
    {
        if (_skippedFiles.TryGetValue(edit.Path, out string? reason))
        {
            throw new UserException($"A fix in another file needs {edit.Path}, but {reason}. No file was changed.");
        }

        var change = FileChange.Of(edit);
        if (change is null || (request.Writes && FileChange.IsReadOnly(edit.Path)))
        {
            _skippedFiles[edit.Path] = change is null ? SavedMeanwhile : ReadOnly;
        }

        return change;
    }
}
