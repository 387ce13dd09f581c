using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Analysis;

/// <summary>An unknown in a <see cref="Linear"/>: the value of an <c>int</c> expression, or the length of a buffer.</summary>
/// <param name="Operation">The expression, or the array, span or string whose length is meant.</param>
/// <param name="Dimension">Which length is meant, or null for the value itself.</param>
internal sealed record Quantity(IOperation Operation, int? Dimension = null)
{
    /// <summary><c>Array.MaxLength</c>, which also limits each dimension and every string.</summary>
    private const int LongestArray = 0x7FFFFFC7;

    /// <summary>The local or parameter whose value this is, or null.</summary>
    public ISymbol? Variable { get; } = Dimension is null ? Operation.Variable() : null;

    /// <summary>The values that the type allows.</summary>
    public (long Least, long Most) Limits { get; } = Dimension is not null ? (0, Operation.Type.IsSpan() ? int.MaxValue : LongestArray) : Operation.Type?.SpecialType switch
    {
        SpecialType.System_Byte => (byte.MinValue, byte.MaxValue),
        SpecialType.System_SByte => (sbyte.MinValue, sbyte.MaxValue),
        SpecialType.System_Int16 => (short.MinValue, short.MaxValue),
        SpecialType.System_UInt16 or SpecialType.System_Char => (ushort.MinValue, ushort.MaxValue),
        _ => (int.MinValue, int.MaxValue),
    };

    /// <summary>The length that <c>a.Length</c> or <c>a.GetLength(1)</c> reads, or null for any other expression.</summary>
    public static Quantity? LengthReadBy(IOperation expression) => expression switch
    {
        IPropertyReferenceOperation { Property.Name: "Length", Instance: { } buffer }
            when buffer.Type is IArrayTypeSymbol { Rank: 1 } || buffer.Type.IsSpan() || buffer.Type.IsString() => new Quantity(buffer, 0),
        IInvocationOperation { TargetMethod.Name: "GetLength" } call => DimensionReadBy(call),
        _ => null,
    };

    /// <summary>The dimension that a call such as <c>a.GetUpperBound(1)</c> asks about, if the array has it.</summary>
    public static Quantity? DimensionReadBy(IInvocationOperation call) =>
        call is { Instance.Type: IArrayTypeSymbol array, Arguments.Length: 1 } && call.Arguments[0].Value.IntegerConstant() is { } dimension and >= 0 && dimension < array.Rank
            ? new Quantity(call.Instance, (int)dimension)
            : null;

    /// <summary>The place of the same quantity in a list, or -1.</summary>
    public int IndexIn(List<Quantity> quantities)
    {
        for (int i = 0; i < quantities.Count; i++)
        {
            if (IsSameAs(quantities[i]))
            {
                return i;
            }
        }

        return -1;
    }

    [MethodImpl(Operations.Hot)]
    public bool IsSameAs(Quantity other) => Dimension == other.Dimension && (Operation == other.Operation || Expressions.AreSame(Operation, other.Operation));
}
