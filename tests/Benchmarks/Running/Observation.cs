using Headroom.Benchmarks.Results;

namespace Headroom.Benchmarks;

/// <summary>What one variant did at one size.</summary>
/// <param name="Result">A digest of its results, or null if the processor lacks an instruction that it uses.</param>
/// <param name="Error">The exception, if it threw for any other reason.</param>
internal sealed record Observation(
    string Pair, Variant Variant, int Size, string? Result, string? Error = null, InstructionCount? Executed = null);
