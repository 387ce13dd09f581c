namespace Headroom.Analyzers.Semantics;

/// <summary>What a test that control has passed said about sums at the time.</summary>
/// <param name="Place">The test, from where on its operands must keep their values.</param>
internal sealed record PassedTest(IOperation Place, Premise[] Premises)
{
    /// <summary>Null if the test says nothing about integers.</summary>
    public static PassedTest? Of(Fact fact)
    {
        var premises = fact.Test switch
        {
            IBinaryOperation { OperatorMethod: null, IsLifted: false } test =>
                Compare(test.LeftOperand, Outcome(test.OperatorKind, fact.Holds), test.RightOperand),
            IIsPatternOperation test => Match(test.Value, test.Pattern, fact.Holds),
            IPropertyReferenceOperation { Property.Name: "IsEmpty" } test when !fact.Holds => IsNotEmpty(test),
            _ => [],
        };
        return premises.Length == 0 ? null : new(fact.Test, premises);
    }

    /// <summary>An array that has been made had no negative size.</summary>
    public static IEnumerable<PassedTest> OfSizes(IArrayCreationOperation creation) =>
        creation.DimensionSizes
            .Select(size => AffineExpression.Of(size))
            .OfType<AffineExpression>()
            .Select(size => new PassedTest(creation, [Premise.Ordered(0, size)]));

    /// <summary>What follows if a comparison of two expressions of one type was true.</summary>
    /// <param name="right">Null for zero.</param>
    public static Premise[] Compare(IOperation left, BinaryOperatorKind kind, IOperation? right)
    {
        var type = left.Type?.SpecialType;
        if (Read(left) is not { } first || (right is null ? 0 : Read(right)) is not { } second)
        {
            return [];
        }

        return kind switch
        {
            BinaryOperatorKind.LessThan => Ordered(type, first, second, gap: 1),
            BinaryOperatorKind.LessThanOrEqual => Ordered(type, first, second, gap: 0),
            BinaryOperatorKind.GreaterThan => Ordered(type, second, first, gap: 1),
            BinaryOperatorKind.GreaterThanOrEqual => Ordered(type, second, first, gap: 0),
            BinaryOperatorKind.Equals => Premise.Equal(first, second),
            BinaryOperatorKind.NotEquals => [Apart(first, second), Apart(second, first)],
            _ => [],
        };

        AffineExpression? Read(IOperation operand) => type switch
        {
            SpecialType.System_UInt32 => ReadUnsigned(operand),
            SpecialType.System_Int64 => ReadLong(operand),
            _ => AffineExpression.Of(operand),
        };
    }

    public bool Concerns(SymbolicValue unknown) => Premises.Any(premise => premise.NotNegative.FactorOf(unknown) != 0);

    private static BinaryOperatorKind Outcome(BinaryOperatorKind kind, bool holds) => holds ? kind : kind.Opposite();

    private static Premise[] IsNotEmpty(IPropertyReferenceOperation test) =>
        test.Property.ContainingType.IsSpan() && test.Instance.Variable() is not null
            ? [new(AffineExpression.LengthOf(test.Instance!) - 1)]
            : [];

    private static Premise[] Match(IOperation value, IPatternOperation pattern, bool holds)
    {
        Operations.GuardStack();
        return pattern switch
        {
            IRelationalPatternOperation test => Compare(value, Outcome(test.OperatorKind, holds), test.Value),
            IConstantPatternOperation test => Compare(value, Outcome(BinaryOperatorKind.Equals, holds), test.Value),
            INegatedPatternOperation not => Match(value, not.Pattern, !holds),
            IBinaryPatternOperation both when holds == (both.OperatorKind == BinaryOperatorKind.And) =>
                [.. Match(value, both.LeftPattern, holds), .. Match(value, both.RightPattern, holds)],
            _ => [],
        };
    }

    private static Premise[] Ordered(SpecialType? type, AffineExpression low, AffineExpression high, int gap)
    {
        var isNatural = Premise.IsNatural(high);
        return type switch
        {
            // (uint)a < (uint)b tests both ends at once, if b is not negative.
            SpecialType.System_UInt32 =>
                [Premise.Ordered(low, high, gap).If(isNatural), Premise.Ordered(0, low).If(isNatural)],

            // A few ints cannot wrap a long.
            SpecialType.System_Int64 => [new(high - low - gap)],
            _ => [Premise.Ordered(low, high, gap)],
        };
    }

    /// <summary>Of two different values, one that is no greater is less.</summary>
    private static Premise Apart(AffineExpression low, AffineExpression high) =>
        new Premise(high - low - 1).If(high - low);

    /// <summary>The <c>int</c> with the same bits.</summary>
    private static AffineExpression? ReadUnsigned(IOperation operand) => operand switch
    {
        _ when operand.IntegerConstant() is { } constant and <= int.MaxValue => constant,
        IConversionOperation { OperatorMethod: null } cast => AffineExpression.Of(cast.Operand),
        _ => null,
    };

    /// <summary>The exact value of a sum such as <c>(long)offset + count</c>.</summary>
    private static AffineExpression? ReadLong(IOperation operand)
    {
        Operations.GuardStack();
        switch (operand)
        {
            case { Type.SpecialType: not SpecialType.System_Int64 }:
                return null;
            case { } when operand.IntegerConstant() is { } constant and >= int.MinValue and <= int.MaxValue:
                return constant;
            case IConversionOperation { OperatorMethod: null } cast:
                // Arithmetic inside the cast may have wrapped.
                var single = AffineExpression.Of(cast.Operand);
                return single is { Constant: 0, Terms.Length: 1 } && single.Terms[0].Factor == 1 ? single : null;
            case IBinaryOperation { OperatorKind: BinaryOperatorKind.Add or BinaryOperatorKind.Subtract } binary
                when binary.OperatorMethod is null:
                int sign = binary.OperatorKind == BinaryOperatorKind.Add ? 1 : -1;
                return ReadLong(binary.LeftOperand) is { } left && ReadLong(binary.RightOperand) is { } right
                    ? left + (right * sign)
                    : null;
            default:
                return null;
        }
    }
}
