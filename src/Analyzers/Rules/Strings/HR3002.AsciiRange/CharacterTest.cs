namespace Headroom.Analyzers.Rules.Strings;

/// <summary>A condition that holds exactly when one character is in a set.</summary>
/// <param name="IsRepeated">Whether it reads the character more than once, as a single pattern does not.</param>
internal sealed record CharacterTest(IOperation Character, AsciiSet Set, bool IsRepeated = false)
{
    /// <summary>Whether this is the built-in <c>&amp;&amp;</c>, <c>||</c> or <c>!</c> of <c>bool</c>.</summary>
    public static bool IsLogical(IOperation? operation) =>
        operation is IBinaryOperation { OperatorKind: BinaryOperatorKind.ConditionalAnd }
            or IBinaryOperation { OperatorKind: BinaryOperatorKind.ConditionalOr }
            or IUnaryOperation { OperatorKind: UnaryOperatorKind.Not }
        && operation.Type?.SpecialType == SpecialType.System_Boolean
        && operation.Callee() is null;

    public static CharacterTest? Of(IOperation condition)
    {
        Operations.GuardStack();
        return condition switch
        {
            IUnaryOperation not when IsLogical(not) => Of(not.Operand)?.Negate(),
            IBinaryOperation chain when IsLogical(chain) => OfChain(chain),
            IBinaryOperation { OperatorMethod: null, LeftOperand.ConstantValue.HasValue: true } test =>
                Of(test.RightOperand, Where(Mirror(test.OperatorKind), test.LeftOperand)),
            IBinaryOperation { OperatorMethod: null } test =>
                Of(test.LeftOperand, Where(test.OperatorKind, test.RightOperand)),
            IIsPatternOperation test => Of(test.Value, SetOf(test.Pattern)),
            _ => null,
        };
    }

    /// <summary>Both tests joined by <c>&amp;&amp;</c> or <c>||</c>, or null unless they test one character.</summary>
    public CharacterTest? Combine(BinaryOperatorKind kind, CharacterTest? next)
    {
        if (next is null || !Expressions.AreSame(Character, next.Character))
        {
            return null;
        }

        var set = kind == BinaryOperatorKind.ConditionalAnd ? Set & next.Set : Set | next.Set;
        return new(Character, set, IsRepeated: true);
    }

    private static CharacterTest? OfChain(IBinaryOperation chain) =>
        Of(chain.RightOperand) is { } right ? Of(chain.LeftOperand)?.Combine(chain.OperatorKind, right) : null;

    private static CharacterTest? Of(IOperation operand, AsciiSet? set)
    {
        // Characters are compared as numbers.
        if (operand is IConversionOperation { OperatorMethod: null, Type.SpecialType: SpecialType.System_Int32 } number)
        {
            operand = number.Operand;
        }

        bool isCharacter = operand is { Type.SpecialType: SpecialType.System_Char, ConstantValue.HasValue: false }
            and not IConversionOperation { IsImplicit: true };
        return isCharacter && set is not null ? new(operand, set.Value) : null;
    }

    private static AsciiSet? SetOf(IPatternOperation pattern)
    {
        Operations.GuardStack();
        return pattern switch
        {
            IRelationalPatternOperation relation => Where(relation.OperatorKind, relation.Value),
            IConstantPatternOperation constant => Where(BinaryOperatorKind.Equals, constant.Value),
            INegatedPatternOperation not => ~SetOf(not.Pattern),
            IBinaryPatternOperation { OperatorKind: BinaryOperatorKind.And } both =>
                SetOf(both.LeftPattern) & SetOf(both.RightPattern),
            IBinaryPatternOperation either => SetOf(either.LeftPattern) | SetOf(either.RightPattern),
            _ => null,
        };
    }

    /// <summary>Null for a local constant, which the compiler would warn about once it is unused.</summary>
    private static AsciiSet? Where(BinaryOperatorKind relation, IOperation bound) =>
        bound.IntegerConstant() is { } value
        && !bound.DescendantsAndSelf().Any(part => part is ILocalReferenceOperation)
            ? AsciiSet.Where(relation, value)
            : null;

    private static BinaryOperatorKind Mirror(BinaryOperatorKind relation) => relation switch
    {
        BinaryOperatorKind.LessThan => BinaryOperatorKind.GreaterThan,
        BinaryOperatorKind.LessThanOrEqual => BinaryOperatorKind.GreaterThanOrEqual,
        BinaryOperatorKind.GreaterThan => BinaryOperatorKind.LessThan,
        BinaryOperatorKind.GreaterThanOrEqual => BinaryOperatorKind.LessThanOrEqual,
        _ => relation,
    };

    private CharacterTest Negate() => this with { Set = ~Set };
}
