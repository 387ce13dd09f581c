using System.Diagnostics;
using System.Text.Json;

namespace Headroom.Tool.Workspace;

/// <summary>How to start a program.</summary>
internal sealed record Launch(string Folder, string[] Command)
{
    /// <summary>Environment variables, besides those of the tool.</summary>
    public Dictionary<string, string> Variables { get; init; } = [];

    /// <summary>Whether to keep the program and its children on the first core that the tool may use.</summary>
    public bool IsPinned { get; init; }

    /// <summary>A file to delete once the program has ended, which tells what it left running to end too.</summary>
    public string? Marker { get; init; }
}

/// <summary>
/// A second process of the tool, which runs one program and ends it when its own input closes. The program thus never
/// outlives the tool, even if that is killed.
/// </summary>
internal static class Guard
{
    /// <summary>The first argument with which the tool runs as a guard. The second is a <see cref="Launch"/>.</summary>
    public const string Argument = "--guard-child-process";

    public static async Task<int> RunAsync(string json, CancellationToken cancellation)
    {
        var launch = JsonSerializer.Deserialize<Launch>(json)!;
        var start = new ProcessStartInfo(launch.Command[0], launch.Command[1..]) { RedirectStandardInput = true };
        foreach (var (name, value) in launch.Variables)
        {
            start.Environment[name] = value;
        }

        // On Linux this pins only the main thread, so the child must be started before the first await.
        if (launch.IsPinned && (OperatingSystem.IsLinux() || OperatingSystem.IsWindows()))
        {
            using var self = Process.GetCurrentProcess();
            self.ProcessorAffinity &= -self.ProcessorAffinity;
        }

        using var child = ChildProcess.Start(start);
        child.StandardInput.Close();
        await Task.WhenAny(child.WaitForExitAsync(cancellation), Task.Run(Console.In.ReadToEnd));
        child.Kill(entireProcessTree: true);
        await child.WaitForExitAsync(CancellationToken.None);
        if (File.Exists(launch.Marker))
        {
            File.Delete(launch.Marker);
        }

        return child.ExitCode;
    }
}
