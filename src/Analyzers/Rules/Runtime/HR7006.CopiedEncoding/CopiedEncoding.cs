namespace Headroom.Analyzers.Rules.Runtime;

/// <summary>Where the number of bytes comes from once there is no array.</summary>
internal enum ByteCount
{
    NotNeeded,

    /// <summary>The result of encoding into the destination.</summary>
    Written,

    /// <summary><c>GetByteCount</c>, since it is needed before that.</summary>
    Counted,
}

/// <summary>An array from <c>Encoding.GetBytes</c> that is only copied and counted.</summary>
/// <param name="Declaration">The local that holds the array, or null if it is copied at once.</param>
/// <param name="Lengths">Each <c>bytes.Length</c>, but for that which the copy itself takes.</param>
internal sealed record CopiedEncoding(
    IInvocationOperation Call, ByteCopy Copy, LocalDeclarationStatementSyntax? Declaration, List<IOperation> Lengths)
    : Finding(Call.Syntax.GetLocation())
{
    public IOperation Text => Call.Arguments[0].Value;

    public ByteCount Count => Lengths.Count == 0 ? ByteCount.NotNeeded
        : FollowsCopy ? ByteCount.Written
        : ByteCount.Counted;

    /// <summary>Whether the overload for spans is there. The other takes a range of the string.</summary>
    public bool UsesSpans { get; init; }

    /// <summary>Whether a null text needs a check of its own, which throws as <c>GetBytes</c> did.</summary>
    public bool ChecksNull { get; init; }

    public override IEnumerable<string> ExtensionCalls => UsesSpans && Copy.Offset is not null ? ["AsSpan"] : [];

    /// <summary>Whether a local that the copy declares can serve every use of the length.</summary>
    private bool FollowsCopy => Copy.Call.Syntax.Parent is { } statement
        && statement.Parent == Declaration!.Parent
        && statement.Parent is BlockSyntax
        && Lengths.TrueForAll(length => length.Syntax.SpanStart > statement.Span.End);
}
