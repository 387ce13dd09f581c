namespace Headroom.Analyzers.Semantics;

/// <summary>Counts how often some steps, such as the <c>Add</c> calls of one list, run in a region.</summary>
internal sealed class AddCount
{
    /// <summary>No count or loop limit beyond this is followed, so that neither a product nor an index wraps.</summary>
    private const int Largest = 1 << 20;

    private readonly HashSet<IOperation> _steps;
    private readonly HashSet<IOperation> _holders = [];

    public AddCount(IEnumerable<IOperation> steps)
    {
        _steps = [.. steps];
        foreach (var step in _steps)
        {
            _holders.AddWithAncestors(step);
        }
    }

    /// <summary>The most steps in one run of the region, or null if there is no bound.</summary>
    public long? AtMost(IOperation region) => Body.Of(region).HasGoto ? null : Count(region, isExact: false);

    /// <summary>The steps in every run of a region that has no jump and throws nothing. Null if that varies.</summary>
    public long? Exactly(IOperation region) => Count(region, isExact: true);

    /// <summary>The most iterations of a loop, if constants give that.</summary>
    public static long? MostIterations(IOperation operation)
    {
        var loop = Loop.Of(operation);
        if (loop?.Collection is { } collection)
        {
            return LengthOf(FixedValues.Source(collection).WithoutImplicitConversions());
        }

        if (loop?.Test is not { } test || !IsSmall(test.Index.First) || !IsSmall(test.Stride))
        {
            return null;
        }

        if (test is { Kind: ExitTestKind.Exclusive, Stride: > 0, Index.First.Value: >= 0 }
            && SymbolicValue.LengthReadBy(test.Bound) is { Operation: var buffer })
        {
            return LengthOf(FixedValues.Source(buffer).WithoutImplicitConversions());
        }

        return IsSmall(AffineExpression.Of(test.Bound)) ? loop.ConstantTripCount : null;
    }

    /// <summary>The length of a constant string, of a new array, or of one that a field always holds.</summary>
    public static long? LengthOf(IOperation source) => source switch
    {
        { ConstantValue.Value: string text } => text.Length,
        IFieldReferenceOperation { Field: var field } => ItemCount(Fields.OnlyValue(field.OriginalDefinition), source),
        IArrayCreationOperation { Initializer: null, DimensionSizes.Length: 1 } array =>
            array.DimensionSizes[0].IntegerConstant(),
        _ => ItemCount(source.Syntax, source),
    };

    private static bool IsSmall(AffineExpression? number) => number?.Value is >= -Largest and <= Largest;

    private static long? ItemCount(SyntaxNode? value, IOperation array)
    {
        if (value is null || array.Type is not IArrayTypeSymbol { Rank: 1 } || Directives.AreInside(value.Parent!))
        {
            return null;
        }

        return WrittenItems.Of(value)?.Count;
    }

    private static long? OneOf(List<long?> branches, bool isExact) =>
        branches.Contains(null) || (isExact && branches.Distinct().Count() > 1) ? null : branches.Max();

    private long? Count(IOperation? region, bool isExact)
    {
        Operations.GuardStack();
        if (region is null || !_holders.Contains(region))
        {
            return 0;
        }

        long? count = region switch
        {
            _ when region.IsFunction() => null,
            ILoopOperation loop => isExact || StepsInHeader(loop) ? null : MostIterations(loop) * Part(loop.Body),
            IConditionalOperation branch =>
                Part(branch.Condition) + OneOf([Part(branch.WhenTrue), Part(branch.WhenFalse)], isExact),
            ISwitchOperation choice when !isExact =>
                Part(choice.Value) + OneOf([0, .. choice.Cases.Select(Part)], isExact),
            _ => region.ChildOperations.Aggregate((long?)(_steps.Contains(region) ? 1 : 0), Add),
        };
        return count <= Largest ? count : null;

        long? Part(IOperation? part) => Count(part, isExact);

        long? Add(long? sum, IOperation part)
        {
            bool mayBeSkipped = region is not IBlockOperation && !part.RunsWithParent();
            return isExact && mayBeSkipped && _holders.Contains(part) ? null : sum + Part(part);
        }
    }

    private bool StepsInHeader(ILoopOperation loop) =>
        loop.ChildOperations.Any(part => part != loop.Body && _holders.Contains(part));
}
