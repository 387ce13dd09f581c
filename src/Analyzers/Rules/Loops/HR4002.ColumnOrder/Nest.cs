namespace Headroom.Analyzers.Rules.Loops;

/// <summary>Counted <c>for</c> loops, each the whole body of the one before.</summary>
internal sealed class Nest(List<Loop> loops)
{
    public const int Deepest = 4;

    public IReadOnlyList<Loop> Loops => loops;

    public Loop Outer => loops[0];

    public Loop Inner => loops[loops.Count - 1];

    /// <summary>What the innermost body does.</summary>
    public Effects Body => Effects.Of(Inner.Operation.Body);

    /// <summary>The nest from a loop inwards, if it has two loops or more and uses a multidimensional array.</summary>
    public static Nest? From(Loop outer)
    {
        var loops = new List<Loop> { outer };
        while (loops.Count <= Deepest && OnlyLoopIn(loops[loops.Count - 1]) is { } inner)
        {
            loops.Add(inner);
        }

        var nest = new Nest(loops);
        return loops.Count is > 1 and <= Deepest && GridLoops.UsesGrid(nest.Inner) && loops.TrueForAll(HasPlainHeader)
            ? nest
            : null;
    }

    public static Loop? OnlyLoopIn(Loop loop) =>
        loop.Statements is { Length: 1 } body
        && Loop.Of(body[0] as IForLoopOperation) is { } inner
        && GridLoops.EnclosingLoop(inner) == loop
            ? inner
            : null;

    /// <summary>Whether the header starts, tests and steps one index, and does nothing else.</summary>
    public static bool HasPlainHeader(Loop loop)
    {
        if (loop is not { Initializers.Length: 1, Tests.Count: 1, Iterators.Length: 1, Index.StartsInHeader: true })
        {
            return false;
        }

        return loop.Index.Update.Parent == loop.Iterators[0]
            && loop.Operation.Locals.All(loop.Index.Variable.IsSameAs)
            && loop.Operation is IForLoopOperation { ConditionLocals.IsEmpty: true };
    }

    public static string NameOf(Loop loop) => loop.Index!.Variable!.Name;

    /// <summary>The start and the bound of a plain header.</summary>
    public static IOperation[] LimitsOf(Loop loop) => [loop.Index!.Start!, loop.Test!.Bound];

    /// <summary>Whether no header uses a name, such as a field's, that an index inside it would come to hide.</summary>
    public bool KeepsItsNames() =>
        loops.Select((loop, level) => loops.Skip(level + 1).Any(inner => HeaderUses(loop, NameOf(inner))))
            .All(isHidden => !isHidden);

    /// <summary>Whether an index, or a local of the body that it is computed from, reads the loop's variable.</summary>
    public bool Follows(IOperation index, Loop loop) =>
        index.Has(loop.Index!.Is)
        || index.DescendantsAndSelf()
            .Where(part => Inner.IsPerIteration(part.Variable()))
            .SelectMany(temporary => Inner.Read(temporary)?.Terms ?? [])
            .Any(term => term.SymbolicValue.Operation.Has(loop.Index.Is));

    /// <summary>Whether successive iterations of the loop use neighbours in memory.</summary>
    public bool RunsAlong(Element element, Loop loop) => Follows(element.LastIndex, loop) && !RunsAcross(element, loop);

    /// <summary>Whether successive iterations of the loop use different rows.</summary>
    public bool RunsAcross(Element element, Loop loop) => element.RowIndices.Any(index => Follows(index, loop));

    /// <summary>Whether the step is like <c>pixels[y * width + x]</c> or <c>rows[y][x]</c>, with x innermost.</summary>
    public bool IsFlatAndInOrder(IOperation step)
    {
        var (buffer, index) = step switch
        {
            IArrayElementReferenceOperation { Indices.Length: 1 } use => (use.ArrayReference, use.Indices[0]),
            IPropertyReferenceOperation { Arguments.Length: 1 } use => (use.Instance, use.Arguments[0].Value),
            { Kind: OperationKind.None, Syntax: ElementAccessExpressionSyntax } =>
                (step.ChildOperations.FirstOrDefault(), step.ChildOperations.LastOrDefault()),
            _ => default,
        };
        if (buffer is null || index is null || Inner.Read(index) is not { } position)
        {
            return false;
        }

        // A factor of zero means that the index is multiplied by a variable, such as a width, or is not there.
        long inner = Math.Abs(position.FactorOf(Inner.Index!.Self));
        long outer = Math.Abs(position.FactorOf(Outer.Index!.Self));
        bool isAlongInner = inner != 0 && (outer == 0 || inner < outer);
        return isAlongInner && (Follows(index, Outer) || Follows(buffer, Outer));
    }

    private static bool HeaderUses(Loop loop, string name) =>
        loop.Syntax.ChildNodes()
            .Where(part => part is not StatementSyntax)
            .SelectMany(part => part.DescendantNodesAndSelf().OfType<SimpleNameSyntax>())
            .Any(use => use.Identifier.ValueText == name && use.WithQualifier() == use);
}
