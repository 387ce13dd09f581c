using System.CommandLine;
using Headroom.Tool.Profiling;
using Headroom.Tool.Reports;
using Headroom.Tool.Trials;
using Headroom.Tool.Workloads;
using Headroom.Tool.Workspace;
using Spectre.Console;

namespace Headroom.Tool.Commands;

/// <summary>Ranks the findings by a profile of the user's workload, and stores it for the analyzers.</summary>
internal static class ProfileCommand
{
    private const int DefaultMinutes = 3, MostFindings = 40, MostMembers = 15;

    private static readonly Option<string> TraceFile =
        FixArguments.Value<string>("--trace", "file", "A .nettrace file to read, in place of running anything");

    public static Command Create(Terminal terminal)
    {
        var command = WorkloadArguments.Command(
            "profile", "Rank the findings by a run of the program, and write headroom.profile", TraceFile);
        command.SetAction((parsed, cancellation) => RunAsync(parsed, terminal, cancellation));
        return command;
    }

    private static async Task RunAsync(ParseResult parsed, Terminal terminal, CancellationToken cancellation)
    {
        var request = WorkloadArguments.Request(parsed, terminal) with { Trace = TraceIn(parsed, terminal) };
        var limit = WorkloadArguments.BudgetIn(parsed, DefaultMinutes);
        var store = new ProfileStore(request.Target.Folder);
        if (request.Trace is not null && (request.Command is not null || request.Arguments is not []))
        {
            throw new UserException("--trace runs nothing, so it takes neither --run nor arguments.");
        }

        if (store.IsNewer)
        {
            throw new UserException($"A newer Headroom wrote {store.Path}. Update the tool, or delete the file.");
        }

        var (code, findings) = await terminal.WithProgressAsync(async progress =>
        {
            using var program = await UserProgram.LoadAsync(request, progress, cancellation);
            var code = await ProfileAsync(program, limit, progress, cancellation);
            progress.Report("Analysing the hot code");
            var findings = await HotFixes.FindAsync(program.Solution, program.Projects, code, cancellation);
            await store.AddAsync(ProfileStore.NameOf(request), code, program.Solution, cancellation);
            return (code, findings);
        });

        string root = terminal.RootFor(request.Target);
        var console = terminal.OutputConsole;
        var bare = code.Members.Where(member => !member.IsOnlyUsed).Except(findings.Select(fix => fix.Member));
        HotGrids.Findings(findings, root).Write(console, MostFindings);
        HotGrids.Members("The hottest code that has no finding", bare, root).Write(console, MostMembers);
        console.WritePlain("Shares are rough. One in brackets is that of the code that uses the member.", Style.Plain);
        console.WritePlain(
            $"Found {Words.Count(findings.Count, "finding")} in hot code, and wrote {store.Path.From(root)}.",
            new(decoration: Decoration.Bold));
    }

    private static string? TraceIn(ParseResult parsed, Terminal terminal) => parsed.GetValue(TraceFile) switch
    {
        null => null,
        var name when Path.Combine(terminal.Folder, name) is var path && File.Exists(path) => path,
        var name => throw new UserException($"There is no file {name}."),
    };

    private static async Task<HotCode> ProfileAsync(
        UserProgram program, TimeSpan limit, IProgress<string> progress, CancellationToken cancellation)
    {
        progress.Report("Building a copy for Release");
        var copy = await program.CopyAsync(cancellation);
        progress.Report("Profiling");
        var profiler = new Profiler(program);
        var code = program.Request.Trace is { } file
            ? await profiler.ReadAsync([file], copy, cancellation)
            : await RunAsync();
        if (!code.Assemblies.Any())
        {
            throw new UserException(
                program.Request.Trace is null ? Fitness.NotDotNet : "The trace holds none of the project's code.");
        }

        if (program.Request.Trace is not null && code.Trace.Total.Samples == 0)
        {
            throw new UserException($"The trace holds no samples. Record it with the providers {Profiler.Providers}.");
        }

        Fitness.RequireEnoughWork(code.Trace.WorkingSeconds, code.Trace.ElapsedSeconds);
        return code;

        async Task<HotCode> RunAsync()
        {
            var workload = await Workload.CreateAsync(program, copy, cancellation);
            var (run, traced) = await profiler.RunAsync(workload.In(copy), copy, limit, cancellation);
            Fitness.RequireSuccess(run, limit);
            return traced;
        }
    }
}
