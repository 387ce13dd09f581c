using System.ComponentModel;
using System.Diagnostics;
using System.Text;
using System.Text.Json;

namespace Headroom.Tool.Workspace;

internal sealed record ProcessResult(int ExitCode, string Output, string Errors)
{
    public bool Succeeded => ExitCode == 0;
}

/// <summary>Runs other programs, never through a shell.</summary>
internal static class ChildProcess
{
    /// <summary>Runs a program that only reads.</summary>
    public static ProcessResult Run(string folder, string program, params string[] arguments)
    {
        using var process = Start(Redirected(folder, program, arguments));
        return ResultAsync(process).GetAwaiter().GetResult();
    }

    /// <summary>Runs a program that must not outlive this process.</summary>
    public static async Task<ProcessResult> RunGuardedAsync(Launch launch, CancellationToken cancellation)
    {
        using var guard = StartGuarded(launch);
        using var stop = cancellation.Register(guard.StandardInput.Close);
        var result = await ResultAsync(guard);
        cancellation.ThrowIfCancellationRequested();
        return result;
    }

    /// <summary>
    /// Starts a <see cref="Guard"/>, which starts the program and passes on its output and its exit code. Closing the
    /// guard's input ends both.
    /// </summary>
    public static Process StartGuarded(Launch launch)
    {
        string tool = typeof(ChildProcess).Assembly.Location;
        return Start(Redirected(launch.Folder, DotnetHost, [tool, Guard.Argument, JsonSerializer.Serialize(launch)]));
    }

    public static Process Start(ProcessStartInfo start)
    {
        try
        {
            return Process.Start(start)!;
        }
        catch (Win32Exception)
        {
            throw new UserException($"Cannot run {start.FileName}. Is it installed and on the path?");
        }
    }

    /// <summary>The <c>dotnet</c> of the runtime that runs the tool, which need not be the one on the path.</summary>
    private static string DotnetHost => Path.Combine(
        System.Runtime.InteropServices.RuntimeEnvironment.GetRuntimeDirectory(),
        "../../..",
        OperatingSystem.IsWindows() ? "dotnet.exe" : "dotnet");

    private static ProcessStartInfo Redirected(string folder, string program, string[] arguments) =>
        new(program, arguments)
        {
            WorkingDirectory = folder,
            RedirectStandardInput = true,
            RedirectStandardOutput = true,
            RedirectStandardError = true,
            StandardOutputEncoding = Encoding.UTF8,
            StandardErrorEncoding = Encoding.UTF8,
        };

    private static async Task<ProcessResult> ResultAsync(Process process)
    {
        var (output, errors) = (process.StandardOutput.ReadToEndAsync(), process.StandardError.ReadToEndAsync());
        await process.WaitForExitAsync().ConfigureAwait(false);
        return new(process.ExitCode, await output.ConfigureAwait(false), await errors.ConfigureAwait(false));
    }
}
