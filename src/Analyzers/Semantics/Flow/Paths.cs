namespace Headroom.Analyzers.Semantics;

/// <summary>How control moves through a body, read off the tree's structure.</summary>
internal static class Paths
{
    private static readonly Comparer<IOperation> ByPosition =
        Comparer<IOperation>.Create((a, b) => a.Syntax.SpanStart.CompareTo(b.Syntax.SpanStart));

    /// <summary>Whether control never falls out of the end of this statement, in any configuration.</summary>
    public static bool NeverCompletes(IOperation? statement)
    {
        Operations.GuardStack();
        return statement switch
        {
            IReturnOperation => statement.Kind != OperationKind.YieldReturn,
            IThrowOperation or IBranchOperation => true,
            IBlockOperation block =>
                block.Operations.LastOrDefault(other => other is not ILocalFunctionOperation) is { } last
                && !Directives.IsConditional(last.Syntax, block.Syntax)
                && NeverCompletes(last),
            IConditionalOperation { Type: null } branch =>
                NeverCompletes(branch.WhenTrue) && NeverCompletes(branch.WhenFalse),
            _ => false,
        };
    }

    /// <summary>Whether a value that was evaluated at one point would give the same again at another.</summary>
    public static bool IsUnchanged(IOperation value, IOperation from, IOperation to)
    {
        if (value.ConstantValue.HasValue)
        {
            return true;
        }

        if (value.Variable() is { } variable && Body.Of(value).IsNeverReassigned(variable))
        {
            return true;
        }

        var effects = Effects.Of(value);
        return effects.IsPure && Route.Between(from, to) is { } route && !effects.Reads.Any(route.MayChange);
    }

    /// <summary>The statements of a block or switch section, or null if <paramref name="parent"/> is neither.</summary>
    public static ImmutableArray<IOperation>? StatementList(IOperation? parent) =>
        (parent as IBlockOperation)?.Operations ?? (parent as ISwitchCaseOperation)?.Body;

    /// <summary>
    /// The place of a statement in its list, mostly in logarithmic time. Negative if it is not there.
    /// </summary>
    public static int IndexOf(ImmutableArray<IOperation> statements, IOperation statement)
    {
        // A statement that the compiler adds, such as a lambda's last return, is out of order.
        int index = statements.BinarySearch(statement, ByPosition);
        return index >= 0 && statements[index] == statement ? index : statements.IndexOf(statement);
    }
}
