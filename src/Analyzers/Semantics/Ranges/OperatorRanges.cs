namespace Headroom.Analyzers.Semantics;

/// <summary>The ranges of the operations that an <see cref="AffineExpression"/> cannot spell out.</summary>
internal static class OperatorRanges
{
    public static Premise[] Of(SymbolicValue unknown) => unknown.Operation switch
    {
        IInvocationOperation { Arguments.Length: 2 } call => OfExtreme(AffineExpression.Of(unknown), call),
        IBinaryOperation { OperatorMethod: null } binary => OfConstantOperand(AffineExpression.Of(unknown), binary),
        _ => [],
    };

    private static Premise[] OfExtreme(AffineExpression self, IInvocationOperation call)
    {
        if (AffineExpression.Of(call.Arguments[0].Value) is not { } first
            || AffineExpression.Of(call.Arguments[1].Value) is not { } second)
        {
            return [];
        }

        if (call.TargetMethod.Is("System.Math", "Min"))
        {
            var isNatural = new Premise(self).If([.. Premise.IsNatural(first), .. Premise.IsNatural(second)]);
            return [Premise.Ordered(self, first), Premise.Ordered(self, second), isNatural];
        }

        return call.TargetMethod.Is("System.Math", "Max")
            ? [Premise.Ordered(first, self), Premise.Ordered(second, self)]
            : [];
    }

    private static Premise[] OfConstantOperand(AffineExpression self, IBinaryOperation binary)
    {
        if (binary.RightOperand.IntegerConstant() is not ({ } right and > 0)
            || AffineExpression.Of(binary.LeftOperand) is not { } left)
        {
            return [];
        }

        var isNatural = Premise.IsNatural(left);
        Premise[] shrinks = [new(self, isNatural), new(left - self, isNatural)];
        return binary.OperatorKind switch
        {
            BinaryOperatorKind.And => [new(self), new(right - self)],
            BinaryOperatorKind.Remainder => [.. shrinks, new(right - 1 - self)],
            BinaryOperatorKind.Divide => [.. shrinks, .. RoundsDown(right)],
            BinaryOperatorKind.RightShift => [.. shrinks, .. RoundsDown(1L << (int)(right & 31))],
            _ => [],
        };

        Premise[] RoundsDown(long divisor) =>
            [new(left - (self * divisor), isNatural), new((self * divisor) + divisor - 1 - left, isNatural)];
    }
}
