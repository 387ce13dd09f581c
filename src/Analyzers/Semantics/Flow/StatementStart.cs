namespace Headroom.Analyzers.Semantics;

/// <summary>The way from the start of a statement to an expression in it that runs exactly once.</summary>
/// <param name="EarlierParts">What the statement evaluates before the expression.</param>
internal sealed record StatementStart(IOperation Statement, List<IOperation> EarlierParts)
{
    /// <summary>Null if the expression may be skipped or repeated, or is in no statement.</summary>
    public static StatementStart? Before(IOperation expression)
    {
        var earlier = new List<IOperation>();
        var inner = expression;
        for (; inner.Syntax is not StatementSyntax; inner = inner.Parent!)
        {
            if (!inner.RunsWithParent())
            {
                return null;
            }

            earlier.AddRange(inner.Parent!.ChildOperations.TakeWhile(sibling => sibling != inner));
        }

        return new(inner, earlier);
    }
}
