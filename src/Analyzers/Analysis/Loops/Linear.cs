namespace Headroom.Analyzers.Analysis;

internal readonly record struct Term(Quantity Quantity, long Factor);

/// <summary>
/// A constant plus multiples of quantities, in exact arithmetic. The <c>int</c> expression that it was read from may wrap, so
/// the two agree modulo 2^32. They are equal once <see cref="Ranges"/> has shown that the sum fits an <c>int</c>.
/// </summary>
internal sealed class Linear
{
    /// <summary>Expressions with larger factors or more terms stay opaque, which keeps the arithmetic here far from overflow.</summary>
    private const int LargestFactor = 1 << 12, MostTerms = 8;

    private Linear(long constant, ImmutableArray<Term> terms) => (Constant, Terms) = (constant, terms);

    public long Constant { get; }

    /// <summary>One term for each quantity, in order of appearance. No factor is zero.</summary>
    public ImmutableArray<Term> Terms { get; }

    /// <summary>The value, if it depends on nothing.</summary>
    public long? Value => Terms.IsEmpty ? Constant : null;

    /// <summary>Whether it is safe to multiply this by a factor of another small sum.</summary>
    public bool IsSmall => Terms.Length <= MostTerms && Math.Abs(Constant) <= 1L << 44 && Terms.All(term => Math.Abs(term.Factor) <= LargestFactor);

    public static implicit operator Linear(long constant) => new(constant, ImmutableArray<Term>.Empty);

    public static Linear operator +(Linear left, Linear right) => left.Plus(right, 1);

    public static Linear operator -(Linear left, Linear right) => left.Plus(right, -1);

    public static Linear operator *(Linear sum, long factor) => ((Linear)0).Plus(sum, factor);

    public static Linear Of(Quantity quantity) => new(0, ImmutableArray.Create(new Term(quantity, 1)));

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

    public long FactorOf(Quantity quantity) => Terms.FirstOrDefault(term => term.Quantity.IsSameAs(quantity)).Factor;

    public long FactorOf(ISymbol variable) => Terms.FirstOrDefault(term => variable.IsSameAs(term.Quantity.Variable)).Factor;

    /// <summary>Whether both are the same sum, whatever the order of their terms.</summary>
    public bool IsSameAs(Linear? other) => other is not null && (this - other).Value == 0;

    public Linear Replace(Quantity quantity, Linear value) => Plus(value - Of(quantity), FactorOf(quantity));

    /// <summary>The least value that the types of the quantities allow.</summary>
    public long Least() => Constant + Terms.Sum(term => term.Factor * (term.Factor > 0 ? term.Quantity.Limits.Least : term.Quantity.Limits.Most));

    private static bool FitsInt(ITypeSymbol? type) => type?.SpecialType is >= SpecialType.System_Char and <= SpecialType.System_Int32;

    private Linear Plus(Linear other, long factor)
    {
        var terms = Terms;
        foreach (var (quantity, added) in factor == 0 ? ImmutableArray<Term>.Empty : other.Terms)
        {
            int at = 0;
            while (at < terms.Length && !terms[at].Quantity.IsSameAs(quantity))
            {
                at++;
            }

            long sum = (added * factor) + (at < terms.Length ? terms[at].Factor : 0);
            terms = at == terms.Length ? terms.Add(new(quantity, sum)) : sum == 0 ? terms.RemoveAt(at) : terms.SetItem(at, terms[at] with { Factor = sum });
        }

        return new(Constant + (other.Constant * factor), terms);
    }
}
