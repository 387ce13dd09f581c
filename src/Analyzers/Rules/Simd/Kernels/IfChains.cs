namespace Headroom.Analyzers.Rules.Simd;

/// <summary>Treats an <c>if</c> with all its <c>else if</c> parts as one statement.</summary>
internal static class IfChains
{
    /// <summary>The first <c>if</c> of the chain. Any other statement is its own head.</summary>
    public static IOperation Head(IOperation link) => EarlierLinks(link).LastOrDefault() ?? link;

    /// <summary>The <c>if</c> parts before this one, nearest first.</summary>
    public static IEnumerable<IConditionalOperation> EarlierLinks(IOperation link)
    {
        while (link.Parent is IConditionalOperation outer && outer.WhenFalse == link)
        {
            yield return outer;
            link = outer;
        }
    }

    /// <summary>The statements that follow the whole chain in its block, without local functions.</summary>
    public static IEnumerable<IOperation> StatementsAfter(IOperation link)
    {
        var head = Head(link);
        if (Paths.StatementList(head.Parent) is not { } statements)
        {
            return [];
        }

        return statements.Skip(Paths.IndexOf(statements, head) + 1)
            .Where(next => next is not (ILocalFunctionOperation or { IsImplicit: true }));
    }
}
