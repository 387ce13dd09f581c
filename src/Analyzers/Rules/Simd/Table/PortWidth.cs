namespace Headroom.Analyzers.Rules.Simd;

/// <summary>What a port makes of the width of the vectors.</summary>
internal enum PortWidth
{
    Unchanged,

    /// <summary>Each wide vector becomes a <c>Vector128</c>, and loops take more iterations.</summary>
    Narrowed,

    /// <summary>Each <c>Vector256</c> stays, and has to be fast on a CPU that computes it as two halves.</summary>
    InHalves,
}
