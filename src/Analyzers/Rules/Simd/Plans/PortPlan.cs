namespace Headroom.Analyzers.Rules.Simd;

/// <summary>Everything that a SIMD fix changes.</summary>
internal sealed class PortPlan
{
    /// <summary>The changes to the code that is there.</summary>
    public List<Replacement> InPlace { get; } = [];

    /// <summary>The copy of the kernel that goes beside the original, or null if that is ported in place.</summary>
    public AddedPath? AddedPath { get; set; }

    /// <summary>The helpers of which the added path gets its own version.</summary>
    public List<HelperCopy> Helpers { get; } = [];

    /// <summary>How the added path and the copied helpers differ from their originals.</summary>
    public List<Replacement> InCopies { get; } = [];

    /// <summary>The extension methods that copied code calls, which are looked up afresh in the copy.</summary>
    public HashSet<string> CopiedExtensionCalls { get; } = [];

    /// <summary>Why there is no rewrite, if there is none.</summary>
    public string? Obstacle { get; private set; }

    /// <summary>Why the fallback and the ported path may give different results.</summary>
    public string? Hazard { get; set; }

    /// <inheritdoc cref="PortableEquivalent.AssumesLittleEndian"/>
    public bool AssumesLittleEndian { get; set; }

    /// <summary>Gives up the rewrite. The first reason is the one that is reported.</summary>
    public void Refuse(string obstacle) => Obstacle ??= obstacle;
}
