using System.CommandLine;
using System.Runtime.InteropServices;
using Headroom.Tool.Reports;
using Headroom.Tool.Workspace;

namespace Headroom.Tool.Commands;

internal static class ExitCodes
{
    public const int Success = 0;
    public const int Failure = 1;
    public const int FindingsLeft = 2;
}

/// <summary>The <c>headroom</c> command.</summary>
public static class Cli
{
    /// <summary>Runs the command on this process's console.</summary>
    /// <param name="samples">The folder of the projects that stand in if no path is given.</param>
    public static async Task<int> RunAsync(string[] arguments, string? samples = null)
    {
        using var interrupt = new CancellationTokenSource();
        using var ctrlC = PosixSignalRegistration.Create(PosixSignal.SIGINT, Stop);
        using var terminate = PosixSignalRegistration.Create(PosixSignal.SIGTERM, Stop);
        using var hangUp = PosixSignalRegistration.Create(PosixSignal.SIGHUP, Stop);
        return await RunAsync(arguments, Terminal.OfProcess(), samples, interrupt.Token);

        // A second signal ends the process at once.
        void Stop(PosixSignalContext signal)
        {
            signal.Cancel = !interrupt.IsCancellationRequested;
            interrupt.Cancel();
        }
    }

    internal static async Task<int> RunAsync(
        string[] arguments, Terminal terminal, string? samples, CancellationToken cancellation)
    {
        try
        {
            return arguments is [Guard.Argument, var launch]
                ? await Guard.RunAsync(launch, cancellation)
                : await InvokeAsync(arguments, terminal, samples, cancellation);
        }
        catch (OperationCanceledException)
        {
            terminal.Errors.WriteLine("Interrupted.");
            return ExitCodes.Failure;
        }
        catch (Exception problem) when (problem is UserException or IOException or UnauthorizedAccessException)
        {
            terminal.Errors.WriteLine(Words.OneLine(problem.Message));
            return ExitCodes.Failure;
        }
    }

    private static Task<int> InvokeAsync(
        string[] arguments, Terminal terminal, string? samples, CancellationToken cancellation)
    {
        var root = FixCommand.Create(terminal, samples);
        root.Subcommands.Add(ProfileCommand.Create(terminal));
        root.Subcommands.Add(TuneCommand.Create(terminal, samples));
        root.Subcommands.Add(ExplainCommand.Create(terminal));
        var parsed = root.Parse(arguments, new() { ResponseFileTokenReplacer = null });
        if (parsed.Errors is [var error, ..])
        {
            throw new UserException($"{error.Message.TrimEnd('.')}. See headroom --help.");
        }

        var configuration = new InvocationConfiguration
        {
            Output = terminal.Text,
            Error = terminal.Errors,
            EnableDefaultExceptionHandler = false,
            ProcessTerminationTimeout = null,
        };
        return parsed.InvokeAsync(configuration, cancellation);
    }
}
