namespace Headroom.Analyzers.Semantics;

/// <summary>The locals read by code that is about to be deleted or moved out of its method.</summary>
/// <param name="Read">
/// All of them, and whether this code holds the last read. That site waits for the others, so that it can remove the
/// local.
/// </param>
/// <param name="Orphans">Those that nothing else reads, which the compiler would warn about.</param>
internal sealed record FeedingLocals(
    List<(VariableDeclaratorSyntax Declarator, bool IsLast)> Read, List<VariableDeclaratorSyntax> Orphans)
{
    public static FeedingLocals Of(IEnumerable<IOperation?> dropped)
    {
        var locals = new FeedingLocals([], []);
        var droppedReads = new HashSet<IOperation>(dropped.OfType<IOperation>().SelectMany(ReadsIn));
        for (var pending = new Queue<IOperation>(droppedReads); pending.Count > 0;)
        {
            var use = (ILocalReferenceOperation)pending.Dequeue();
            if (FixedValues.InitializerOf(use) is not { Parent.Parent: IVariableDeclaratorOperation local } value
                || local.DeclarationStatement() is null)
            {
                continue;
            }

            var declarator = (VariableDeclaratorSyntax)local.Syntax;
            var reads = Body.Of(use).References(use.Local);
            locals.Read.Add((declarator, droppedReads.Contains(reads.Last())));
            if (locals.Orphans.Contains(declarator) || !reads.All(droppedReads.Contains))
            {
                continue;
            }

            locals.Orphans.Add(declarator);
            foreach (var read in ReadsIn(value).Where(droppedReads.Add))
            {
                pending.Enqueue(read);
            }
        }

        return locals;
    }

    private static IEnumerable<IOperation> ReadsIn(IOperation value) =>
        value.DescendantsAndSelf().OfType<ILocalReferenceOperation>();
}
