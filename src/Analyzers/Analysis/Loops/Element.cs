using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Analysis;

/// <summary>One use of an element of an array of any rank, a span or a string.</summary>
/// <param name="Indices">One for each dimension. Their type may be any integer or <c>Index</c>, never <c>Range</c>.</param>
internal sealed record Element(IOperation Operation, IOperation Buffer, ImmutableArray<IOperation> Indices)
{
    /// <summary>The index that runs through adjacent memory.</summary>
    public IOperation LastIndex => Indices[Indices.Length - 1];

    public bool IsInGrid => Indices.Length > 1;

    public bool MayBeWritten => Places.MayBeWritten(Operation);

    [MethodImpl(Operations.Hot)]
    public static Element? Of(IOperation? operation) => operation switch
    {
        not { Kind: OperationKind.ArrayElementReference or OperationKind.PropertyReference } => null,
        IArrayElementReferenceOperation { Indices.IsEmpty: false } element when element.Indices[0].Type?.Name != "Range" => new(element, element.ArrayReference, element.Indices),
        IPropertyReferenceOperation { Property.IsIndexer: true, Arguments.Length: 1, Instance: { } buffer } indexer when buffer.Type.IsSpan() || buffer.Type.IsString() =>
            new(indexer, buffer, ImmutableArray.Create(indexer.Arguments[0].Value)),
        _ => null,
    };

    /// <summary>Whether the tests and loops around this use show that every index is valid whenever it runs.</summary>
    public bool IsInRange(bool assumeZeroBased = false)
    {
        var ranges = Ranges.At(Operation, assumeZeroBased);
        return Enumerable.Range(0, Indices.Length).All(dimension => ranges.IsIndexOf(Linear.Of(Indices[dimension]), Buffer, dimension));
    }
}
