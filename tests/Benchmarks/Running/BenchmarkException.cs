namespace Headroom.Benchmarks;

/// <summary>A failure whose message says all that the user needs.</summary>
internal sealed class BenchmarkException(string message) : Exception(message);
