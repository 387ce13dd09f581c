namespace Pairs;

/// <summary>
/// Describes a pair. It goes on the <c>Workload</c> class of the pair's "before" file: see docs/benchmarks.md.
/// </summary>
/// <param name="title">The name of the pair's rows in the tables, as Markdown.</param>
[AttributeUsage(AttributeTargets.Class)]
internal sealed class PairAttribute(string title) : Attribute
{
    public string Title { get; } = title;

    /// <summary>Ascending values for the constructor of <c>Workload</c>, if it takes a size.</summary>
    public int[] Sizes { get; set; } = [];

    /// <summary>The gain that a hand-written rewrite is known to reach at the largest size, on .NET 10.</summary>
    public double Target { get; set; }

    /// <summary>Makes this pair the example on the rule's page, instead of the first by name.</summary>
    public bool Example { get; set; }

    /// <summary>Variables to run with on x64, separated by spaces, such as <c>DOTNET_EnableAVX=0</c>.</summary>
    public string X64Environment { get; set; } = "";

    /// <summary>
    /// An .editorconfig line to fix the code under, such as <c>headroom_assume_valid_indexes = true</c>.
    /// </summary>
    public string Setting { get; set; } = "";
}
