namespace Headroom.Analyzers.Analysis;

/// <summary>What runs between two points of a body, read off the tree's structure.</summary>
internal static class Paths
{
    /// <summary>Whether control never falls out of the end of this statement.</summary>
    public static bool NeverCompletes(IOperation? statement)
    {
        Operations.GuardStack();
        return statement switch
        {
            IReturnOperation => statement.Kind != OperationKind.YieldReturn,
            IThrowOperation or IBranchOperation => true,
            IBlockOperation block => NeverCompletes(block.Operations.LastOrDefault(last => last is not ILocalFunctionOperation)),
            IConditionalOperation { Type: null } branch => NeverCompletes(branch.WhenTrue) && NeverCompletes(branch.WhenFalse),
            _ => false,
        };
    }

    /// <summary>
    /// The effects of all that may run after <paramref name="from"/> has been evaluated and before <paramref name="to"/> starts,
    /// given that every path to the second passes the first. Null if that cannot be told: the second comes first, or lies in a
    /// lambda of its own, or the body has a <c>goto</c>.
    /// </summary>
    public static Effects? Between(IOperation from, IOperation to)
    {
        var down = to.Ancestors().Prepend(to).ToList();
        var onTheWay = new HashSet<IOperation>(down);
        var up = from.Ancestors().Prepend(from).TakeWhile(outer => !onTheWay.Contains(outer)).ToList();
        if (up.Count == 0 || up[up.Count - 1].Parent is not { } common || common == to || Body.Of(from).HasGoto)
        {
            return null;
        }

        down = [.. down.TakeWhile(outer => outer != common)];
        var regions = new List<IOperation>();
        bool exitsSkipTarget = common is IBlockOperation or ISwitchCaseOperation && up.All(outer => outer is not (ITryOperation or ILoopOperation or ISwitchOperation));
        foreach (var inner in up.Take(up.Count - 1))
        {
            AddRest(regions, inner, exitsSkipTarget);
        }

        var (first, last) = (up[up.Count - 1], down[down.Count - 1]);
        if (Siblings(first, last) is not { } middle || down.Any(outer => outer.IsFunction()))
        {
            return null;
        }

        regions.AddRange(middle.Where(sibling => !AreExclusive(sibling, last)).SelectMany(sibling => exitsSkipTarget ? WithoutExits(sibling) : [sibling]));
        for (int i = down.Count - 1; i > 0; i--)
        {
            if (down[i] is ILoopOperation loop && !RunsOnce(loop, down[i - 1]))
            {
                regions.Add(loop);
                break;
            }

            regions.AddRange(down[i].ChildOperations.TakeWhile(sibling => sibling != down[i - 1]).Where(sibling => !AreExclusive(sibling, down[i - 1])));
            if (down[i] is IUsingOperation or ILockOperation or IInterpolatedStringHandlerCreationOperation || down[i].Kind == OperationKind.None)
            {
                regions.Add(down[i]);
                break;
            }
        }

        // What a loop sets up runs once, and everything else in it may then run before any other part.
        if (common is ILoopOperation outerLoop && RunsOnce(outerLoop, first) && !RunsOnce(outerLoop, last))
        {
            regions.AddRange(outerLoop.ChildOperations.Where(part => !RunsOnce(outerLoop, part)));
        }

        var effects = Effects.Of(regions);
        if (Directives.HideCode(common.Syntax, TextSpan.FromBounds(Math.Min(from.Syntax.Span.End, to.Syntax.SpanStart), to.Syntax.SpanStart)))
        {
            effects.UnknownCode.Add(common);
        }

        return effects;
    }

    /// <summary>Whether <paramref name="value"/>, evaluated at <paramref name="from"/>, would give the same again at <paramref name="to"/>.</summary>
    public static bool IsUnchanged(IOperation value, IOperation from, IOperation to)
    {
        if (value.ConstantValue.HasValue || (value.Variable() is { } variable && Body.Of(value).IsNeverReassigned(variable)))
        {
            return true;
        }

        var reads = Effects.Of(value);
        return reads.IsPure && Between(from, to) is { } between && between.Changing(reads) is null;
    }

    /// <summary>The statements of a block or switch section, or null if <paramref name="parent"/> is neither.</summary>
    public static ImmutableArray<IOperation>? StatementList(IOperation? parent) => (parent as IBlockOperation)?.Operations ?? (parent as ISwitchCaseOperation)?.Body;

    /// <summary>The place of a statement in its list, in logarithmic time. Negative if it is not there.</summary>
    public static int IndexOf(ImmutableArray<IOperation> statements, IOperation statement)
    {
        int index = statements.BinarySearch(statement, Comparer<IOperation>.Create((a, b) => a.Syntax.SpanStart.CompareTo(b.Syntax.SpanStart)));
        return index >= 0 && statements[index] == statement ? index : statements.IndexOf(statement);
    }

    /// <summary>Adds what the parent of <paramref name="inner"/> goes on to do once that is done.</summary>
    private static void AddRest(List<IOperation> regions, IOperation inner, bool exitsSkipTarget)
    {
        var parent = inner.Parent!;
        bool onlyCombines = parent is IBlockOperation or IConditionalOperation or IExpressionStatementOperation or IArgumentOperation or IIsPatternOperation
            or IVariableInitializerOperation or IVariableDeclaratorOperation or IVariableDeclarationOperation or IVariableDeclarationGroupOperation
            or IUnaryOperation { OperatorMethod: null } or IBinaryOperation { OperatorMethod: null, Type.SpecialType: SpecialType.System_Boolean };
        if (!onlyCombines)
        {
            regions.Add(parent);
            return;
        }

        regions.AddRange(parent.ChildOperations.SkipWhile(sibling => sibling != inner).Skip(1)
            .Where(sibling => !AreExclusive(inner, sibling) && !(exitsSkipTarget && parent is IConditionalOperation && NeverCompletes(sibling))));
    }

    /// <summary>The children strictly between two children of one parent, or null if they come in the other order.</summary>
    private static List<IOperation>? Siblings(IOperation first, IOperation last)
    {
        if (StatementList(first.Parent) is { } statements && IndexOf(statements, first) is var start and >= 0)
        {
            int end = IndexOf(statements, last);
            return end > start ? [.. Enumerable.Range(start + 1, end - start - 1).Select(i => statements[i])] : null;
        }

        var later = first.Parent!.ChildOperations.SkipWhile(sibling => sibling != first).Skip(1).ToList();
        return later.IndexOf(last) is var count and >= 0 ? later.GetRange(0, count) : null;
    }

    private static IEnumerable<IOperation> WithoutExits(IOperation statement) =>
        statement is IConditionalOperation { Type: null } branch ? branch.ChildOperations.Where(part => !NeverCompletes(part)) : [statement];

    private static bool AreExclusive(IOperation earlier, IOperation later) =>
        earlier.Parent is IConditionalOperation branch && branch.WhenTrue == earlier && branch.WhenFalse == later;

    private static bool RunsOnce(ILoopOperation loop, IOperation part) =>
        loop is IForEachLoopOperation each ? each.Collection == part : loop is IForLoopOperation counted && counted.Before.Contains(part);
}
