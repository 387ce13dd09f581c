namespace Headroom.Analyzers.Rules.Loops;

/// <summary>What its type and earlier comparisons with constants say about a whole number of any size.</summary>
internal sealed record KnownValues(decimal Least, decimal Most, bool IsNotZero = false)
{
    public static KnownValues Of(IOperation value, IOperation point)
    {
        value = value.WithoutWidening();
        var (least, most) = value.Type!.Limits();
        var known = new KnownValues(IsNeverNegative(value, point) ? 0 : least, most);
        foreach (var fact in Conditions.At(point))
        {
            if (fact.Test is not IBinaryOperation { OperatorMethod: null, IsLifted: false } test
                || test.RightOperand.WholeConstant() is not { } bound)
            {
                continue;
            }

            if (Expressions.AreSame(test.LeftOperand.WithoutWidening(), value) && Paths.IsUnchanged(value, test, point))
            {
                known = known.Given(fact.Holds ? test.OperatorKind : test.OperatorKind.Opposite(), bound);
            }
        }

        return known is { Least: 0, IsNotZero: true } ? known with { Least = 1 } : known;
    }

    public bool Implies(BitTest test) => test.Kind switch
    {
        BinaryOperatorKind.GreaterThan => Least > test.Value,
        BinaryOperatorKind.GreaterThanOrEqual => Least >= test.Value,
        BinaryOperatorKind.LessThanOrEqual => Most <= test.Value,
        _ => Least > test.Value || Most < test.Value || (IsNotZero && test.Value == 0),
    };

    private static bool IsNeverNegative(IOperation value, IOperation point)
    {
        var facts = Ranges.At(point);
        return AffineExpression.Of(value) is { } sum && facts.IsAtMost(0, sum) && facts.Fits(sum);
    }

    private KnownValues Given(BinaryOperatorKind relation, decimal bound) => relation switch
    {
        BinaryOperatorKind.GreaterThan => this with { Least = Math.Max(Least, bound + 1) },
        BinaryOperatorKind.GreaterThanOrEqual => this with { Least = Math.Max(Least, bound) },
        BinaryOperatorKind.LessThan => this with { Most = Math.Min(Most, bound - 1) },
        BinaryOperatorKind.LessThanOrEqual => this with { Most = Math.Min(Most, bound) },
        BinaryOperatorKind.NotEquals when bound == 0 => this with { IsNotZero = true },
        _ => this,
    };
}
