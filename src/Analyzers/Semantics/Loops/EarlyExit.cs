namespace Headroom.Analyzers.Semantics;

/// <summary>The <c>if</c> that leaves a loop before its condition does.</summary>
/// <param name="Statements">What runs then, without a closing <c>break</c>.</param>
internal sealed record EarlyExit(Fact When, ImmutableArray<IOperation> Statements)
{
    /// <summary>
    /// Whether the statements are <c>if (x &lt; y) return ..; if (x &gt; y) return ..;</c>, so that the loop ends
    /// whenever the operands of <see cref="When"/> differ.
    /// </summary>
    public bool IsOrdering { get; init; }
}
