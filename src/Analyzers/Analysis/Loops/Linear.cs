using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Analysis;

internal sealed record Term(Quantity Quantity, long Factor)
{
    /// <summary>The least value that the type of the quantity allows.</summary>
    public long Least => Factor * (Factor > 0 ? Quantity.Limits.Least : Quantity.Limits.Most);
}

/// <summary>
/// A constant plus multiples of quantities, in exact arithmetic. The <c>int</c> expression that it was read from may wrap, so
/// the two agree modulo 2^32. They are equal once <see cref="Ranges"/> has shown that the sum fits an <c>int</c>.
/// </summary>
internal sealed class Linear
{
    /// <summary>Expressions with larger factors or more terms stay opaque, which keeps the arithmetic here far from overflow.</summary>
    private const int LargestFactor = 1 << 12, MostTerms = 8;

    private static readonly Linear Zero = new(0, []);

    [MethodImpl(Operations.Hot)]
    private Linear(long constant, Term[] terms)
    {
        (Constant, Terms, Least) = (constant, terms, constant);
        IsSmall = terms.Length <= MostTerms && constant is >= -(1L << 44) and <= 1L << 44;
        foreach (var term in terms)
        {
            IsSmall &= term.Factor is >= -LargestFactor and <= LargestFactor;
            Least += term.Least;
        }
    }

    public long Constant { get; }

    /// <summary>One term for each quantity, in order of appearance. No factor is zero.</summary>
    public Term[] Terms { get; }

    /// <summary>The value, if it depends on nothing.</summary>
    public long? Value => Terms.Length == 0 ? Constant : null;

    /// <summary>Whether it is safe to multiply this by a factor of another small sum.</summary>
    public bool IsSmall { get; }

    /// <summary>The least value that the types of the quantities allow, if the sum <see cref="IsSmall"/>.</summary>
    public long Least { get; }

    public static implicit operator Linear(long constant) => constant == 0 ? Zero : new(constant, []);

    public static Linear operator +(Linear left, Linear right) => left.Plus(right, 1);

    public static Linear operator -(Linear left, Linear right) => left.Plus(right, -1);

    public static Linear operator +(Linear sum, long constant) => constant == 0 ? sum : new(sum.Constant + constant, sum.Terms);

    public static Linear operator -(Linear sum, long constant) => sum + -constant;

    public static Linear operator *(Linear sum, long factor) => factor == 1 ? sum : Zero.Plus(sum, factor);

    public static Linear Of(Quantity quantity) => new(0, [new(quantity, 1)]);

    /// <summary>The length of an array, span or string.</summary>
    public static Linear LengthOf(IOperation buffer, int dimension = 0) => Of(new Quantity(buffer.WithoutImplicitConversions(), dimension));

    /// <summary>Reads an expression of type <c>int</c> or narrower. Null for other types and for expressions with side effects.</summary>
    public static Linear? Of(IOperation? expression)
    {
        Operations.GuardStack();
        if (expression is null || !FitsInt(expression.Type))
        {
            return null;
        }

        if (expression.IntegerConstant() is { } constant)
        {
            return constant;
        }

        if (expression is IConversionOperation { OperatorMethod: null, Type.SpecialType: SpecialType.System_Int32 } widening && FitsInt(widening.Operand.Type))
        {
            return Of(widening.Operand);
        }

        if (expression is IBinaryOperation { OperatorMethod: null, OperatorKind: BinaryOperatorKind.Add or BinaryOperatorKind.Subtract or BinaryOperatorKind.Multiply } binary)
        {
            if (Of(binary.LeftOperand) is not { } left || Of(binary.RightOperand) is not { } right)
            {
                return null;
            }

            var result = binary.OperatorKind switch
            {
                BinaryOperatorKind.Add => left + right,
                BinaryOperatorKind.Subtract => left - right,
                _ when left.Value is >= -LargestFactor and <= LargestFactor => right * left.Constant,
                _ when right.Value is >= -LargestFactor and <= LargestFactor => left * right.Constant,
                _ => null,
            };
            return result is { IsSmall: true } ? result : Of(new Quantity(expression));
        }

        if (expression is IUnaryOperation { OperatorMethod: null, OperatorKind: UnaryOperatorKind.Minus } negation)
        {
            return Of(negation.Operand) is { } operand ? operand * -1 : null;
        }

        var quantity = Quantity.LengthReadBy(expression) ?? new Quantity(expression);
        return quantity.Operation.Variable() is not null || Effects.Of(quantity.Operation).IsPure ? Of(quantity) : null;
    }

    public long FactorOf(Quantity quantity) => IndexOf(Terms, Terms.Length, quantity) is var at and >= 0 ? Terms[at].Factor : 0;

    public long FactorOf(ISymbol variable) => Array.Find(Terms, term => variable.IsSameAs(term.Quantity.Variable))?.Factor ?? 0;

    /// <summary>Whether both are the same sum, whatever the order of their terms.</summary>
    public bool IsSameAs(Linear? other) => other is not null && (this - other).Value == 0;

    public Linear Replace(Quantity quantity, Linear value) => FactorOf(quantity) is var factor and not 0 ? Plus(value - Of(quantity), factor) : this;

    /// <summary>The sum with its first quantity at whichever end of its type makes the sum least.</summary>
    public Linear WithFirstAtLeast()
    {
        var rest = Terms.Length == 1 ? [] : new Term[Terms.Length - 1];
        Array.Copy(Terms, 1, rest, 0, rest.Length);
        return new(Constant + Terms[0].Least, rest);
    }

    private static bool FitsInt(ITypeSymbol? type) => type?.SpecialType is >= SpecialType.System_Char and <= SpecialType.System_Int32;

    [MethodImpl(Operations.Hot)]
    private static int IndexOf(Term[] terms, int count, Quantity quantity)
    {
        for (int i = 0; i < count; i++)
        {
            if (terms[i].Quantity.IsSameAs(quantity))
            {
                return i;
            }
        }

        return -1;
    }

    [MethodImpl(Operations.Hot)]
    private Linear Plus(Linear other, long factor)
    {
        long constant = Constant + (other.Constant * factor);
        if (factor == 0 || other.Terms.Length == 0)
        {
            return constant == Constant ? this : new(constant, Terms);
        }

        var (terms, count) = (new Term[Terms.Length + other.Terms.Length], Terms.Length);
        Array.Copy(Terms, terms, count);
        foreach (var added in other.Terms)
        {
            int at = IndexOf(terms, count, added.Quantity);
            if (at < 0)
            {
                terms[count++] = factor == 1 ? added : new(added.Quantity, added.Factor * factor);
            }
            else if (terms[at].Factor + (added.Factor * factor) is var sum and not 0)
            {
                terms[at] = new(terms[at].Quantity, sum);
            }
            else
            {
                Array.Copy(terms, at + 1, terms, at, --count - at);
            }
        }

        Array.Resize(ref terms, count);
        return new(constant, terms);
    }
}
