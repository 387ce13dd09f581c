namespace Headroom.Analyzers.Rules.Runtime;

/// <summary>For an offset past the end of an array, a copy throws another type of exception than a slice.</summary>
internal static class Offsets
{
    /// <summary>How many sums within each other are read in a size or an offset.</summary>
    private const int MostDepth = 6;

    public static bool LiesWithinDestination(ByteCopy copy)
    {
        if (copy.Offset is not { } offset)
        {
            return true;
        }

        if (FixedValues.Source(copy.Destination) is IArrayCreationOperation creation
            && IsPartOfSize(offset, creation.DimensionSizes[0], copy.Call))
        {
            return true;
        }

        return AffineExpression.Of(offset) is { } start
            && Ranges.At(copy.Call).IsAtMost(start, AffineExpression.LengthOf(copy.Destination));
    }

    /// <summary>Whether the size is the offset plus terms that are not negative.</summary>
    private static bool IsPartOfSize(IOperation offset, IOperation size, IOperation point)
    {
        var rest = Terms(size).ToList();
        long constant = 0;
        foreach (var term in Terms(offset))
        {
            if (term.IntegerConstant() is { } value)
            {
                constant += value;
            }
            else if (!rest.Remove(rest.Find(other => IsSameValue(other, term, point))))
            {
                return false;
            }
        }

        return rest.TrueForAll(term => term.IntegerConstant() is not null || IsCount(term))
            && constant <= rest.Sum(term => term.IntegerConstant());
    }

    private static bool IsSameValue(IOperation first, IOperation second, IOperation point) =>
        Expressions.AreSame(first, second)
        && Paths.IsUnchanged(first, first, point)
        && (second.IsWithin(point) || Paths.IsUnchanged(second, second, point));

    private static IEnumerable<IOperation> Terms(IOperation value, int depth = 0) => FixedValues.Source(value) switch
    {
        { ConstantValue.HasValue: true } constant => [constant],
        IBinaryOperation { OperatorKind: BinaryOperatorKind.Add, OperatorMethod: null } sum when depth < MostDepth =>
            Terms(sum.LeftOperand, depth + 1).Concat(Terms(sum.RightOperand, depth + 1)),
        _ => [value],
    };

    private static bool IsCount(IOperation term) => FixedValues.Source(term) switch
    {
        IInvocationOperation { TargetMethod.Name: "GetByteCount" } count =>
            NonNullSources.IsFrameworkEncoding(count.Instance),
        var length => SymbolicValue.LengthReadBy(length) is not null,
    };
}
