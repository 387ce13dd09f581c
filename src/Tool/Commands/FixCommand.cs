using System.CommandLine;
using System.CommandLine.Help;
using Headroom.Tool.Reports;
using Headroom.Tool.Workspace;

namespace Headroom.Tool.Commands;

/// <summary>The main command: lists findings, and applies or prints their fixes.</summary>
internal sealed class FixCommand(ParseResult parsed, Terminal terminal, CancellationToken cancellation)
{
    private const string Examples = """
        Examples:
          headroom                                     List the findings in the current folder
          headroom App.sln --fix                       Apply the proven fixes of the warnings
          headroom --fix --severity info --rules HR4*  Apply every proven fix of the loop rules
          headroom --diff > fixes.patch                Make a patch for git apply
          headroom --since origin/main --check         Fail a pull request that adds a warning
          headroom --format sarif > findings.sarif     Write one log for all projects and targets
          headroom tune App.csproj -- input.txt        Fix what a run of the program measures to pay
          headroom explain HR4003                      Read a rule's page
        """;

    public static Command Create(Terminal terminal, string? samples)
    {
        var command = new Command("headroom", "Finds slow C#, and applies the fixes that keep its behaviour.")
        {
            FixArguments.Location,
        };
        Array.ForEach(FixArguments.Options, command.Options.Add);
        command.Options.Add(new HelpOption { Action = new HelpWithExamples(command, Examples) });
        command.Options.Add(new VersionOption());
        command.SetAction((parsed, cancellation) => new FixCommand(parsed, terminal, cancellation).RunAsync(samples));
        return command;
    }

    private async Task<int> RunAsync(string? samples)
    {
        string? path = parsed.GetValue(FixArguments.Location);
        if (path is ['-', ..])
        {
            throw new UserException($"There is no option {path}. See headroom --help.");
        }

        if (parsed.GetValue(FixArguments.Diff) && parsed.GetValue(FixArguments.Format) != Format.Text)
        {
            throw new UserException("--diff and --format would both write to standard output. Choose one.");
        }

        if (path is not null || samples is null)
        {
            return await RunAsync(Path.GetFullPath(path ?? ".", terminal.Folder), isSample: false);
        }

        using var scratch = new Scratch();
        return await RunAsync(scratch.CopyOfSample(Path.Combine(samples, "Sample")), isSample: true);
    }

    private async Task<int> RunAsync(string path, bool isSample)
    {
        var target = Target.Find(path);
        string root = terminal.RootFor(target);
        var request = FixArguments.Request(parsed, target, root);
        request = isSample ? request with { Fixes = true, Writes = true } : request;

        var report = await terminal.WithProgressAsync(progress =>
            new Fixer(request, progress, cancellation).RunAsync(root));
        Print(report, isSample);
        if (report.SkippedProjects.Count > 0)
        {
            return ExitCodes.Failure;
        }

        bool isLeft = report.Findings.Any(request.FailsCheck);
        return parsed.GetValue(FixArguments.Check) && isLeft ? ExitCodes.FindingsLeft : ExitCodes.Success;
    }

    private void Print(Report report, bool isSample)
    {
        var format = parsed.GetValue(FixArguments.Format);
        if (parsed.GetValue(FixArguments.Diff))
        {
            PatchReport.Write(report, terminal.Output);
            new TextReport(report, terminal.ErrorConsole).WriteSummary();
        }
        else if (format == Format.Text)
        {
            new TextReport(report, terminal.OutputConsole).Write();
            if (isSample)
            {
                terminal.Text.WriteLine();
                PatchReport.Write(report, terminal.Output);
            }
        }
        else
        {
            terminal.Text.WriteLine(format switch
            {
                Format.Json => JsonReport.Of(report),
                Format.Sarif => SarifReport.Of(report),
                _ => MarkdownReport.Of(report),
            });
            new TextReport(report, terminal.ErrorConsole).WriteSummary();
        }
    }
}
