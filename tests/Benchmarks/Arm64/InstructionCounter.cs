using System.Runtime.InteropServices;
using Headroom.Benchmarks.Results;
using Microsoft.Win32.SafeHandles;

namespace Headroom.Benchmarks.Arm64;

/// <summary>Reads, from inside the emulator, the counts that the plugin in count.c keeps for this thread.</summary>
internal sealed partial class InstructionCounter : IDisposable
{
    private const long ReportCall = 0x4852;
    private readonly SafeFileHandle mailbox = File.OpenHandle(
        Path.GetTempFileName(), FileMode.Open, FileAccess.ReadWrite, options: FileOptions.DeleteOnClose);

    /// <summary>The instructions of one call, library code included.</summary>
    public InstructionCount Count(Workload workload)
    {
        InstructionCount idle = Fewest(workload, calls: 0), busy = Fewest(workload, calls: 1);
        return new(busy.All - idle.All, busy.Vector - idle.Vector);
    }

    public void Dispose() => mailbox.Dispose();

    [LibraryImport("libc", EntryPoint = "syscall")]
    private static partial long SystemCall(long number, nint argument);

    // A collection or a first-time compilation can only add instructions.
    private InstructionCount Fewest(Workload workload, int calls) => Enumerable.Range(0, 3)
        .Select(_ =>
        {
            (long all, long vector) = Read();
            workload.Run(calls);
            (long allAfter, long vectorAfter) = Read();
            return new InstructionCount(allAfter - all, vectorAfter - vector);
        })
        .MinBy(count => count.All)!;

    private (long All, long Vector) Read()
    {
        Span<long> counts = stackalloc long[2];
        SystemCall(ReportCall, mailbox.DangerousGetHandle());
        return RandomAccess.Read(mailbox, MemoryMarshal.AsBytes(counts), 0) > 0
            ? (counts[0], counts[1])
            : throw new BenchmarkException("The emulator did not load the counting plugin.");
    }
}
