namespace Headroom.Analyzers.Analysis;

/// <summary>What a comparison that control has passed says about sums at a later point.</summary>
internal sealed class PassedTest(Fact fact, IOperation point)
{
    private readonly Premise[] _then = Read(fact);

    /// <summary>None if an operand may have changed since.</summary>
    public Premise[] Premises => field ??=
        fact.Test.ChildOperations.All(operand => Paths.IsUnchanged(Quantity.LengthReadBy(operand)?.Operation ?? operand, fact.Test, point)) ? _then : [];

    public bool Concerns(Quantity quantity)
    {
        foreach (var premise in _then)
        {
            if (premise.NotNegative.FactorOf(quantity) != 0)
            {
                return true;
            }
        }

        return false;
    }

    private static Premise[] Read(Fact fact)
    {
        if (fact.Test is IPropertyReferenceOperation { Property.Name: "IsEmpty", Instance: { } span } && span.Type.IsSpan() && span.Variable() is not null)
        {
            return fact.Holds ? [] : [new(Linear.LengthOf(span) - 1)];
        }

        if (fact.Test is not IBinaryOperation { OperatorMethod: null, IsLifted: false, Type.SpecialType: SpecialType.System_Boolean } test)
        {
            return [];
        }

        bool isUnsigned = test.LeftOperand.Type?.SpecialType == SpecialType.System_UInt32;
        if ((isUnsigned ? Signed(test.LeftOperand) : Linear.Of(test.LeftOperand)) is not { } left
            || (isUnsigned ? Signed(test.RightOperand) : Linear.Of(test.RightOperand)) is not { } right)
        {
            return [];
        }

        // (uint)a < (uint)b tests both ends at once, if b is not negative.
        Premise[] Ordered(Linear low, Linear high, int gap) => isUnsigned
            ? [Premise.Ordered(low, high, gap).If(high, int.MaxValue - high), Premise.Ordered(0, low).If(high, int.MaxValue - high)]
            : [Premise.Ordered(low, high, gap)];
        Premise Apart(Linear low, Linear high) => new(high - low - 1, high - low);

        return (test.OperatorKind, fact.Holds) switch
        {
            (BinaryOperatorKind.LessThan, true) or (BinaryOperatorKind.GreaterThanOrEqual, false) => Ordered(left, right, 1),
            (BinaryOperatorKind.LessThanOrEqual, true) or (BinaryOperatorKind.GreaterThan, false) => Ordered(left, right, 0),
            (BinaryOperatorKind.GreaterThan, true) or (BinaryOperatorKind.LessThanOrEqual, false) => Ordered(right, left, 1),
            (BinaryOperatorKind.GreaterThanOrEqual, true) or (BinaryOperatorKind.LessThan, false) => Ordered(right, left, 0),
            (BinaryOperatorKind.Equals, true) or (BinaryOperatorKind.NotEquals, false) => Premise.Equal(left, right),
            (BinaryOperatorKind.NotEquals, true) or (BinaryOperatorKind.Equals, false) => [Apart(left, right), Apart(right, left)],
            _ => [],
        };
    }

    private static Linear? Signed(IOperation unsigned) =>
        unsigned.IntegerConstant() is { } constant ? constant <= int.MaxValue ? (Linear)constant : null
        : unsigned is IConversionOperation { OperatorMethod: null } cast ? Linear.Of(cast.Operand) : null;
}
