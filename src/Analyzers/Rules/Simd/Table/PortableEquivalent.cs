namespace Headroom.Analyzers.Rules.Simd;

/// <summary>A cross-platform expression that gives exactly the result of an intrinsic.</summary>
/// <param name="Text">The text of a <see cref="Template"/>, whose operands are the intrinsic's arguments.</param>
/// <param name="Since">The first version of .NET on which it is exact and runs as vector code.</param>
internal sealed record PortableEquivalent(string Text, int Since = 7)
{
    /// <summary>Whether the intrinsic is faster on its own architecture, so that a port has to keep it there.</summary>
    public bool IsSlower { get; init; }

    /// <summary>Why scalar code may not give the same result as the intrinsic, or null if it is expected to.</summary>
    public string? Hazard { get; init; }

    /// <summary>Whether it views lanes as lanes of another size.</summary>
    public bool AssumesLittleEndian { get; init; }

    public static implicit operator PortableEquivalent(string text) => new(text);
}
