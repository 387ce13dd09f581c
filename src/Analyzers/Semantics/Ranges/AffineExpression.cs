namespace Headroom.Analyzers.Semantics;

/// <summary>
/// A constant plus multiples of unknowns, in exact arithmetic. The <c>int</c> expression that it was read from may
/// wrap, so the two agree modulo 2^32. They are equal once <see cref="Ranges"/> has shown that the sum fits an
/// <c>int</c>.
/// </summary>
internal sealed class AffineExpression
{
    /// <summary>
    /// Expressions beyond these limits stay opaque, which keeps the arithmetic here from overflowing.
    /// </summary>
    public const int LargestFactor = 1 << 12;

    private const long LargestConstant = 1L << 44;
    private const int MostTerms = 8;

    private AffineExpression(long constant, Term[] terms)
    {
        Constant = constant;
        Terms = terms;
        IsSmall = terms.Length <= MostTerms
            && constant is >= -LargestConstant and <= LargestConstant
            && Array.TrueForAll(terms, term => IsFactor(term.Factor));
    }

    public long Constant { get; }

    /// <summary>One term for each unknown, in order of appearance. No factor is zero.</summary>
    public Term[] Terms { get; }

    /// <summary>The value, if it depends on nothing.</summary>
    public long? Value => Terms.Length == 0 ? Constant : null;

    /// <summary>Whether it is safe to multiply this by a factor of another small sum.</summary>
    public bool IsSmall { get; }

    /// <summary>The least value that the types of the unknowns allow, if the sum <see cref="IsSmall"/>.</summary>
    public long Least => Constant + Terms.Sum(term => term.Least);

    public static implicit operator AffineExpression(long constant) => new(constant, []);

    public static AffineExpression operator +(AffineExpression left, AffineExpression right) => left.Plus(right, 1);

    public static AffineExpression operator -(AffineExpression left, AffineExpression right) => left.Plus(right, -1);

    public static AffineExpression operator *(AffineExpression sum, long factor) =>
        new AffineExpression(0, []).Plus(sum, factor);

    public static AffineExpression Of(SymbolicValue unknown) => new(0, [new(unknown, 1)]);

    /// <summary>The length of an array, span or string.</summary>
    public static AffineExpression LengthOf(IOperation buffer, int dimension = 0) =>
        Of(new SymbolicValue(buffer.WithoutImplicitConversions(), dimension));

    /// <summary>Reads an expression of type <c>int</c> or narrower. Null for other types and side effects.</summary>
    /// <param name="substitute">Gives the sum that a part stands for, or null to have it read as usual.</param>
    public static AffineExpression? Of(IOperation? expression, Func<IOperation, AffineExpression?>? substitute = null)
    {
        Operations.GuardStack();
        if (expression is null || !FitsInt(expression.Type))
        {
            return null;
        }

        if (substitute?.Invoke(expression) is { } replacement)
        {
            return replacement;
        }

        if (expression.IntegerConstant() is { } constant)
        {
            return constant;
        }

        return expression switch
        {
            IConversionOperation { OperatorMethod: null, Type.SpecialType: SpecialType.System_Int32 } widening
                when FitsInt(widening.Operand.Type) => Of(widening.Operand, substitute),
            IUnaryOperation { OperatorMethod: null, OperatorKind: UnaryOperatorKind.Minus } negation =>
                Of(negation.Operand, substitute)?.Negated(),
            IBinaryOperation { OperatorMethod: null } binary when IsArithmetic(binary.OperatorKind) =>
                OfArithmetic(binary, substitute),
            _ => OfOpaque(expression),
        };
    }

    public long FactorOf(SymbolicValue unknown) =>
        Array.Find(Terms, term => term.SymbolicValue.IsSameAs(unknown))?.Factor ?? 0;

    /// <summary>Whether both are the same sum, whatever the order of their terms.</summary>
    public bool IsSameAs(AffineExpression? other) => other is not null && (this - other).Value == 0;

    public AffineExpression Replace(SymbolicValue unknown, AffineExpression value) =>
        Plus(value - Of(unknown), FactorOf(unknown));

    /// <summary>The sum with the unknown of one term at whichever end of its type makes the sum least.</summary>
    public AffineExpression WithLeast(Term term) =>
        new(Constant + term.Least, Array.FindAll(Terms, other => !ReferenceEquals(other, term)));

    private static bool FitsInt(ITypeSymbol? type) =>
        type?.SpecialType is >= SpecialType.System_Char and <= SpecialType.System_Int32;

    private static bool IsFactor(long? value) => value is >= -LargestFactor and <= LargestFactor;

    private static bool IsArithmetic(BinaryOperatorKind kind) =>
        kind is BinaryOperatorKind.Add or BinaryOperatorKind.Subtract or BinaryOperatorKind.Multiply;

    private static AffineExpression? OfArithmetic(
        IBinaryOperation binary, Func<IOperation, AffineExpression?>? substitute)
    {
        if (Of(binary.LeftOperand, substitute) is not { } left || Of(binary.RightOperand, substitute) is not { } right)
        {
            return null;
        }

        var result = binary.OperatorKind switch
        {
            BinaryOperatorKind.Add => left + right,
            BinaryOperatorKind.Subtract => left - right,
            _ when IsFactor(left.Value) => right * left.Constant,
            _ when IsFactor(right.Value) => left * right.Constant,
            _ => null,
        };
        return result is { IsSmall: true } ? result : Of(new SymbolicValue(binary));
    }

    private static AffineExpression? OfOpaque(IOperation expression)
    {
        var unknown = SymbolicValue.LengthReadBy(expression) ?? new SymbolicValue(expression);
        return Effects.Of(unknown.Operation).IsPure ? Of(unknown) : null;
    }

    private AffineExpression Negated() => this * -1;

    private AffineExpression Plus(AffineExpression other, long factor)
    {
        var terms = new List<Term>(Terms);
        foreach (var (unknown, addend) in other.Terms)
        {
            int index = terms.FindIndex(term => term.SymbolicValue.IsSameAs(unknown));
            if (index < 0)
            {
                terms.Add(new(unknown, addend * factor));
            }
            else
            {
                terms[index] = terms[index] with { Factor = terms[index].Factor + (addend * factor) };
            }
        }

        terms.RemoveAll(term => term.Factor == 0);
        return new(Constant + (other.Constant * factor), [.. terms]);
    }
}
