namespace Headroom.Benchmarks;

/// <summary>
/// Marks a static method with no parameters that runs wherever the pairs are verified, Arm64 included. It fails by
/// throwing.
/// </summary>
[AttributeUsage(AttributeTargets.Method)]
internal sealed class CheckAttribute : Attribute;
