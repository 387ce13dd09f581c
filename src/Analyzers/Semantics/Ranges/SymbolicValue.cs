namespace Headroom.Analyzers.Semantics;

/// <summary>
/// An unknown in an <see cref="AffineExpression"/>: the value of an expression, or a buffer's length.
/// </summary>
/// <param name="Operation">The expression, or the array, span or string whose length is meant.</param>
/// <param name="Dimension">Which length is meant, or null for the value itself.</param>
internal sealed record SymbolicValue(IOperation Operation, int? Dimension = null)
{
    /// <summary><c>Array.MaxLength</c>, which also limits each dimension and every string.</summary>
    private const int LongestArray = 0x7FFFFFC7;

    /// <summary>The local or parameter whose value this is, or null.</summary>
    public ISymbol? Variable => Dimension is null ? Operation.Variable() : null;

    /// <summary>The values that the type allows.</summary>
    public (long Least, long Most) Limits { get; } =
        Dimension is null ? LimitsOf(Operation.Type) : (0, Operation.Type.IsSpan() ? int.MaxValue : LongestArray);

    /// <summary>The length that <c>a.Length</c> or <c>a.GetLength(1)</c> reads. Null for anything else.</summary>
    public static SymbolicValue? LengthReadBy(IOperation expression) => expression switch
    {
        IPropertyReferenceOperation { Property.Name: "Length", Instance: { } buffer } length
            when length.Property.IsFramework() && HasOneDimension(buffer.Type) => new SymbolicValue(buffer, 0),
        IInvocationOperation call when call.TargetMethod.Is("System.Array", "GetLength") => DimensionReadBy(call),
        _ => null,
    };

    /// <summary>The dimension that a call such as <c>a.GetUpperBound(1)</c> asks about, if the array has it.</summary>
    public static SymbolicValue? DimensionReadBy(IInvocationOperation call)
    {
        if (call is not { Instance.Type: IArrayTypeSymbol array, Arguments.Length: 1 } || !AsksForShape(call))
        {
            return null;
        }

        long? dimension = call.Arguments[0].Value.IntegerConstant();
        return dimension >= 0 && dimension < array.Rank ? new SymbolicValue(call.Instance, (int)dimension) : null;
    }

    public bool IsSameAs(SymbolicValue other) =>
        Dimension == other.Dimension
        && (Operation == other.Operation || Expressions.AreSame(Operation, other.Operation));

    private static bool AsksForShape(IInvocationOperation call) =>
        call.TargetMethod.Name is "GetLength" or "GetLowerBound" or "GetUpperBound"
        && call.TargetMethod.ContainingType.Is("System.Array");

    private static bool HasOneDimension(ITypeSymbol? buffer) =>
        buffer is IArrayTypeSymbol { Rank: 1 } || buffer.IsSpan() || buffer.IsString();

    private static (long Least, long Most) LimitsOf(ITypeSymbol? type) => type?.SpecialType switch
    {
        SpecialType.System_Byte => (byte.MinValue, byte.MaxValue),
        SpecialType.System_SByte => (sbyte.MinValue, sbyte.MaxValue),
        SpecialType.System_Int16 => (short.MinValue, short.MaxValue),
        SpecialType.System_UInt16 or SpecialType.System_Char => (ushort.MinValue, ushort.MaxValue),
        _ => (int.MinValue, int.MaxValue),
    };
}
