namespace Headroom.Analyzers.Semantics;

/// <summary>
/// The code that may run after one point has been evaluated and before another starts, given that every path to the
/// second passes the first.
/// </summary>
internal sealed class Route
{
    /// <summary>Up to this many writes of a variable are checked instead of the steps on the way.</summary>
    private const int FewWrites = 32;

    private readonly List<IOperation> _regions = [];

    /// <summary>Whether a branch that never completes leaves the route, so that its effects do not count.</summary>
    private readonly bool _exitsLeave;

    private bool _hidesCode;

    private Route(bool exitsLeave) => _exitsLeave = exitsLeave;

    /// <summary>
    /// Null if the second point comes first or lies in a lambda of its own, or there is a <c>goto</c>.
    /// </summary>
    public static Route? Between(IOperation from, IOperation to)
    {
        var (up, down) = BelowCommonAncestor(from, to);
        if (up.Count == 0 || down.Count == 0 || down.Exists(Operations.IsFunction) || Body.Of(from).HasGoto)
        {
            return null;
        }

        var (first, last) = (up.Last(), down.Last());
        if (first.Parent is not { } common)
        {
            return null;
        }

        // A catch, a loop or a switch around the first point may bring control back.
        var route = new Route(exitsLeave: common is IBlockOperation or ISwitchCaseOperation
            && !up.Exists(outer => outer is ITryOperation or ILoopOperation or ISwitchOperation));
        if (!route.AddSiblingsBetween(first, last))
        {
            return null;
        }

        up.Take(up.Count - 1).ToList().ForEach(route.AddRestOfParent);
        route.AddWayIn(down);

        // After a loop's set-up, each of its other parts may run before any other.
        if (common is ILoopOperation && first.RunsWithParent() && !last.RunsWithParent())
        {
            route._regions.AddRange(common.ChildOperations.Where(part => !part.RunsWithParent()));
        }

        int start = Math.Min(from.Syntax.Span.End, to.Syntax.SpanStart);
        route._hidesCode = Directives.HideCode(common.Syntax, TextSpan.FromBounds(start, to.Syntax.SpanStart));
        return route;
    }

    public bool MayChange(Access read)
    {
        if (read.Kind == AccessKind.Variable && OnlyWritesOf(read) is { Count: <= FewWrites } writes)
        {
            return writes.Any(write => write.Ancestors().Any(_regions.Contains));
        }

        return (_hidesCode && Aliasing.IsOpenToUnknownCode(read))
            || _regions.Exists(region => Effects.Of(region).Changing(read) is not null);
    }

    /// <summary>Null if anything but its own writes may change the variable.</summary>
    private static IReadOnlyList<IOperation>? OnlyWritesOf(Access variable)
    {
        var body = Body.Of(variable.Operation);
        return body.IsExposed(variable.Symbol!) ? null : body.Writes(variable.Symbol!);
    }

    /// <summary>Each point and its ancestors, innermost first, without those that the two share.</summary>
    private static (List<IOperation> Up, List<IOperation> Down) BelowCommonAncestor(IOperation from, IOperation to)
    {
        List<IOperation> up = [from, .. from.Ancestors()], down = [to, .. to.Ancestors()];
        while (up.Count > 0 && down.Count > 0 && up.Last() == down.Last())
        {
            up.RemoveAt(up.Count - 1);
            down.RemoveAt(down.Count - 1);
        }

        return (up, down);
    }

    private static bool AreExclusive(IOperation earlier, IOperation later) =>
        earlier.Parent is IConditionalOperation branch && branch.WhenTrue == earlier && branch.WhenFalse == later;

    /// <summary>Whether an operation does nothing of its own once its parts have run.</summary>
    private static bool OnlyCombinesParts(IOperation parent) =>
        parent is IBlockOperation or IConditionalOperation or IExpressionStatementOperation or IArgumentOperation
            or IIsPatternOperation or IVariableInitializerOperation or IVariableDeclaratorOperation
            or IVariableDeclarationOperation or IVariableDeclarationGroupOperation
            or IUnaryOperation { OperatorMethod: null }
            or IBinaryOperation { OperatorMethod: null, Type.SpecialType: SpecialType.System_Boolean };

    /// <summary>Whether an operation may run code of its own, or later parts, before it reaches this part.</summary>
    private static bool MayDoMoreBefore(IOperation part) => part.Parent!.Kind switch
    {
        OperationKind.Loop => !part.RunsWithParent(),
        OperationKind.Using or OperationKind.Lock or OperationKind.InterpolatedStringHandlerCreation => true,
        OperationKind.None => true,
        _ => false,
    };

    /// <returns>False if the two come in the other order.</returns>
    private bool AddSiblingsBetween(IOperation first, IOperation last)
    {
        if (Paths.StatementList(first.Parent) is { } statements
            && Paths.IndexOf(statements, first) is >= 0 and int start)
        {
            int end = Paths.IndexOf(statements, last);
            for (int i = start + 1; i < end; i++)
            {
                AddWithoutExits(statements[i]);
            }

            return end > start;
        }

        var fromFirst = first.Parent!.ChildOperations
            .TakeWhile(sibling => sibling != last)
            .SkipWhile(sibling => sibling != first)
            .ToList();
        _regions.AddRange(fromFirst.Skip(1).Where(sibling => !AreExclusive(sibling, last)));
        return fromFirst.Count > 0;
    }

    private void AddWithoutExits(IOperation statement) =>
        _regions.AddRange(_exitsLeave && statement is IConditionalOperation
            ? statement.ChildOperations.Where(part => !Paths.NeverCompletes(part))
            : [statement]);

    /// <summary>Adds what the parent of <paramref name="inner"/> goes on to do once that is done.</summary>
    private void AddRestOfParent(IOperation inner)
    {
        var parent = inner.Parent!;
        if (!OnlyCombinesParts(parent))
        {
            _regions.Add(parent);
            return;
        }

        bool skipsExits = _exitsLeave && parent is IConditionalOperation;
        _regions.AddRange(parent.ChildOperations
            .SkipWhile(sibling => sibling != inner)
            .Skip(1)
            .Where(sibling => !AreExclusive(inner, sibling) && !(skipsExits && Paths.NeverCompletes(sibling))));
    }

    /// <param name="down">The second point and its ancestors, up to the one that the first point shares.</param>
    private void AddWayIn(List<IOperation> down)
    {
        for (int i = down.Count - 2; i >= 0; i--)
        {
            var inner = down[i];
            if (MayDoMoreBefore(inner))
            {
                _regions.Add(inner.Parent!);
                return;
            }

            _regions.AddRange(inner.Parent!.ChildOperations
                .TakeWhile(sibling => sibling != inner)
                .Where(sibling => !AreExclusive(sibling, inner)));
        }
    }
}
