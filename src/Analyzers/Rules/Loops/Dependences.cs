namespace Headroom.Analyzers.Rules.Loops;

/// <summary>Why the order of a nest's rounds may show in a run that does not throw.</summary>
/// <param name="IsCertain">Whether the code evidently relies on the order, so that there is nothing to review.</param>
internal sealed record Obstacle(string Reason, bool IsCertain = false);

/// <summary>Tests whether exchanging the outermost and innermost loops of a nest keeps every two uses of one place in order.</summary>
internal static class Dependences
{
    private const int MostAccesses = 400;

    private static readonly Obstacle Certain = new("the order matters", IsCertain: true);

    /// <summary>The gravest obstacle, or null if there is none.</summary>
    public static Obstacle? Judge(Nest nest)
    {
        if (nest.Body.Reads.Count > MostAccesses || nest.Body.Suspensions.Count > 0 || !ExitsAlike(nest))
        {
            return Certain;
        }

        var obstacles = nest.Body.Writes.Select(write => Judge(nest, write))
            .Concat(nest.Body.UnknownCode.Select(call => call.Parent is IExpressionStatementOperation ? Certain : new($"{call.Quote()} would run in another order")))
            .OfType<Obstacle>()
            .ToList();
        return obstacles.Find(obstacle => obstacle.IsCertain) ?? obstacles.FirstOrDefault();
    }

    /// <summary>A search that returns one constant and writes nothing gives the same answer whichever cell it finds first.</summary>
    private static bool ExitsAlike(Nest nest)
    {
        var exits = nest.Inner.Exits.ToList();
        return exits.Count == 0
            || (nest.Body.Writes.TrueForAll(write => write.Kind == AccessKind.Variable && nest.Inner.DeclaresInRound(write.Symbol))
                && exits.TrueForAll(exit => exit is IReturnOperation { ReturnedValue: var value } && value?.WithoutImplicitConversions() is null or { ConstantValue.HasValue: true }
                    && Expressions.AreSame(value, (exits[0] as IReturnOperation)?.ReturnedValue)));
    }

    private static Obstacle? Judge(Nest nest, Access write)
    {
        if (write.Kind == AccessKind.Variable && nest.Inner.DeclaresInRound(write.Symbol))
        {
            return null;
        }

        var others = nest.Body.Reads.FindAll(other => Aliasing.MayOverlap(write, other) || IsPartOfSame(write, other));
        if (write.Kind == AccessKind.Element && Element.Of(write.Operation) is { } written)
        {
            return others.Select(other => Judge(nest, written, other)).OfType<Obstacle>().OrderByDescending(obstacle => obstacle.IsCertain).FirstOrDefault();
        }

        // A field of a struct is judged through the element or variable that holds it.
        return write.Operation is IFieldReferenceOperation { Instance: { Type.IsValueType: true } holder } && nest.Body.Writes.Exists(whole => whole.Operation == holder) ? null
            : write.Kind is AccessKind.Variable or AccessKind.Field && Reductions.Judge(nest, write, others) is var (isReduction, doubt) && isReduction ? doubt is null ? null : new(doubt)
            : Certain;
    }

    /// <summary>A span may view a field or a variable of the caller's.</summary>
    private static bool IsPartOfSame(Access write, Access other) =>
        (write.Kind, other.Kind) is (AccessKind.Field, AccessKind.Element) or (AccessKind.Element, AccessKind.Field)
        && (write.Container ?? other.Container)!.Type.IsSpan() && write.Operation.Type.IsSameAs(other.Operation.Type);

    private static Obstacle? Judge(Nest nest, Element written, Access access)
    {
        if (access.Kind != AccessKind.Element || Element.Of(access.Operation) is not { } other)
        {
            return new($"{access.Operation.Quote()} may be an element of {written.Buffer.Quote()}");
        }

        bool isSame = Expressions.AreSame(written.Buffer, other.Buffer);

        // Two arrays share all their storage or none, while spans may overlap at any offset.
        bool isAligned = nest.Outer.IsFixed(written.Buffer) && nest.Outer.IsFixed(other.Buffer) && (isSame || (written.Buffer.Type is IArrayTypeSymbol && other.Buffer.Type is IArrayTypeSymbol));
        return isAligned && KeepsOrder(nest, written, other) ? null
            : !isSame ? new($"{written.Buffer.Quote()} and {other.Buffer.Quote()} may be the same memory")
            : written.Indices.Concat(other.Indices).All(index => Subscript(nest, index) is not null) || written.Indices.Any(index => Linear.Of(index) is null) ? Certain
            : new($"different rounds may use the same element of {written.Buffer.Quote()}");
    }

    private static bool KeepsOrder(Nest nest, Element first, Element second)
    {
        // For each loop, the sign of the distance between two rounds that use one element, where the subscripts fix it.
        var signs = new int?[nest.Loops.Count];
        for (int dimension = 0; dimension < first.Indices.Length; dimension++)
        {
            if (Subscript(nest, first.Indices[dimension]) is var (level, offset) && Subscript(nest, second.Indices[dimension]) is var (otherLevel, otherOffset)
                && level == otherLevel && (offset - otherOffset).Value is { } distance and > -1024 and < 1024)
            {
                if (level < 0 && distance != 0)
                {
                    return true;
                }

                if (level >= 0)
                {
                    signs[level] = Math.Sign(distance) * Math.Sign(nest.Loops[level].Index!.Step);
                }
            }
        }

        IEnumerable<int[]> directions = [[]];
        foreach (int? sign in signs)
        {
            directions = directions.SelectMany(known => (sign is { } only ? [only] : new[] { -1, 0, 1 }).Select(next => (int[])[.. known, next]));
        }

        return directions.All(before => before.FirstOrDefault(sign => sign != 0)
            == before.Skip(1).Take(before.Length - 2).Prepend(before[before.Length - 1]).Append(before[0]).FirstOrDefault(sign => sign != 0));
    }

    /// <summary>An index as the variable of one loop, or of none (level -1), plus an offset that the nest does not change.</summary>
    private static (int Level, Linear Offset)? Subscript(Nest nest, IOperation index)
    {
        if (Linear.Of(index) is not { } offset)
        {
            return null;
        }

        int level = nest.Loops.ToList().FindIndex(loop => offset.FactorOf(loop.Index!.Variable) == 1);
        offset -= level < 0 ? 0 : Linear.Of(new Quantity(nest.Loops[level].Index!.Reference));
        return offset.Terms.All(term => nest.Outer.IsFixed(term.Quantity.Operation)) ? (level, offset) : null;
    }
}
