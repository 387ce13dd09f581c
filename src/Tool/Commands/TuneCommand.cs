using System.CommandLine;
using System.Text;
using Headroom.Tool.Reports;
using Headroom.Tool.Trials;
using Headroom.Tool.Workloads;
using Headroom.Tool.Workspace;

namespace Headroom.Tool.Commands;

/// <summary>Applies the fixes that measurably speed up the user's workload.</summary>
internal sealed class TuneCommand(ParseResult parsed, Terminal terminal, CancellationToken cancellation)
{
    private const int DefaultMinutes = 10, SampleMinutes = 3;

    /// <summary>The part of the budget for ending the last run, writing the report and deleting the copies.</summary>
    private const double WrapUpShare = 0.02;

    private static readonly Option<string> Test =
        FixArguments.Value<string>("--test", "command", "A command that must succeed with each kept fix");

    private static readonly Option<string> ReportFolder =
        FixArguments.Value<string>("--report", "folder", "Where the reports go, by default the project's obj/headroom");

    private static readonly Option<bool> DryRun = FixArguments.Flag("--dry-run", "Report, but change nothing");

    private static readonly Option<bool> Duet =
        FixArguments.Flag("--duet", "Two runs at once cannot clash, so small gains can be measured");

    private static readonly Option<bool> NoDuet = FixArguments.Flag("--no-duet", "Never make two runs at once");

    public static Command Create(Terminal terminal, string? samples)
    {
        var command = WorkloadArguments.Command(
            "tune",
            "Profile the program, and apply the fixes that measurably pay",
            [Test, DryRun, ReportFolder, Duet, NoDuet]);
        command.SetAction((parsed, cancellation) => new TuneCommand(parsed, terminal, cancellation).RunAsync(samples));
        return command;
    }

    private static void Save(TuneReport report, string folder)
    {
        Directory.CreateDirectory(folder);
        var files = new Dictionary<string, byte[]>
        {
            ["report.md"] = Encoding.UTF8.GetBytes(report.ToMarkdown()),
            ["report.json"] = Encoding.UTF8.GetBytes($"{TuneJson.Of(report)}\n"),
            ["report.html"] = Encoding.UTF8.GetBytes(new TunePage(report).ToString()),
            ["tune.patch"] = report.Patch,
            ["review.patch"] = report.ReviewPatch,
        };
        foreach (var (name, bytes) in files)
        {
            // An earlier run's patch must not pass for this one's.
            File.Delete(Path.Combine(folder, name));
            if (bytes is not [])
            {
                File.WriteAllBytes(Path.Combine(folder, name), bytes);
            }
        }
    }

    private async Task<int> RunAsync(string? samples)
    {
        if (samples is null || WorkloadArguments.PathIn(parsed) is not null)
        {
            var request = WorkloadArguments.Request(parsed, terminal);
            return await TuneAsync(request, terminal.RootFor(request.Target), request.Target.Folder, DefaultMinutes);
        }

        using var scratch = new Scratch();
        string sample = Path.Combine(samples, "TuneSample"), copy = scratch.CopyOfSample(sample);
        var ofSample = WorkloadArguments.Request(parsed, terminal with { Folder = copy });
        return await TuneAsync(ofSample, root: copy, home: sample, SampleMinutes);
    }

    /// <param name="root">The folder that paths in the reports start from.</param>
    /// <param name="home">The folder whose <c>obj</c> gets the reports by default.</param>
    private async Task<int> TuneAsync(WorkloadRequest request, string root, string home, double defaultMinutes)
    {
        var total = WorkloadArguments.BudgetIn(parsed, defaultMinutes);
        var budget = new Budget(total * (1 - WrapUpShare), TimeProvider.System, cancellation);
        var options = new TuneOptions(WorkloadArguments.CommandIn(parsed, Test), DuetIn(), !parsed.GetValue(DryRun));
        string given = parsed.GetValue(ReportFolder) ?? Path.Combine(home, "obj", "headroom");
        string folder = Path.GetFullPath(given, terminal.Folder);

        // A folder that cannot be made must not show only after ten minutes.
        Directory.CreateDirectory(folder);
        terminal.Errors.WriteLine(Words.OneLine(
            $"The workload ({request}) will run many times in copies of the tree, for up to {total.TotalMinutes} min. "
            + "Whatever it does outside the tree, it will do each time."));
        var result = await terminal.WithProgressAsync(
            async progress =>
            {
                using var program = await UserProgram.LoadAsync(request, progress, cancellation);
                return await new Tuner(program, options, budget, progress).RunAsync(new(root, request.ToString()));
            },
            budget.Describe);

        var report = new TuneReport(result);
        Save(report, folder);
        report.Write(terminal.OutputConsole);
        string shown = folder.IsIn(terminal.Folder) ? folder.From(terminal.Folder) : folder;
        terminal.Text.WriteLine(Words.OneLine($"The reports are in {shown}: open report.html."));
        return options.Writes && !result.HasWritten ? ExitCodes.Failure : ExitCodes.Success;
    }

    private bool? DuetIn() => (parsed.GetValue(Duet), parsed.GetValue(NoDuet)) switch
    {
        (true, true) => throw new UserException("Choose one of --duet and --no-duet."),
        (false, false) => null,
        var (isDeclared, _) => isDeclared,
    };
}
