namespace Headroom.Analyzers.Rules.Loops;

/// <summary>
/// The textbook test for a loop interchange. A direction vector holds, for each loop, the sign of the distance between
/// two iterations that use one element. Its first sign that is not zero says which of the two runs first.
/// </summary>
internal static class DirectionVectors
{
    /// <summary>Indexes that are further apart may meet by wrapping.</summary>
    private const int LargestDistance = 1023;

    private const int NoLoop = -1;

    /// <summary>Whether swapping the first and last loops keeps the order of two uses of one array.</summary>
    public static bool KeepOrder(Nest nest, Element first, Element second)
    {
        var signs = new int?[nest.Loops.Count];
        foreach (var (left, right) in first.Indices.Zip(second.Indices, (left, right) => (left, right)))
        {
            if (Distance(nest, left, right) is not var (level, distance))
            {
                continue;
            }

            if (level != NoLoop)
            {
                signs[level] = Math.Sign(distance) * Math.Sign(nest.Loops[level].Index!.Step);
            }
            else if (distance != 0)
            {
                // They never meet.
                return true;
            }
        }

        return Expand(signs).All(vector => Leading(vector) == Leading(Swapped(vector)));
    }

    /// <summary>Whether the test is exact for this index.</summary>
    public static bool CanRead(Nest nest, IOperation index) => Subscript(nest, index) is not null;

    /// <summary>Every vector that has the known signs.</summary>
    private static IEnumerable<int[]> Expand(int?[] signs)
    {
        IEnumerable<int[]> vectors = [[]];
        foreach (int? sign in signs)
        {
            int[] choices = sign is { } only ? [only] : [-1, 0, 1];
            vectors = vectors.SelectMany(vector => choices.Select(next => (int[])[.. vector, next]));
        }

        return vectors;
    }

    private static int Leading(int[] vector) => Array.Find(vector, sign => sign != 0);

    private static int[] Swapped(int[] vector) => [vector.Last(), .. vector.Skip(1).Take(vector.Length - 2), vector[0]];

    /// <summary>The constant by which two indexes differ, if both follow the same loop or none.</summary>
    private static (int Level, long Distance)? Distance(Nest nest, IOperation left, IOperation right)
    {
        if (Subscript(nest, left) is not { } first || Subscript(nest, right) is not { } second)
        {
            return null;
        }

        long? distance = (first.Offset - second.Offset).Value;
        return first.Level == second.Level && distance is >= -LargestDistance and <= LargestDistance
            ? (first.Level, distance.Value)
            : null;
    }

    /// <summary>
    /// An index as the variable of one loop, or of none, plus an offset that is invariant in the nest.
    /// </summary>
    private static (int Level, AffineExpression Offset)? Subscript(Nest nest, IOperation index)
    {
        if (AffineExpression.Of(index) is not { } sum)
        {
            return null;
        }

        int level = nest.Loops.ToList().FindIndex(loop => sum.FactorOf(loop.Index!.Self) == 1);
        var offset = level == NoLoop ? sum : sum - AffineExpression.Of(nest.Loops[level].Index!.Self);
        return offset.Terms.All(term => nest.Outer.IsLoopInvariant(term.SymbolicValue.Operation))
            ? (level, offset)
            : null;
    }
}
