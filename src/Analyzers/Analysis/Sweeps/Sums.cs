namespace Headroom.Analyzers.Analysis;

/// <summary>
/// The sums of a <see cref="Sweep"/> keep the author's words: a named constant stays a quantity, and so does a part that may wrap.
/// These are the two other views of such a sum.
/// </summary>
internal static class Sums
{
    /// <summary>The sum with its constants worked out, for proofs.</summary>
    public static Linear Folded(this Linear sum)
    {
        var result = sum;
        foreach (var (quantity, _) in sum.Terms)
        {
            result = quantity.Dimension is null && quantity.Operation.IntegerConstant() is { } value ? result.Replace(quantity, value) : result;
        }

        return result;
    }

    /// <summary>The sum with its wrapping parts spelled out, so that they can cancel. It is equal modulo 2^32, which is what code computes.</summary>
    public static Linear Opened(this Linear sum) =>
        Array.TrueForAll(sum.Terms, static term => term.Quantity.Dimension is not null || term.Quantity.Variable is not null)
            ? sum
            : sum.Terms.Aggregate((Linear)sum.Constant, (result, term) => result + ((term.Quantity.Dimension is null ? Open(term.Quantity.Operation) : Linear.Of(term.Quantity)) * term.Factor));

    /// <summary>Whether the sum is one quantity with nothing added, so that computing it cannot wrap.</summary>
    public static bool IsSingle(this Linear sum) => sum is { Constant: 0, Terms.Length: 1 } && sum.Terms[0].Factor == 1;

    public static bool Mentions(this Linear sum, Quantity quantity) => sum.Opened().FactorOf(quantity) != 0;

    /// <summary>The value of a number that is written as digits.</summary>
    public static long? Literal(IOperation expression) =>
        ((expression as IUnaryOperation)?.Operand ?? expression) is { Kind: OperationKind.Literal, Syntax: LiteralExpressionSyntax digits } && digits.Token.Text.All(char.IsDigit) ? expression.IntegerConstant() : null;

    private static Linear Open(IOperation part)
    {
        Operations.GuardStack();
        return Literal(part) is { } value ? value
            : part is IBinaryOperation { OperatorKind: BinaryOperatorKind.Add or BinaryOperatorKind.Subtract, OperatorMethod: null, Type.SpecialType: SpecialType.System_Int32 } binary
                ? Open(binary.LeftOperand) + (Open(binary.RightOperand) * (binary.OperatorKind == BinaryOperatorKind.Add ? 1 : -1))
                : Linear.Of(Quantity.LengthReadBy(part) ?? new Quantity(part));
    }
}
