using Headroom.Tool.Workloads;
using Headroom.Tool.Workspace;

namespace Headroom.Tool.Profiling;

/// <summary>Traces a workload, or reads a trace, and finds the hot code.</summary>
internal sealed class Profiler(UserProgram program)
{
    /// <summary>Samples, and the runtime's events for allocations, modules, the JIT and exceptions.</summary>
    public const string Providers = "Microsoft-DotNETCore-SampleProfiler:0:5,Microsoft-Windows-DotNETRuntime:0x8019:5";

    /// <summary>Runs the workload under EventPipe, which its .NET child processes inherit.</summary>
    public async Task<(Run Run, HotCode Code)> RunAsync(
        Launch launch, TreeCopy copy, TimeSpan limit, CancellationToken cancellation)
    {
        string folder = program.Scratch.NewFolder();
        var variables = new Dictionary<string, string>(launch.Variables)
        {
            ["DOTNET_EnableEventPipe"] = "1",
            ["DOTNET_EventPipeOutputStreaming"] = "1",
            ["DOTNET_EventPipeOutputPath"] = Path.Combine(folder, "{pid}.nettrace"),
            ["DOTNET_EventPipeConfig"] = Providers,
        };

        // The probe's own file would pass for one of a program that is started directly.
        bool isDirect = program.Startup is not null;
        var run = await new Runner(program.Scratch, program.Assemblies)
            .RunAsync(launch with { Variables = variables }, limit, cancellation, records: !isDirect);

        // The traces of a command's builds and test runners would take long to read.
        var traces = Directory.GetFiles(folder)
            .Where(file => isDirect || run.Processes.Contains(Path.GetFileNameWithoutExtension(file)));
        var code = await ReadAsync(run.Failure is null ? [.. traces] : [], copy, cancellation);
        Directory.Delete(folder, recursive: true);
        return (run, code);
    }

    public async Task<HotCode> ReadAsync(string[] files, TreeCopy copy, CancellationToken cancellation)
    {
        var map = new SourceMap(copy, program.Assemblies);
        var trace = new Trace { CallsNativeCode = map.CallsNativeCode };
        foreach (string file in files)
        {
            try
            {
                TraceReader.Read(file, program.Scratch.Folder, map, trace, cancellation);
            }
            catch (UserException) when (files.Length > 1)
            {
                // A child process that was killed as it started leaves a stump.
            }
        }

        return await HotCode.FindAsync(trace, copy.Solution, cancellation);
    }
}
