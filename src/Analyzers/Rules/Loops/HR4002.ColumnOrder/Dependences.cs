namespace Headroom.Analyzers.Rules.Loops;

/// <summary>Tests whether swapping a nest's outermost and innermost loops keeps all uses of a place in order.</summary>
internal static class Dependences
{
    /// <summary>Each write is compared with each access.</summary>
    private const int MostAccesses = 400;

    /// <summary>Each call on one of these consumes what the next would have got.</summary>
    private static readonly string[] Sequences =
        ["System.IO.Stream", "System.IO.BinaryReader", "System.IO.TextReader", "System.Random"];

    /// <summary>Null if the order cannot be seen.</summary>
    public static Obstacle? GravestObstacle(Nest nest)
    {
        if (nest.Body.Reads.Count > MostAccesses || nest.Body.Suspensions.Count > 0 || !ExitsAlike(nest))
        {
            return Obstacle.Certain;
        }

        return Obstacle.Gravest(
        [
            .. nest.Body.Writes.Select(write => OfWrite(nest, write)),
            .. nest.Body.UnknownCode.Select(step => OfUnknownCode(nest, step)),
        ]);
    }

    /// <summary>A search that returns one constant and writes nothing may find any cell first.</summary>
    private static bool ExitsAlike(Nest nest)
    {
        var exits = nest.Inner.Exits.ToList();
        if (exits.Count == 0)
        {
            return true;
        }

        var first = (exits[0] as IReturnOperation)?.ReturnedValue;
        return first?.WithoutImplicitConversions() is null or { ConstantValue.HasValue: true }
            && exits.TrueForAll(exit => exit is IReturnOperation end && Expressions.AreSame(end.ReturnedValue, first))
            && nest.Body.Writes.All(write => IsTemporary(nest, write));
    }

    private static bool IsTemporary(Nest nest, Access write) =>
        write.Kind == AccessKind.Variable && nest.Inner.IsPerIteration(write.Symbol);

    private static Obstacle OfUnknownCode(Nest nest, IOperation step) =>
        step.Parent is IExpressionStatementOperation
        || (step is IInvocationOperation call && ReadsASequence(nest, call))
            ? Obstacle.Certain
            : new($"{step.Quote()} would run in another order");

    /// <summary>A call that is not told which cell it is for can only tell them apart by their order.</summary>
    private static bool ReadsASequence(Nest nest, IInvocationOperation call)
    {
        var operands = call.Arguments.Select(argument => argument.Value).ToList();
        operands.AddRange(call.Instance is null ? [] : [call.Instance]);
        return operands.Exists(IsSequence) || !operands.Exists(operand => operand.Has(part => Varies(nest, part)));
    }

    private static bool IsSequence(IOperation operand) =>
        operand.Type?.WithBaseTypes().Any(type => Sequences.Any(name => type.Is(name))) == true;

    private static bool Varies(Nest nest, IOperation part) =>
        nest.Inner.IsPerIteration(part.Variable()) || nest.Loops.Any(loop => loop.Index!.Is(part));

    private static Obstacle? OfWrite(Nest nest, Access write)
    {
        if (IsTemporary(nest, write))
        {
            return null;
        }

        var uses = nest.Body.Reads.Where(other => Aliasing.MayOverlap(write, other)).ToList();
        if (write.Kind == AccessKind.Element && Element.Of(write.Operation) is { } written)
        {
            return Obstacle.Gravest(uses.Select(other => OfElement(nest, written, other)));
        }

        // A field of a struct is judged through the element or variable that holds it.
        if (write.Operation is IFieldReferenceOperation { Instance: { Type.IsValueType: true } holder }
            && nest.Body.Writes.Any(whole => whole.Operation == holder))
        {
            return null;
        }

        return write.Kind is AccessKind.Variable or AccessKind.Field
            ? Reductions.ObstacleOf(nest, write.Operation, uses.ConvertAll(use => use.Operation))
            : Obstacle.Certain;
    }

    private static Obstacle? OfElement(Nest nest, Element written, Access access)
    {
        if (access.Kind != AccessKind.Element || Element.Of(access.Operation) is not { } other)
        {
            return new($"{access.Operation.Quote()} may be an element of {written.Buffer.Quote()}");
        }

        if (AreAligned(nest, written, other) && DirectionVectors.KeepOrder(nest, written, other))
        {
            return null;
        }

        if (!Expressions.AreSame(written.Buffer, other.Buffer))
        {
            return new($"{written.Buffer.Quote()} and {other.Buffer.Quote()} may be the same memory");
        }

        // The test was exact, or the index has a side effect, as in `a[next++]`.
        bool isCertain = written.Indices.Concat(other.Indices).All(index => DirectionVectors.CanRead(nest, index))
            || written.Indices.Any(index => AffineExpression.Of(index) is null);
        return isCertain
            ? Obstacle.Certain
            : new($"different iterations may use the same element of {written.Buffer.Quote()}");
    }

    /// <summary>Two arrays share all their storage or none, while spans may overlap at any offset.</summary>
    private static bool AreAligned(Nest nest, Element first, Element second)
    {
        if (!nest.Outer.IsLoopInvariant(first.Buffer) || !nest.Outer.IsLoopInvariant(second.Buffer))
        {
            return false;
        }

        return Expressions.AreSame(first.Buffer, second.Buffer)
            || (first.Buffer.Type is IArrayTypeSymbol && second.Buffer.Type is IArrayTypeSymbol);
    }
}
