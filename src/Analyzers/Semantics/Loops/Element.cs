namespace Headroom.Analyzers.Semantics;

/// <summary>One use of an element of an array of any rank, a span or a string.</summary>
/// <param name="Indices">One for each dimension, of any integer type or <c>Index</c>, never <c>Range</c>.</param>
internal sealed record Element(IOperation Operation, IOperation Buffer, ImmutableArray<IOperation> Indices)
{
    /// <summary>The index that runs through adjacent memory.</summary>
    public IOperation LastIndex => Indices[Indices.Length - 1];

    /// <summary>All other indexes, which choose a row of a multidimensional array.</summary>
    public IEnumerable<IOperation> RowIndices => Indices.Take(Indices.Length - 1);

    public bool IsInGrid => Indices.Length > 1;

    public bool MayBeWritten => Places.MayBeWritten(Operation);

    /// <summary>Any other index is converted first, which may throw <c>OverflowException</c>.</summary>
    public bool HasIntIndices => Indices.All(index => index.Type?.SpecialType == SpecialType.System_Int32);

    /// <summary>Whether the array may have been made with a more derived element type, which stores check.</summary>
    public bool MayBeCovariant =>
        Buffer.Type is IArrayTypeSymbol { ElementType: { IsValueType: false } type }
        && type is not { IsSealed: true, TypeKind: TypeKind.Class }
        && !GridOrigins.IsMadeByNew(Buffer);

    public static Element? Of(IOperation? operation) => operation switch
    {
        IArrayElementReferenceOperation { Indices.IsEmpty: false } element when !IsRange(element.Indices[0]) =>
            new(element, element.ArrayReference, element.Indices),
        IPropertyReferenceOperation { Property.IsIndexer: true, Arguments.Length: 1, Instance: { } buffer } indexer
            when buffer.Type.IsSpan() || buffer.Type.IsString() =>
            new(indexer, buffer, ImmutableArray.Create(indexer.Arguments[0].Value)),
        _ => null,
    };

    /// <summary>Whether the tests and loops around this use show that every index is valid whenever it runs.</summary>
    public bool IsInRange(bool assumeZeroBased = false)
    {
        var ranges = Ranges.At(Operation, assumeZeroBased);
        return Enumerable.Range(0, Indices.Length)
            .All(dimension => ranges.IsIndexOf(AffineExpression.Of(Indices[dimension]), Buffer, dimension));
    }

    /// <summary>By its name alone, since older targets take a <c>System.Range</c> from the user's own code.</summary>
    private static bool IsRange(IOperation index) => index.Type?.Name == "Range";
}
