namespace Headroom.Analyzers.Rules.Loops;

/// <summary>Recognises the values that <c>Clear</c> stores.</summary>
internal static class ZeroValues
{
    /// <summary>Whether every bit of the value is zero, which rules out -0.0 and 0.0m.</summary>
    public static bool IsAllZeroBits(this IOperation value) => value switch
    {
        { ConstantValue: { HasValue: true, Value: var constant } } => constant switch
        {
            null or false => true,
            float or double => BitConverter.DoubleToInt64Bits(Convert.ToDouble(constant, null)) == 0,
            decimal number => decimal.GetBits(number).All(bits => bits == 0),
            _ => value.IntegerConstant() == 0,
        },
        IConversionOperation { OperatorMethod: null } conversion =>
            conversion.GetConversion() is { IsDefaultLiteral: true } or { IsNullLiteral: true },
        IFieldReferenceOperation field => field.Field.Is("System.Numerics.Complex", "Zero"),
        _ => value is IDefaultValueOperation,
    };
}
