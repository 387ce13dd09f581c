using System.Diagnostics;
using Headroom.Probe;
using Headroom.Tool.Workspace;

namespace Headroom.Tool.Workloads;

/// <summary>What one run took. CPU time and bytes are those of the processes that ran the user's code.</summary>
internal readonly record struct Cost(double CpuSeconds, double WallSeconds, double Bytes);

/// <param name="ExitCode">Null if it had to be stopped.</param>
/// <param name="Cost">Null if no .NET process ran the user's code.</param>
internal sealed record Run(int? ExitCode, Printed Output, Printed Errors, Cost? Cost)
{
    /// <summary>The ids of the processes that ran the user's code.</summary>
    public string[] Processes { get; init; } = [];

    /// <summary>Why it counts as failed, in words that follow its name, or null.</summary>
    public string? Failure => ExitCode switch
    {
        0 => null,
        null => "did not end in time",
        _ => $"ended with exit code {ExitCode}: {Errors.Excerpt ?? Output.Excerpt}".TrimEnd(' ', ':'),
    };
}

/// <summary>Runs commands with the probe in their .NET processes.</summary>
/// <param name="assemblies">The names of the user's assemblies.</param>
internal sealed class Runner(Scratch scratch, string[] assemblies)
{
    private const string HooksVariable = "DOTNET_STARTUP_HOOKS";

    /// <summary>How long to wait for what a command has left running in the background.</summary>
    private static readonly TimeSpan Grace = TimeSpan.FromSeconds(5);

    /// <summary>Whether the system lets a process be kept on one core.</summary>
    public static bool CanPin => OperatingSystem.IsLinux() || OperatingSystem.IsWindows();

    /// <summary>Runs two commands at once on one core, so that any disturbance hits both alike.</summary>
    public async Task<(Run First, Run Second)> RunDuetAsync(
        Launch first, Launch second, TimeSpan limit, CancellationToken cancellation)
    {
        var runs = await Task.WhenAll(new[] { first, second }.Select(launch =>
        {
            // A runtime that sees one core delays its optimising tenfold.
            var variables = new Dictionary<string, string>(launch.Variables) { ["DOTNET_PROCESSOR_COUNT"] = "2" };
            return RunAsync(launch with { Variables = variables, IsPinned = true }, limit, cancellation);
        }));
        return (runs[0], runs[1]);
    }

    /// <param name="records">False keeps the probe from opening a file, and the run then has no cost.</param>
    public async Task<Run> RunAsync(Launch launch, TimeSpan limit, CancellationToken cancellation, bool records = true)
    {
        string folder = scratch.NewFolder();
        var figures = Directory.CreateDirectory(Path.Combine(folder, "figures"));
        launch = WithProbe(launch, marker: Path.Combine(folder, "running"), records ? figures : null);
        File.WriteAllBytes(launch.Marker!, []);

        var clock = Stopwatch.StartNew();
        using var guard = ChildProcess.StartGuarded(launch);
        using var stop = CancellationTokenSource.CreateLinkedTokenSource(cancellation);
        using var stopReading = new CancellationTokenSource();
        var output = Printed.ReadAsync(guard.StandardOutput.BaseStream, scratch, stopReading.Token);
        var errors = Printed.ReadAsync(guard.StandardError.BaseStream, scratch, stopReading.Token);
        stop.CancelAfter(limit);
        using (stop.Token.Register(guard.StandardInput.Close))
        {
            await guard.WaitForExitAsync(CancellationToken.None);
        }

        var (wall, exitCode) = (clock.Elapsed, stop.IsCancellationRequested ? (int?)null : guard.ExitCode);
        stopReading.CancelAfter(Grace);
        var run = new Run(exitCode, await output, await errors, await CostAsync(figures, wall))
        {
            Processes = [.. figures.GetFiles().Select(file => Path.GetFileNameWithoutExtension(file.Name))],
        };
        cancellation.ThrowIfCancellationRequested();
        Directory.Delete(folder, recursive: true);
        return run;
    }

    private static async Task<Cost?> CostAsync(DirectoryInfo figures, TimeSpan wall)
    {
        var processes = await Task.WhenAll(figures.GetFiles().Select(ReadWhenReleasedAsync));
        var whole = processes.Where(bytes => bytes.Length == 2 * sizeof(long)).ToList();
        var cpu = TimeSpan.FromTicks(whole.Sum(bytes => BitConverter.ToInt64(bytes)));
        long allocated = whole.Sum(bytes => BitConverter.ToInt64(bytes, sizeof(long)));
        return whole is [] ? null : new(cpu.TotalSeconds, wall.TotalSeconds, allocated);
    }

    /// <summary>A process that the command left behind holds its file until it notices the end.</summary>
    private static async Task<byte[]> ReadWhenReleasedAsync(FileInfo file)
    {
        for (var waited = Stopwatch.StartNew(); ; await Task.Delay(Grace / 100))
        {
            try
            {
                return File.ReadAllBytes(file.FullName);
            }
            catch (IOException) when (waited.Elapsed < 4 * Grace)
            {
            }
        }
    }

    private Launch WithProbe(Launch launch, string marker, DirectoryInfo? figures)
    {
        string?[] hooks = [typeof(Meter).Assembly.Location, Environment.GetEnvironmentVariable(HooksVariable)];
        var variables = new Dictionary<string, string>(launch.Variables)
        {
            [HooksVariable] = string.Join(Path.PathSeparator, hooks.Where(hook => !string.IsNullOrEmpty(hook))),
            [Meter.AssembliesVariable] = string.Join('/', assemblies),
            [Meter.MarkerVariable] = marker,
        };
        if (figures is not null)
        {
            variables[Meter.FolderVariable] = figures.FullName;
        }

        return launch with { Variables = variables, Marker = marker };
    }
}
