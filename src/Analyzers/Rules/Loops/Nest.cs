namespace Headroom.Analyzers.Rules.Loops;

/// <summary>Counted <c>for</c> loops, each the whole body of the one before.</summary>
internal sealed class Nest(List<Loop> loops)
{
    private const int Deepest = 4;

    public IReadOnlyList<Loop> Loops => loops;

    public Loop Outer => loops[0];

    public Loop Inner => loops[loops.Count - 1];

    /// <summary>What the innermost body does.</summary>
    public Effects Body => field ??= Effects.Of(Inner.Operation.Body);

    /// <summary>The nest from <paramref name="outer"/> inwards, if it has at least two loops and the innermost uses a multidimensional array.</summary>
    public static Nest? From(Loop outer)
    {
        var loops = new List<Loop> { outer };
        while (loops.Count <= Deepest && OnlyLoopIn(loops[loops.Count - 1]) is { } inner)
        {
            loops.Add(inner);
        }

        return loops.Count is > 1 and <= Deepest && GridLoops.UsesGrid(loops[loops.Count - 1]) && loops.TrueForAll(HasPlainHeader) ? new Nest(loops) : null;
    }

    public static Loop? OnlyLoopIn(Loop loop) => loop.Statements is { Length: 1 } body && body[0] is IForLoopOperation inner ? Loop.Of(inner) : null;

    /// <summary>Whether the header starts, tests and steps one index, and does nothing else.</summary>
    public static bool HasPlainHeader(Loop loop) =>
        loop.Operation is IForLoopOperation { Before.Length: 1, AtLoopBottom.Length: 1 } && loop.Syntax is ForStatementSyntax { Declaration: null or { Variables.Count: 1 } }
        && loop.Test is { Rest.IsEmpty: true, Index.StartsInHeader: true } test && test.Index.Update.Parent == loop.Iterators[0];

    /// <summary>Whether an index, or a local of the body that it is computed from, reads the loop's variable.</summary>
    public bool Follows(IOperation index, Loop loop)
    {
        Operations.GuardStack();
        return index.Has(part => part.Variable() is { } variable
            && (variable.IsSameAs(loop.Index!.Variable)
                || (Inner.DeclaresInRound(variable) && Analysis.Body.Of(part).OnlyValue(variable) is { } value && !part.IsWithin(value) && Linear.Of(value) is not null && Follows(value, loop))));
    }

    /// <summary>Whether successive rounds of <paramref name="loop"/> use neighbours in memory.</summary>
    public bool RunsAlong(Element element, Loop loop) => Follows(element.LastIndex, loop) && !RunsAcross(element, loop);

    /// <summary>Whether successive rounds of <paramref name="loop"/> use different rows.</summary>
    public bool RunsAcross(Element element, Loop loop) => element.Indices.Take(element.Indices.Length - 1).Any(index => Follows(index, loop));
}
