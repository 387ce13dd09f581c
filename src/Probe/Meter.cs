using System.Diagnostics;
using System.Reflection;

namespace Headroom.Probe;

/// <summary>
/// Records the CPU time and the allocated bytes of a process that runs the user's code, and ends the process if it
/// outlives its workload. Builds and test runners that a workload starts are left alone.
/// </summary>
public static class Meter
{
    /// <summary>The names of the user's assemblies, joined by <c>/</c>.</summary>
    public const string AssembliesVariable = "HEADROOM_PROBE_ASSEMBLIES";

    /// <summary>A file that exists for as long as the workload may run.</summary>
    public const string MarkerVariable = "HEADROOM_PROBE_MARKER";

    /// <summary>
    /// Where each process writes its ticks of CPU time and its bytes, as two 64-bit integers, to a file that is named
    /// after its id.
    /// </summary>
    public const string FolderVariable = "HEADROOM_PROBE_FOLDER";

    private const int IntervalMilliseconds = 50;

    private static readonly object Gate = new();
    private static BinaryWriter? _figures;
    private static int _starts;

    internal static void Install()
    {
        AppDomain.CurrentDomain.AssemblyLoad += (_, loaded) => StartFor(loaded.LoadedAssembly);
        StartFor(Assembly.GetEntryAssembly());
    }

    private static void StartFor(Assembly? assembly)
    {
        string[] names = Environment.GetEnvironmentVariable(AssembliesVariable)?.Split('/') ?? [];
        if (Array.IndexOf(names, assembly?.GetName().Name) < 0 || Interlocked.Increment(ref _starts) > 1)
        {
            return;
        }

        if (Environment.GetEnvironmentVariable(FolderVariable) is { } folder)
        {
            // The lock on the file tells the tool that this process still lives.
            string path = Path.Combine(folder, $"{Process.GetCurrentProcess().Id}.{Guid.NewGuid()}");
            _figures = new(new FileStream(path, FileMode.CreateNew, FileAccess.Write, FileShare.None));
            AppDomain.MonitoringIsEnabled = true;
            AppDomain.CurrentDomain.ProcessExit += (_, _) => Record();
        }

        new Thread(Watch) { IsBackground = true, Name = "Headroom" }.Start();
    }

    /// <summary>It records all along, since a script may end a server with a signal that runs no handler.</summary>
    private static void Watch()
    {
        string? marker = Environment.GetEnvironmentVariable(MarkerVariable);
        while (File.Exists(marker))
        {
            Record();
            Thread.Sleep(IntervalMilliseconds);
        }

        Environment.Exit(1);
    }

    private static void Record()
    {
        lock (Gate)
        {
            _figures?.Seek(0, SeekOrigin.Begin);
            _figures?.Write(AppDomain.CurrentDomain.MonitoringTotalProcessorTime.Ticks);
            _figures?.Write(AppDomain.CurrentDomain.MonitoringTotalAllocatedMemorySize);
            _figures?.Flush();
        }
    }
}
