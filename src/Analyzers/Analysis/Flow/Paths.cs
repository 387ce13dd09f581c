namespace Headroom.Analyzers.Analysis;

/// <summary>How control moves through a body, read off the tree's structure.</summary>
internal static class Paths
{
    private const int FewStatements = 32;

    private static readonly Comparer<IOperation> ByPosition = Comparer<IOperation>.Create((a, b) => a.Syntax.SpanStart.CompareTo(b.Syntax.SpanStart));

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

    /// <summary>Whether <paramref name="value"/>, evaluated at <paramref name="from"/>, would give the same again at <paramref name="to"/>.</summary>
    public static bool IsUnchanged(IOperation value, IOperation from, IOperation to)
    {
        if (value.ConstantValue.HasValue || (value.Variable() is { } variable && Body.Of(value).IsNeverReassigned(variable)))
        {
            return true;
        }

        var reads = Effects.Of(value);
        return reads.IsPure && Route.Between(from, to) is { } route && !reads.Reads.Exists(route.MayChange);
    }

    /// <summary>The statements of a block or switch section, or null if <paramref name="parent"/> is neither.</summary>
    public static ImmutableArray<IOperation>? StatementList(IOperation? parent) => (parent as IBlockOperation)?.Operations ?? (parent as ISwitchCaseOperation)?.Body;

    /// <summary>The place of a statement in its list, in logarithmic time. Negative if it is not there.</summary>
    public static int IndexOf(ImmutableArray<IOperation> statements, IOperation statement)
    {
        int index = statements.Length > FewStatements ? statements.BinarySearch(statement, ByPosition) : -1;
        return index >= 0 && statements[index] == statement ? index : statements.IndexOf(statement);
    }
}
