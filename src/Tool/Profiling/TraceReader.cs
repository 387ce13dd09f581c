using System.Text.RegularExpressions;
using Microsoft.Diagnostics.Tracing;
using Microsoft.Diagnostics.Tracing.Etlx;
using Microsoft.Diagnostics.Tracing.EventPipe;
using Microsoft.Diagnostics.Tracing.Parsers.Clr;

namespace Headroom.Tool.Profiling;

/// <summary>Adds the events of one process to a <see cref="Trace"/>.</summary>
internal sealed partial class TraceReader(TraceLog log, SourceMap map, Trace trace)
{
    /// <summary>How far below the top of a stack the method that waits may lie.</summary>
    private const int WaitDepth = 3;

    private readonly Dictionary<CallStackIndex, (CompiledMethod? Owner, bool MayWait)> _stacks = [];
    private readonly Dictionary<int, double> _lastSampleOfThread = [];
    private readonly HashSet<int> _compilingThreads = [];
    private Counts _total;
    private double _workingMilliseconds;
    private bool _runsUserCode;

    /// <summary>The trace is indexed on disk first, and then read as a stream.</summary>
    /// <param name="folder">A folder for the index.</param>
    public static void Read(string file, string folder, SourceMap map, Trace trace, CancellationToken cancellation)
    {
        string index = Path.Combine(folder, "index.etlx");
        try
        {
            var options = new TraceLogOptions { KeepAllEvents = true, ContinueOnError = true, MaxEventCount = -1 };
            using var log = new TraceLog(TraceLog.CreateFromEventPipeDataFile(file, index, options));
            new TraceReader(log, map, trace).Read(cancellation);
        }
        catch (Exception problem) when (problem is not OperationCanceledException)
        {
            // TraceEvent has no one type for a file that it cannot parse.
            throw new UserException($"{Path.GetFileName(file)} cannot be read as a trace: {problem.Message}");
        }
        finally
        {
            File.Delete(index);
        }
    }

    [GeneratedRegex(@"^[^(]*[.+](\w*(Wait|Sleep|Spin|Yield)|(Join|Poll|Select|Accept|Connect|Receive|Read|Enter))")]
    private static partial Regex Waiting();

    private void Read(CancellationToken cancellation)
    {
        using var events = log.Events.GetSource();
        using var stop = cancellation.Register(events.StopProcessing);
        new SampleProfilerTraceEventParser(events).ThreadSample += AddSample;
        new ClrRundownTraceEventParser(events).MethodDCStopVerbose += AddCompiled;
        events.Clr.GCAllocationTick += tick => Add(tick, new(Allocations: 1));
        events.Clr.ExceptionStart += thrown => Add(thrown, new(Exceptions: 1));
        events.Clr.MethodJittingStarted += method => _compilingThreads.Add(method.ThreadID);
        events.Clr.MethodLoadVerbose += method => _compilingThreads.Remove(method.ThreadID);
        events.Clr.MethodLoadVerbose += AddCompiled;
        events.Process();
        cancellation.ThrowIfCancellationRequested();
        if (_runsUserCode)
        {
            trace.Total += _total;
            trace.WorkingSeconds += _workingMilliseconds / 1000;
            trace.ElapsedSeconds = Math.Max(trace.ElapsedSeconds, log.SessionDuration.TotalSeconds);
        }
    }

    private void AddSample(ClrThreadSampleTraceData sample)
    {
        double now = sample.TimeStampRelativeMSec;
        double interval = now - _lastSampleOfThread.GetValueOrDefault(sample.ThreadID, now);
        _lastSampleOfThread[sample.ThreadID] = now;

        var (owner, mayWait) = Walk(sample.CallStackIndex());
        bool isNative = sample.Type == ClrThreadSampleType.External;
        _runsUserCode |= owner is not null;

        // The runtime's own threads idle in native calls of any name, or spin. The user's may do native work.
        if (owner is null ? isNative || mayWait : isNative && mayWait)
        {
            return;
        }

        // The JIT's time would make code look hot that runs once.
        if (!_compilingThreads.Contains(sample.ThreadID))
        {
            _workingMilliseconds += interval;
            Add(sample, new(Samples: 1));
        }
    }

    private void Add(TraceEvent happening, Counts counts)
    {
        _total += counts;
        if (Walk(happening.CallStackIndex()).Owner is { } owner)
        {
            trace.Methods[owner] = trace.Methods.GetValueOrDefault(owner) + counts;
        }
    }

    private void AddCompiled(MethodLoadUnloadVerboseTraceData method)
    {
        string name = $"{method.MethodNamespace}.{method.MethodName}";
        trace.Resources.Add(name);
        if (map.Find(name, method.MethodToken, assembly: null) is { } found)
        {
            _runsUserCode = true;

            // One long loop is enough for on-stack replacement, and a loop that matters has samples of its own.
            bool ranSeldom = method.OptimizationTier is OptimizationTier.QuickJitted
                or OptimizationTier.QuickJittedInstrumented
                or OptimizationTier.OptimizedTier1OSR;
            trace.Compiled[found] = trace.Compiled.GetValueOrDefault(found) || !ranSeldom;
        }
    }

    /// <summary>A library's time belongs to the nearest frame of the user's.</summary>
    private (CompiledMethod? Owner, bool MayWait) Walk(CallStackIndex top)
    {
        if (_stacks.TryGetValue(top, out var known))
        {
            return known;
        }

        CompiledMethod? owner = null;
        bool mayWait = top == CallStackIndex.Invalid;
        int depth = 0;
        for (var frame = top; frame != CallStackIndex.Invalid && owner is null; frame = log.CallStacks.Caller(frame))
        {
            var address = log.CodeAddresses[log.CallStacks.CodeAddressIndex(frame)];

            // A process that was killed has not named its precompiled methods, among which are all that wait.
            mayWait |= frame == top && address.Method is null;
            if (address.Method is { } method)
            {
                owner = map.Find(method.FullMethodName, method.MethodToken, address.ModuleName);
                mayWait |= owner is null && depth++ < WaitDepth && Waiting().IsMatch(method.FullMethodName);
            }
        }

        return _stacks[top] = (owner, mayWait);
    }
}
