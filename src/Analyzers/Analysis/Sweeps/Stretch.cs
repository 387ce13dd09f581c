namespace Headroom.Analyzers.Analysis;

/// <summary>The adjacent elements of an array, span or string that one expression visits over a whole loop.</summary>
/// <param name="Use">The expression.</param>
/// <param name="Position">Its index, in terms of the cursors at the start of a round.</param>
/// <param name="Stride">1 or -1.</param>
/// <param name="Low">The lowest index, in terms of values on entry.</param>
internal sealed record Stretch(IOperation Use, IOperation Buffer, Linear Position, int Stride, Linear Low, Linear Count)
{
    public ITypeSymbol ElementType => Use.Type!;

    public bool IsArray => Buffer.Type is IArrayTypeSymbol;

    public bool IsString => Buffer.Type.IsString();

    /// <summary>One more than the highest index.</summary>
    public Linear End => Low + Count;

    /// <summary>The length of the whole buffer.</summary>
    public Linear Length { get; } = Linear.LengthOf(Buffer);

    public bool SharesBuffer(Stretch other) => Expressions.AreSame(Buffer, other.Buffer);

    /// <summary>Whether both name the same element in every round.</summary>
    public bool Coincides(Stretch other) => SharesBuffer(other) && IsInStepWith(other);

    /// <summary>Whether both have the same index in every round.</summary>
    public bool IsInStepWith(Stretch other) => Stride == other.Stride && Low.Opened().Folded().IsSameAs(other.Low.Opened().Folded());

    /// <summary>Whether the two buffers may share storage.</summary>
    public bool MayAlias(Stretch other) =>
        !IsString && !other.IsString && Aliasing.MayAlias(Buffer, other.Buffer) && !Buffers.IsScratch(Buffer, other.Buffer) && !Buffers.IsScratch(other.Buffer, Buffer);
}
