namespace Headroom.Analyzers.Analysis;

/// <summary>The code that may run after one point has been evaluated and before another starts, given that every path to the second passes the first.</summary>
internal sealed class Route
{
    private const int FewWrites = 32;

    private readonly List<IOperation> _regions = [];
    private bool _hidesCode;

    /// <summary>Null if the route cannot be told: the second point comes first, or lies in a lambda of its own, or the body has a <c>goto</c>.</summary>
    public static Route? Between(IOperation from, IOperation to)
    {
        var (up, down) = (Lineage(from), Lineage(to));
        int shared = 0;
        while (shared < up.Count && shared < down.Count && up[up.Count - 1 - shared] == down[down.Count - 1 - shared])
        {
            shared++;
        }

        if (shared == 0 || shared == up.Count || shared == down.Count || Body.Of(from).HasGoto)
        {
            return null;
        }

        up.RemoveRange(up.Count - shared, shared);
        down.RemoveRange(down.Count - shared, shared);
        var (first, last, route) = (up[up.Count - 1], down[down.Count - 1], new Route());
        var common = first.Parent!;
        bool exitsSkipTarget = common.Kind is OperationKind.Block or OperationKind.SwitchCase
            && !up.Exists(outer => outer.Kind is OperationKind.Try or OperationKind.Loop or OperationKind.Switch);
        if (down.Exists(Operations.IsFunction) || !route.AddSiblings(first, last, exitsSkipTarget))
        {
            return null;
        }

        for (int i = 0; i < up.Count - 1; i++)
        {
            route.AddRest(up[i], exitsSkipTarget);
        }

        route.AddWayIn(down);

        // What a loop sets up runs once, and everything else in it may then run before any other part.
        if (common is ILoopOperation loop && RunsOnce(loop, first) && !RunsOnce(loop, last))
        {
            route._regions.AddRange(loop.ChildOperations.Where(part => !RunsOnce(loop, part)));
        }

        route._hidesCode = Directives.HideCode(common.Syntax, TextSpan.FromBounds(Math.Min(from.Syntax.Span.End, to.Syntax.SpanStart), to.Syntax.SpanStart));
        return route;
    }

    public bool MayChange(Access read)
    {
        if (read.Kind == AccessKind.Variable && Body.Of(read.Operation) is var body && !body.IsExposed(read.Symbol!)
            && body.Writes(read.Symbol!) is { Count: <= FewWrites } writes)
        {
            // Only its own writes can change it, and they are quicker to check than the steps on the way.
            return writes.Any(Passes);
        }

        return (_hidesCode && Aliasing.IsOpenToUnknownCode(read)) || _regions.Exists(region => Effects.Of(region).Changing(read) is not null);
    }

    private static List<IOperation> Lineage(IOperation operation)
    {
        var lineage = new List<IOperation>(16);
        for (var outer = operation; outer is not null; outer = outer.Parent)
        {
            lineage.Add(outer);
        }

        return lineage;
    }

    private static bool AreExclusive(IOperation earlier, IOperation later) =>
        earlier.Parent is IConditionalOperation branch && branch.WhenTrue == earlier && branch.WhenFalse == later;

    private static bool RunsOnce(ILoopOperation loop, IOperation part) =>
        loop is IForEachLoopOperation each ? each.Collection == part : loop is IForLoopOperation counted && counted.Before.Contains(part);

    private bool Passes(IOperation step)
    {
        for (var outer = step.Parent; outer is not null; outer = outer.Parent)
        {
            if (_regions.Contains(outer))
            {
                return true;
            }
        }

        return false;
    }

    /// <summary>Adds the children strictly between two children of one parent. False if they come in the other order.</summary>
    private bool AddSiblings(IOperation first, IOperation last, bool exitsSkipTarget)
    {
        if (Paths.StatementList(first.Parent) is { } statements && Paths.IndexOf(statements, first) is var start and >= 0)
        {
            int end = Paths.IndexOf(statements, last);
            for (int i = start + 1; i < end; i++)
            {
                Add(statements[i]);
            }

            return end > start;
        }

        bool isPast = false;
        foreach (var sibling in first.Parent!.ChildOperations)
        {
            if (sibling == last)
            {
                break;
            }

            if (isPast && !AreExclusive(sibling, last))
            {
                Add(sibling);
            }

            isPast |= sibling == first;
        }

        return isPast;

        void Add(IOperation sibling) =>
            _regions.AddRange(exitsSkipTarget && sibling is IConditionalOperation { Type: null } ? sibling.ChildOperations.Where(part => !Paths.NeverCompletes(part)) : [sibling]);
    }

    /// <summary>Adds what the parent of <paramref name="inner"/> goes on to do once that is done.</summary>
    private void AddRest(IOperation inner, bool exitsSkipTarget)
    {
        var parent = inner.Parent!;
        bool onlyCombines = parent.Kind is OperationKind.Block or OperationKind.Conditional or OperationKind.ExpressionStatement or OperationKind.Argument or OperationKind.IsPattern
                or OperationKind.VariableInitializer or OperationKind.VariableDeclarator or OperationKind.VariableDeclaration or OperationKind.VariableDeclarationGroup
            || parent is IUnaryOperation { OperatorMethod: null } or IBinaryOperation { OperatorMethod: null, Type.SpecialType: SpecialType.System_Boolean };
        if (!onlyCombines)
        {
            _regions.Add(parent);
            return;
        }

        foreach (var sibling in parent.ChildOperations.Reverse())
        {
            if (sibling == inner)
            {
                break;
            }

            if (!AreExclusive(inner, sibling) && !(exitsSkipTarget && parent.Kind == OperationKind.Conditional && Paths.NeverCompletes(sibling)))
            {
                _regions.Add(sibling);
            }
        }
    }

    /// <param name="down">The second point and its ancestors, up to the one that the first point shares.</param>
    private void AddWayIn(List<IOperation> down)
    {
        for (int i = down.Count - 1; i > 0; i--)
        {
            var (outer, inner) = (down[i], down[i - 1]);
            if ((outer is ILoopOperation loop && !RunsOnce(loop, inner))
                || outer.Kind is OperationKind.Using or OperationKind.Lock or OperationKind.InterpolatedStringHandlerCreation or OperationKind.None)
            {
                _regions.Add(outer);
                return;
            }

            foreach (var sibling in outer.ChildOperations)
            {
                if (sibling == inner)
                {
                    break;
                }

                if (!AreExclusive(sibling, inner))
                {
                    _regions.Add(sibling);
                }
            }
        }
    }
}
