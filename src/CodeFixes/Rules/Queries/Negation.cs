namespace Headroom.CodeFixes.Rules.Queries;

internal static class Negation
{
    /// <summary>The opposite of a test, as an author would write it.</summary>
    /// <param name="text">Gives the new text of a part of the test.</param>
    public static string Of(IOperation test, Func<IOperation, string> text)
    {
        if (test.Written() != test.Syntax)
        {
            return "!" + text(test);
        }

        if (test is IUnaryOperation { OperatorKind: UnaryOperatorKind.Not, OperatorMethod: null } not)
        {
            return text(not.Operand);
        }

        if (test is not IBinaryOperation { OperatorMethod: null } comparison || Opposite(comparison) is not { } sign)
        {
            return "!" + Code.Operand(text(test), Precedence.Unary);
        }

        var least = Code.PrecedenceOf((ExpressionSyntax)test.Syntax) + 1;
        return $"{Code.Operand(text(comparison.LeftOperand), least)} {sign} "
            + Code.Operand(text(comparison.RightOperand), least);
    }

    /// <summary>NaN and null are neither less nor greater, so only integers have an opposite order.</summary>
    private static string? Opposite(IBinaryOperation comparison) => comparison.OperatorKind switch
    {
        BinaryOperatorKind.Equals => "!=",
        BinaryOperatorKind.NotEquals => "==",
        _ when !comparison.LeftOperand.Type.IsInteger() => null,
        BinaryOperatorKind.LessThan => ">=",
        BinaryOperatorKind.LessThanOrEqual => ">",
        BinaryOperatorKind.GreaterThan => "<=",
        BinaryOperatorKind.GreaterThanOrEqual => "<",
        _ => null,
    };
}
