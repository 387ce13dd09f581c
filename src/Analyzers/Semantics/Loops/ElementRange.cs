namespace Headroom.Analyzers.Semantics;

/// <summary>The adjacent elements of an array, span or string that one expression visits over a whole loop.</summary>
/// <param name="Use">The expression.</param>
/// <param name="Position">Its index, in terms of the induction variables at the start of an iteration.</param>
/// <param name="Stride">1 or -1.</param>
/// <param name="Low">The lowest index, in terms of values on entry.</param>
internal sealed record ElementRange(
    IOperation Use,
    IOperation Buffer,
    AffineExpression Position,
    int Stride,
    AffineExpression Low,
    AffineExpression Count)
{
    public ITypeSymbol ElementType => Use.Type!;

    public bool IsArray => Buffer.Type is IArrayTypeSymbol;

    public bool IsString => Buffer.Type.IsString();

    public bool IsSpan => Buffer.Type.IsSpan();

    /// <summary>One more than the highest index.</summary>
    public AffineExpression End => Low + Count;

    /// <summary>The length of the whole buffer.</summary>
    public AffineExpression Length { get; } = AffineExpression.LengthOf(Buffer);

    public bool SharesBuffer(ElementRange other) => Expressions.AreSame(Buffer, other.Buffer);

    /// <summary>Whether both name the same element in every iteration.</summary>
    public bool Coincides(ElementRange other) => SharesBuffer(other) && IsInStepWith(other);

    /// <summary>Whether both have the same index in every iteration.</summary>
    public bool IsInStepWith(ElementRange other) =>
        Stride == other.Stride && Low.Expanded().Folded().IsSameAs(other.Low.Expanded().Folded());

    /// <summary>Whether computing the sum reads the buffer's length, and so throws if the buffer is null.</summary>
    public bool IsMeasuredBy(AffineExpression sum) => sum.Mentions(Length.Terms[0].SymbolicValue);

    /// <summary>Whether the two buffers may share storage.</summary>
    public bool MayAlias(ElementRange other)
    {
        bool isScratch = Buffers.IsScratch(Buffer, other.Buffer) || Buffers.IsScratch(other.Buffer, Buffer);
        return !IsString && !other.IsString && !isScratch && Aliasing.MayAlias(Buffer, other.Buffer);
    }
}
