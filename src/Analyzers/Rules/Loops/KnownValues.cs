namespace Headroom.Analyzers.Rules.Loops;

/// <summary>What its type and earlier comparisons with constants say about a whole number of any size.</summary>
internal sealed record KnownValues(decimal Least, decimal Most, bool IsNotZero)
{
    public static KnownValues Of(IOperation value, IOperation point)
    {
        value = value.WithoutWidening();
        var (least, most) = value.Type!.Limits();
        var known = new KnownValues(Linear.Of(value) is { } sum && Ranges.At(point) is var ranges && ranges.IsAtMost(0, sum) && ranges.Fits(sum) ? 0 : least, most, false);
        foreach (var fact in Conditions.At(point))
        {
            if (fact.Test is IBinaryOperation { OperatorMethod: null, IsLifted: false } test && test.RightOperand.WholeConstant() is { } bound
                && Expressions.AreSame(test.LeftOperand.WithoutWidening(), value) && Paths.IsUnchanged(value, test, point))
            {
                known = (fact.Holds ? test.OperatorKind : test.OperatorKind.Opposite()) switch
                {
                    BinaryOperatorKind.GreaterThan => known with { Least = Math.Max(known.Least, bound + 1) },
                    BinaryOperatorKind.GreaterThanOrEqual => known with { Least = Math.Max(known.Least, bound) },
                    BinaryOperatorKind.LessThan => known with { Most = Math.Min(known.Most, bound - 1) },
                    BinaryOperatorKind.LessThanOrEqual => known with { Most = Math.Min(known.Most, bound) },
                    BinaryOperatorKind.NotEquals when bound == 0 => known with { IsNotZero = true },
                    _ => known,
                };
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
}
