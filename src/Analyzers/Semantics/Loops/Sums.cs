namespace Headroom.Analyzers.Semantics;

/// <summary>
/// The sums of a <see cref="UnitStrideLoop"/> keep the author's words: a named constant stays a term, and so does a
/// part that may wrap. These are the other views of such a sum.
/// </summary>
internal static class Sums
{
    /// <summary>The variable's value at the start of an iteration.</summary>
    public static AffineExpression Value(this InductionVariable variable) => AffineExpression.Of(variable.Self);

    /// <summary>The sum with its named constants worked out, for proofs.</summary>
    public static AffineExpression Folded(this AffineExpression sum) =>
        sum.WithTerms(term => (AffineExpression?)term.Operation.IntegerConstant() ?? AffineExpression.Of(term));

    /// <summary>
    /// The sum with the parts that may wrap spelled out, so that they can cancel. It is equal mod 2^32.
    /// </summary>
    public static AffineExpression Expanded(this AffineExpression sum) => sum.WithTerms(term => Expand(term.Operation));

    /// <summary>Whether the sum is one term with nothing added, so that computing it cannot wrap.</summary>
    public static bool IsSingle(this AffineExpression sum) =>
        sum is { Constant: 0, Terms.Length: 1 } && sum.Terms[0].Factor == 1;

    public static bool Mentions(this AffineExpression sum, SymbolicValue term) => sum.Expanded().FactorOf(term) != 0;

    /// <summary>The value of a number that is written as decimal digits.</summary>
    public static long? Literal(IOperation expression)
    {
        var unsigned = (expression as IUnaryOperation)?.Operand ?? expression;
        return unsigned is ILiteralOperation { Syntax: LiteralExpressionSyntax text }
            && text.Token.Text.All(char.IsDigit)
            ? expression.IntegerConstant()
            : null;
    }

    /// <summary>An <c>int</c> addition or subtraction, and the sign of its right operand.</summary>
    public static (IBinaryOperation Addition, int Sign)? AsAddition(IOperation expression) =>
        expression is IBinaryOperation { OperatorMethod: null, Type.SpecialType: SpecialType.System_Int32 } binary
            ? binary.OperatorKind switch
            {
                BinaryOperatorKind.Add => (binary, 1),
                BinaryOperatorKind.Subtract => (binary, -1),
                _ => null,
            }
            : null;

    public static AffineExpression AsOneTerm(IOperation expression) =>
        AffineExpression.Of(SymbolicValue.LengthReadBy(expression) ?? new SymbolicValue(expression));

    /// <summary>The sum with each term replaced that is not a buffer's length.</summary>
    private static AffineExpression WithTerms(this AffineExpression sum, Func<SymbolicValue, AffineExpression> replace)
    {
        AffineExpression result = sum.Constant;
        foreach (var (term, factor) in sum.Terms)
        {
            result += (term.Dimension is null ? replace(term) : AffineExpression.Of(term)) * factor;
        }

        return result;
    }

    private static AffineExpression Expand(IOperation part)
    {
        Operations.GuardStack();
        part = part.WithoutWidening();
        if (Literal(part) is { } value)
        {
            return value;
        }

        return AsAddition(part) is var (addition, sign)
            ? Expand(addition.LeftOperand) + (Expand(addition.RightOperand) * sign)
            : AsOneTerm(part);
    }
}
