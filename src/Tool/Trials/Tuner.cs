using Headroom.Analyzers.Core;
using Headroom.Tool.Profiling;
using Headroom.Tool.Workloads;
using Headroom.Tool.Workspace;

namespace Headroom.Tool.Trials;

/// <summary>What the user asked of <c>tune</c>, besides the workload.</summary>
/// <param name="Test">The words of <c>--test</c>.</param>
/// <param name="Duet">Whether two runs may go at once, if the user has said so.</param>
internal sealed record TuneOptions(string[]? Test, bool? Duet, bool Writes);

/// <summary>Profiles a program, searches for the fixes that pay, proves their gain and writes them.</summary>
internal sealed class Tuner(UserProgram program, TuneOptions options, Budget budget, IProgress<string> progress)
{
    /// <summary>The part of the budget for fixes that need review, if there are any.</summary>
    private const double ReviewShare = 0.2;

    private readonly Bench _bench = new(program, options.Test, budget, progress);
    private readonly ProfileStore _store = new(program.Request.Target.Folder);
    private readonly List<string> _notes = [];
    private readonly HashSet<Candidate> _challengers = [];
    private Search _search = null!;

    /// <summary>The original's profile, and one after each search that kept something.</summary>
    private readonly List<Survey> _surveys = [];

    private TimeSpan ReviewReserve => Untried(FixKind.Review).Count is var count and > 0
        ? new[] { budget.Total * ReviewShare, _search.TrialTime * (count + 1) }.Min()
        : TimeSpan.Zero;

    private TimeSpan Reserve => new Confirmation(_bench, budget).Reserve + ReviewReserve;

    public async Task<TuneResult> RunAsync(TuneResult result)
    {
        if (!await budget.TryAsync(TimeSpan.Zero, async stop => result = await StartAsync(result, stop)))
        {
            throw new UserException("The budget ended before the workload was profiled. Raise --budget.");
        }

        // One fix may uncover the next, or leave other code the hottest.
        while (await _search.RunAsync(Untried(FixKind.Proven), Reserve) && await TrySurveyAsync())
        {
            await ChallengeAsync();
        }

        if (await _search.RunAsync(Untried(FixKind.Conditional), Reserve))
        {
            await TrySurveyAsync();
        }

        result = _bench.Kept.Solution == program.Solution ? result : await ConfirmAsync(result);
        var tuned = result.Changes is [] ? program.Solution : _bench.Kept.Solution;
        _surveys.RemoveAll(survey => result.Changes is [] && survey.Solution != tuned);
        await _search.RunAsync(Untried(FixKind.Review), TimeSpan.Zero);
        if (options.Writes)
        {
            result = result with { HasWritten = TryWrite(result.Changes) };
            _store.AddLosses([.. Losses()]);
        }

        return result with
        {
            Trials = _search.Trials,
            HotBefore = _surveys[0].Code.Members,
            HotAfter = _surveys.Skip(1).LastOrDefault(survey => survey.Solution == tuned)?.Code.Members,
            Notes = [.. Notes()],
        };
    }

    private static Loss LossOf(Candidate fix) => new(fix.Member.Assembly, fix.Member.Id, fix.Finding.RuleId);

    private async Task<TuneResult> StartAsync(TuneResult result, CancellationToken cancellation)
    {
        var original = await _bench.StartAsync(cancellation);
        await SurveyAsync(cancellation);
        string? objection = Duets.Objection(options.Duet, program.Request, _surveys[0].Code.Trace, original.After);
        _bench.IsDuet = objection is null;
        _search = new(_bench, budget, Noise.Guess(_bench.IsDuet, original.LogGain));
        return result with { WhyNoDuet = objection };
    }

    private async Task SurveyAsync(CancellationToken cancellation)
    {
        progress.Report("Profiling");
        var copy = _bench.Kept;
        var (run, code) = await new Profiler(program)
            .RunAsync(_bench.Workload.In(copy), copy, _bench.RunLimit, cancellation);
        Fitness.RequireSuccess(run, _bench.RunLimit);
        progress.Report("Analysing the hot code");
        var findings = await HotFixes.FindAsync(copy.Solution, program.Projects, code, cancellation);
        _surveys.Add(new(copy.Solution, code, findings));
    }

    private Task<bool> TrySurveyAsync() => budget.TryAsync(Reserve * 0.9, SurveyAsync);

    /// <summary>A small fix may have taken the site of a large one, only because it was tried first.</summary>
    private async Task ChallengeAsync()
    {
        var displaced = _search.Trials.Where(trial => trial.Reason == HotFixes.Displaced)
            .Select(trial => trial.Fixes[0])
            .ToList();
        bool hasChanged = false;
        foreach (var rival in displaced.Where(fix => !HasComeBack(fix) && _challengers.Add(fix)))
        {
            hasChanged |= await _search.ChallengeAsync(rival, Reserve);
        }

        if (hasChanged)
        {
            await TrySurveyAsync();
        }

        bool HasComeBack(Candidate fix) => Untried(FixKind.Proven).Exists(other =>
            other.Finding.RuleId == fix.Finding.RuleId && other.Finding.Path == fix.Finding.Path);
    }

    /// <summary>A fix that another has changed comes back under a new id, and a kept one frees its own.</summary>
    private List<Candidate> Untried(FixKind kind)
    {
        var tried = _search.Trials.Where(trial => trial.Outcome != Outcome.Kept)
            .SelectMany(trial => trial.Fixes)
            .Select(fix => (fix.Finding.Id, fix.Kind))
            .ToHashSet();
        var lost = _store.Stored?.Losses ?? [];
        return _surveys[^1].Findings.FindAll(fix => fix.Kind == kind
            && fix.Finding.HasFix
            && !tried.Contains((fix.Finding.Id, kind))
            && !lost.Contains(LossOf(fix)));
    }

    private async Task<TuneResult> ConfirmAsync(TuneResult result)
    {
        var (outcome, reason) = (Outcome.OutOfTime, (string?)null);
        try
        {
            result = result with { Comparison = await new Confirmation(_bench, budget).RunAsync(ReviewReserve) };
            outcome = result.Comparison is null ? outcome : Outcome.NoClearGain;
        }
        catch (FaultException fault)
        {
            (outcome, reason) = (Outcome.Fault, fault.Message);
        }

        if (result.Comparison is { ProvesGain: true })
        {
            var edits = await Edits.BetweenAsync(program.Solution, _bench.Kept.Solution);
            return result with { Changes = edits.ConvertAll(FileChange.Encode) };
        }

        var trials = _search.Trials;
        foreach (var kept in trials.FindAll(trial => trial.Outcome == Outcome.Kept))
        {
            trials[trials.IndexOf(kept)] = kept with { Outcome = outcome, Reason = reason, Edits = [] };
        }

        return result;
    }

    /// <summary>Only the whole set was measured, so it is written whole or not at all.</summary>
    private bool TryWrite(IReadOnlyList<FileChange> changes)
    {
        if (changes.Any(change => FileChange.IsReadOnly(change.Path)))
        {
            _notes.Add("No file was changed, as one of those in tune.patch is read-only.");
            return false;
        }

        if (changes.All(change => change.IsStillAsRead()) && SourceWriter.TryWrite(changes, CancellationToken.None))
        {
            return true;
        }

        _notes.Add("No file was changed, as one was saved while the fixes were being measured.");
        return false;
    }

    private IEnumerable<Loss> Losses() => _search.Trials
        .Where(trial => trial.Outcome == Outcome.Slower)
        .SelectMany(trial => trial.Fixes.Select(LossOf));

    private IEnumerable<string> Notes()
    {
        if (_bench.Behaviour.OutputVaries)
        {
            string tests = options.Test is null ? " alone. Pass --test for a better check" : " and the tests";
            yield return $"The output varies from run to run, so fixes were checked by the exit code{tests}.";
        }

        if (_search.Trials.Exists(trial => trial.Outcome == Outcome.OutOfTime))
        {
            yield return "The budget ended before every fix was measured. Raise --budget, or run tune again.";
        }

        foreach (string note in _notes)
        {
            yield return note;
        }
    }

    private sealed record Survey(Solution Solution, HotCode Code, List<Candidate> Findings);
}
