using System.Diagnostics;
using System.Runtime.InteropServices;

namespace Headroom.Benchmarks;

/// <summary>A way to start this program as a worker: on this runtime, on .NET 8, or under an emulator.</summary>
/// <param name="Command">The program and the arguments that come before the worker's own.</param>
internal sealed record Host(string Architecture, string Runtime, string[] Command)
{
    public const string X64 = "x64";
    public const string Arm64 = "arm64";
    public const string Net10 = "net10.0";
    public const string Net8 = "net8.0";

    private static readonly string Dotnet = Environment.GetEnvironmentVariable("DOTNET_HOST_PATH") ?? "dotnet";

    public static Host Current { get; } = new(
        RuntimeInformation.ProcessArchitecture.ToString().ToLowerInvariant(),
        $"net{Environment.Version.Major}.0",
        [Dotnet, typeof(Host).Assembly.Location]);

    public string Name => $"{Architecture}-{Runtime}";

    /// <summary>Builds for .NET 8 and returns its host, or null if that runtime is not installed.</summary>
    /// <param name="root">
    /// The folder of a separate installation, or null to look in the one that runs this program.
    /// </param>
    public static Host? FindNet8(string? root)
    {
        string program = OperatingSystem.IsWindows() ? "dotnet.exe" : "dotnet";
        string dotnet = root is null ? Dotnet : Path.Combine(root, program);
        if (!Execute([dotnet, "--list-runtimes"], []).Contains("Microsoft.NETCore.App 8.", StringComparison.Ordinal))
        {
            return root is null ? null : throw new BenchmarkException($"{root} has no .NET 8 runtime.");
        }

        return new(Current.Architecture, Net8, [dotnet, Publish(Net8) + ".dll"]);
    }

    /// <summary>
    /// Builds this program for another target, apart from the usual build, and returns its path with no extension.
    /// </summary>
    public static string Publish(string framework, string? runtimeIdentifier = null)
    {
        string folder = Path.Combine(Repository.Current.Artifacts, runtimeIdentifier ?? framework);
        string output = Path.Combine(folder, "app");
        string[] runtime = runtimeIdentifier is null ? [] : ["-r", runtimeIdentifier, "--self-contained"];
        string[] target = ["-f", framework, $"-p:TargetFrameworks={framework}"];
        string[] places = ["--artifacts-path", folder, "-o", output];
        Execute([Dotnet, "publish", Repository.Current.Project, .. target, .. places, .. runtime], []);
        return Path.Combine(output, typeof(Host).Assembly.GetName().Name!);
    }

    /// <summary>Runs a program to its end and returns its output.</summary>
    public static string Execute(string[] command, string[] variables)
    {
        var start = new ProcessStartInfo(command[0], command[1..])
        {
            RedirectStandardOutput = true,
            RedirectStandardError = true,
        };
        foreach (string[] variable in variables.Select(variable => variable.Split('=', 2)))
        {
            start.Environment[variable[0]] = variable[1];
        }

        try
        {
            using Process process = Process.Start(start)!;
            Task<string> errors = process.StandardError.ReadToEndAsync();
            string output = process.StandardOutput.ReadToEnd();
            process.WaitForExit();
            return process.ExitCode == 0
                ? output
                : throw new BenchmarkException($"'{string.Join(' ', command)}' failed:\n{output}{errors.Result}");
        }
        catch (System.ComponentModel.Win32Exception error)
        {
            throw new BenchmarkException($"Cannot start {command[0]}: {error.Message}");
        }
    }

    /// <summary>The variables that a pair asks for on this host, separated by spaces.</summary>
    public string EnvironmentOf(Pair pair) => Architecture == X64 ? pair.Info.X64Environment : "";

    public string Run(string[] arguments, string pairEnvironment, params string[] variables) => Execute(
        [.. Command, .. arguments],
        [.. variables, .. pairEnvironment.Split(' ', StringSplitOptions.RemoveEmptyEntries)]);
}
