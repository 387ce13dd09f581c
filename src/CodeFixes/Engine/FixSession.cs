namespace Headroom.CodeFixes.Engine;

/// <summary>
/// Finds and fixes in one solution, for the lightbulb, Fix All and the command line alike. It writes no file and never
/// changes: each call starts from the solution that it was given, and gives the same result every time.
/// </summary>
public sealed class FixSession
{
    private readonly Solution _solution;
    private readonly IReadOnlyList<Rule> _rules;
    private readonly FixOptions _options;

    /// <exception cref="ArgumentException">The options name a rule that does not exist.</exception>
    public FixSession(Solution solution, FixOptions? options = null)
        : this(solution, RulesNamed(options?.Rules), options)
    {
    }

    internal FixSession(Solution solution, IReadOnlyList<Rule> rules, FixOptions? options = null) =>
        (_solution, _rules, _options) = (solution, rules, options ?? new());

    /// <summary>All rules, in the order of their ids.</summary>
    public static IReadOnlyList<DiagnosticDescriptor> Rules =>
        [.. Rule.All.Select(rule => rule.Analyzer.Rule.Descriptor)];

    /// <summary>The findings that the user has not suppressed, by file and place.</summary>
    public Task<IReadOnlyList<ReportedFinding>> FindAsync(CancellationToken cancellation = default) =>
        FindAsync(WholeFiles(_solution.Projects), cancellation);

    /// <summary>Applies one fix by itself, which may be one that needs review.</summary>
    public Task<FixResult> PreviewAsync(ReportedFinding finding, CancellationToken cancellation = default) =>
        ApplyAsync([finding], cancellation);

    /// <summary>Applies the fixes of some of this session's findings, and no others.</summary>
    /// <returns>A result that lists each of them as applied or as refused.</returns>
    public async Task<FixResult> ApplyAsync(
        IEnumerable<ReportedFinding> findings, CancellationToken cancellation = default)
    {
        var chosen = new ChosenFindings(findings);
        var run = Start([.. _rules.Where(rule => chosen.HasRule(rule.Id))], cancellation);
        await run.FixAsync(chosen.Places(_solution), chosen).ConfigureAwait(false);
        var result = await run.FinishAsync().ConfigureAwait(false);
        return result with { Refused = [.. result.Refused, .. chosen.LeftOutOf(result)] };
    }

    /// <summary>Applies the proven fixes that are wanted, and those that they uncover, until none is left.</summary>
    public async Task<FixResult> ApplyAllAsync(
        Func<ReportedFinding, bool> isWanted, CancellationToken cancellation = default)
    {
        var run = Start(_rules, cancellation);
        var work = WholeFiles(_solution.Projects);
        IReadOnlyList<ReportedFinding>? left = null;
        while (await run.FixAsync(work, new ProvenFindings(isWanted)).ConfigureAwait(false))
        {
            // A fix may complete a proof in any file of its project, as when it makes a field readonly.
            var changed = (await run.FinishAsync().ConfigureAwait(false)).Solution;
            left = await new FixSession(changed, _rules, _options).FindAsync(cancellation).ConfigureAwait(false);
            var open = left.Where(finding => finding.IsProven).Select(finding => finding.Document);
            work = new(_solution, open.Union(run.FilesWithRefusals).Select(file => (file, Worklist.WholeFile)));
        }

        return await run.FinishAsync().ConfigureAwait(false) with { Left = left };
    }

    internal async Task<IReadOnlyList<ReportedFinding>> FindAsync(Worklist work, CancellationToken cancellation)
    {
        var findings = new List<ReportedFinding>();
        var finder = new SiteFinder(_rules, new EditHistory(_solution), cancellation);
        foreach (var batch in work.Batches("Analysing", _options.Progress))
        {
            var files = await batch.InParallelAsync(file => finder.FindAsync(file, work[file])).ConfigureAwait(false);
            findings.AddRange(files.SelectMany(sites => sites).Select(site => site.Reported));
        }

        return findings;
    }

    /// <summary>Applies the wanted proven fixes in the listed members, and in the code that they write.</summary>
    internal async Task<FixResult> ApplyAllAsync(
        Worklist work, Func<ReportedFinding, bool> isWanted, CancellationToken cancellation)
    {
        var run = Start(_rules, cancellation);
        await run.FixAsync(work, new ProvenFindings(isWanted)).ConfigureAwait(false);
        return await run.FinishAsync().ConfigureAwait(false);
    }

    private static IReadOnlyList<Rule> RulesNamed(IReadOnlyCollection<string>? ids)
    {
        if (ids?.Except(Rule.All.Select(rule => rule.Id)).FirstOrDefault() is { } unknown)
        {
            throw new ArgumentException($"There is no rule {unknown}.");
        }

        return [.. Rule.All.Where(rule => ids is null || ids.Contains(rule.Id))];
    }

    private FixRun Start(IReadOnlyList<Rule> rules, CancellationToken cancellation) =>
        new(_solution, rules, _options, cancellation);

    private Worklist WholeFiles(IEnumerable<Project> projects) => new(
        _solution,
        projects.Where(project => project.Language == LanguageNames.CSharp)
            .SelectMany(project => project.Documents)
            .Where(_options.IncludesFile ?? (_ => true))
            .Select(file => (file.Id, Worklist.WholeFile)));
}
