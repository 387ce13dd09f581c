namespace Headroom.Analyzers.Rules.Runtime;

/// <summary>A loop that does nothing but add the bytes of a buffer to a <c>HashCode</c>.</summary>
/// <param name="Range">The first index and the number of bytes, unless the loop covers the whole buffer.</param>
internal sealed record HashCodeBytes(
    Loop Loop, IOperation Hash, IOperation Buffer, (AffineExpression Start, AffineExpression Count)? Range)
    : Finding(Loop.Location)
{
    /// <summary>Whether the loop would have thrown for a null array, which as a span is merely empty.</summary>
    public bool ChecksNull =>
        Buffer.Type is IArrayTypeSymbol && Range is null && !Nullness.IsNotNull(Buffer, Loop.Operation);

    public override IEnumerable<string> ExtensionCalls => Range is null || Buffer.Type.IsSpan() ? [] : ["AsSpan"];
}
