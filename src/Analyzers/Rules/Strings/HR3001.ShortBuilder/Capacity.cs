namespace Headroom.Analyzers.Rules.Strings;

/// <summary>The capacity of a new builder, which disappears with it.</summary>
internal static class Capacity
{
    private const long LongestString = 0x3FFFFFDF;
    private const long LongestArray = 0x7FFFFFC7;

    /// <summary>False if it has side effects, or always throws.</summary>
    public static bool MayBeDropped(IOperation capacity) =>
        capacity.IntegerConstant() is not < 0 && Effects.Of(capacity).IsPure;

    public static string? ReviewReason(IOperation capacity) =>
        UpperBound(capacity) is null ? $"the capacity {capacity.Quote()} would no longer be computed or checked" : null;

    /// <summary>Null if the size may throw, overflow or be negative, or if it would leave a local unused.</summary>
    private static long? UpperBound(IOperation size)
    {
        Operations.GuardStack();
        long? bound = size switch
        {
            ILocalReferenceOperation local when Body.Of(local).References(local.Local).Count == 1 => null,
            IBinaryOperation { OperatorKind: BinaryOperatorKind.Add, OperatorMethod: null } sum =>
                UpperBound(sum.LeftOperand) + UpperBound(sum.RightOperand),
            IBinaryOperation { OperatorKind: BinaryOperatorKind.Multiply, OperatorMethod: null } product =>
                UpperBound(product.LeftOperand) * UpperBound(product.RightOperand),
            IPropertyReferenceOperation { Instance: { } owner } length when CannotThrow(owner) =>
                Longest(length.Property),
            _ => size.IntegerConstant(),
        };
        return bound is >= 0 and <= int.MaxValue ? bound : null;
    }

    private static bool CannotThrow(IOperation owner) => Effects.Of(owner).IsHarmless && Nullness.IsNotNull(owner);

    private static long? Longest(IPropertySymbol length)
    {
        if (length.Is("System.String", "Length"))
        {
            return LongestString;
        }

        return length.Is("System.Array", "Length") ? LongestArray : null;
    }
}
