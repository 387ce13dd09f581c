using System.Collections.Concurrent;

namespace Headroom.Analyzers.Semantics;

/// <summary>Tells whether the code of one member may read what a loop leaves in a variable.</summary>
internal sealed class Liveness(Body body)
{
    /// <summary>
    /// Each variable's reads, under the innermost <c>for</c> that resets it, or else under null. They are grouped once,
    /// since many loops may share one index.
    /// </summary>
    private readonly ConcurrentDictionary<ISymbol, ILookup<IOperation?, IOperation>> _reads =
        new(SymbolEqualityComparer.Default);

    public bool IsReadAfter(Loop loop, ISymbol variable)
    {
        if (loop.Operation.Locals.Include(variable) || loop.IsPerIteration(variable))
        {
            return body.IsCaptured(variable);
        }

        if (HasUnseenReads(variable) || body.HasGoto)
        {
            return true;
        }

        // An outer loop brings control back to the reads above this loop, and to this loop's own.
        bool comesBack = loop.Operation.IsInLoop() && !IsDeclaredBeside(loop, variable);
        if (comesBack && !Resets(loop.Operation, variable))
        {
            return true;
        }

        // A read under a reset that is not around this loop sees the new value.
        var reads = _reads.GetOrAdd(variable, GroupReads);
        return loop.Operation.Ancestors().Append(null)
            .SelectMany(outer => reads[outer])
            .Where(read => !loop.Syntax.Span.Contains(read.Syntax.Span))
            .Any(read => comesBack || read.Syntax.SpanStart > loop.Syntax.SpanStart);
    }

    /// <summary>Whether this is a <c>for</c> that first gives the variable a value unrelated to its old one.</summary>
    private static bool Resets(IOperation operation, ISymbol variable) =>
        (operation as IForLoopOperation)?.Before.FirstOrDefault()
            is IExpressionStatementOperation { Operation: ISimpleAssignmentOperation store }
        && variable.IsSameAs(store.Target.Variable())
        && !store.Value.Has(part => variable.IsSameAs(part.Variable()));

    private static bool IsDeclaredBeside(Loop loop, ISymbol variable) =>
        loop.Operation.Parent is IBlockOperation block && block.Locals.Include(variable);

    private bool HasUnseenReads(ISymbol variable)
    {
        bool outlivesCall = Places.IsReference(variable) || Places.IsState(variable);
        bool isShared = body.IsCaptured(variable) || body.IsAddressTaken(variable);
        return outlivesCall || isShared || body.IsInDisabledCode(variable);
    }

    /// <summary>Each group starts with its last read, which is the likeliest to follow a loop.</summary>
    private ILookup<IOperation?, IOperation> GroupReads(ISymbol variable) =>
        body.References(variable)
            .Where(use => (use.Parent as ISimpleAssignmentOperation)?.Target != use)
            .Reverse()
            .ToLookup(use => use.Nearest(outer => Resets(outer, variable)));
}
