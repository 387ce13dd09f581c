namespace Headroom.Analyzers.Rules.Strings;

/// <summary>
/// An ordinal search for a constant: an operand of <c>||</c> that finds it, or one of <c>&amp;&amp;</c> that does not.
/// </summary>
/// <param name="Test">The whole operand.</param>
internal sealed record NeedleTest(IInvocationOperation Call, PlainCall Code, IOperation Test, bool IsNegated)
{
    public IOperation Text => Call.Instance!;

    public IOperation Needle => Call.Arguments[0].Value;

    public StringComparison Comparison =>
        (StringComparison?)(Call.Arguments.For(1)?.ConstantValue.Value as int?) ?? StringComparison.Ordinal;

    private IBinaryOperation Chain => (IBinaryOperation)Test.Parent!;

    public static NeedleTest? Around(IInvocationOperation call)
    {
        if (!IsOrdinalSearch(call) || TestAround(call) is not var (test, isNegated))
        {
            return null;
        }

        var joiner = isNegated ? BinaryOperatorKind.ConditionalAnd : BinaryOperatorKind.ConditionalOr;
        if (test.Parent is not IBinaryOperation { OperatorMethod: null } chain || chain.OperatorKind != joiner)
        {
            return null;
        }

        return IsFixedNeedle(call.Arguments[0].Value) && PlainCall.Of(call) is { } code
            ? new(call, code, test, isNegated)
            : null;
    }

    /// <summary>The operand before this one, if it is such a test too.</summary>
    public NeedleTest? Previous()
    {
        var left = Chain.LeftOperand;
        if (left == Test)
        {
            return null;
        }

        return In(left is IBinaryOperation earlier && Continues(earlier) ? earlier.RightOperand : left);
    }

    /// <summary>The operand after this one, if it is such a test too.</summary>
    public NeedleTest? Next()
    {
        if (Chain.LeftOperand == Test)
        {
            return In(Chain.RightOperand);
        }

        return Continues(Chain) ? In(((IBinaryOperation)Chain.Parent!).RightOperand) : null;
    }

    /// <summary>Whether one search can do the work of both.</summary>
    public bool Joins(NeedleTest? other) =>
        other is not null
        && (other.IsNegated, other.Comparison) == (IsNegated, Comparison)
        && Expressions.AreSame(other.Text, Text);

    /// <summary>Whether this is the <c>a || b</c> of <c>a || b || c</c>, with no parentheses.</summary>
    private static bool Continues(IBinaryOperation chain) =>
        chain.Parent is IBinaryOperation outer
        && outer.OperatorKind == chain.OperatorKind
        && outer.LeftOperand == chain
        && outer.Syntax == chain.Syntax.Parent;

    private static NeedleTest? In(IOperation operand)
    {
        var inner = (operand as IUnaryOperation)?.Operand ?? (operand as IBinaryOperation)?.LeftOperand ?? operand;
        return inner is IInvocationOperation call && Around(call) is { } found && found.Test == operand ? found : null;
    }

    /// <summary>With no comparison, <c>IndexOf</c> follows the culture.</summary>
    private static bool IsOrdinalSearch(IInvocationOperation call) =>
        call.TargetMethod.ContainingType.IsString() && (call.TargetMethod.Name, call.Arguments.Length) switch
        {
            ("Contains", 1) => true,
            ("Contains" or "IndexOf", 2) => call.Arguments.For(1) is
            {
                Type.TypeKind: TypeKind.Enum,
                ConstantValue.Value: (int)StringComparison.Ordinal or (int)StringComparison.OrdinalIgnoreCase,
            },
            _ => false,
        };

    private static (IOperation Test, bool IsNegated)? TestAround(IInvocationOperation call)
    {
        if (call.TargetMethod.Name == "Contains")
        {
            return call.Parent is IUnaryOperation not ? (not, true) : (call, false);
        }

        if (call.Parent is not IBinaryOperation test)
        {
            return null;
        }

        return (test.OperatorKind, test.RightOperand.IntegerConstant()) switch
        {
            (BinaryOperatorKind.GreaterThanOrEqual, 0) => (test, false),
            (BinaryOperatorKind.GreaterThan or BinaryOperatorKind.NotEquals, -1) => (test, false),
            (BinaryOperatorKind.LessThan, 0) or (BinaryOperatorKind.Equals, -1) => (test, true),
            _ => null,
        };
    }

    /// <summary>
    /// A field cannot see a local constant. Half of a surrogate pair matches differently when case is ignored.
    /// </summary>
    private static bool IsFixedNeedle(IOperation needle) =>
        needle is ILiteralOperation or IFieldReferenceOperation
        && needle.ConstantValue.Value is string { Length: > 0 } text
        && !text.Any(character => char.IsSurrogate(character) || character == '\0');
}
