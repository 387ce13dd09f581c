namespace Headroom.Benchmarks;

/// <summary>The verdict on a pair or a <see cref="CheckAttribute"/> method.</summary>
internal sealed record Outcome(string Name, string? Failure);
