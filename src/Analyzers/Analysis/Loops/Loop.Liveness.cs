using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Analysis;

internal sealed partial class Loop
{
    /// <summary>The reads of a variable, under the innermost loop that starts it anew or else under null. Many loops may share one index.</summary>
    private static readonly ConditionalWeakTable<IReadOnlyList<IOperation>, ILookup<IOperation?, IOperation>> ReadsByReset = new();

    /// <summary>Whether code may read what the loop leaves in the variable.</summary>
    public bool IsReadAfterwards(ISymbol variable)
    {
        var body = _memo.Body;
        if (Operation.Locals.Include(variable) || DeclaresInRound(variable))
        {
            return body.IsCaptured(variable);
        }

        bool comesBack = Operation.IsInLoop() && !IsDeclaredBeside(variable);
        if (Places.IsReference(variable) || Places.IsState(variable) || body.IsCaptured(variable) || body.IsAddressTaken(variable) || body.IsInDisabledCode(variable) || body.HasGoto
            || (comesBack && !Resets(Operation, variable)))
        {
            return true;
        }

        // A read under a reset that is not around this loop sees the new value.
        var reads = ReadsByReset.GetValue(body.References(variable), GroupReads);
        return Operation.Ancestors().Append(null).SelectMany(outer => reads[outer])
            .Any(read => !Syntax.Span.Contains(read.Syntax.Span) && (comesBack || read.Syntax.SpanStart > Syntax.SpanStart));
    }

    /// <summary>Each group starts with its last read, which is the likeliest to follow a loop.</summary>
    private static ILookup<IOperation?, IOperation> GroupReads(IReadOnlyList<IOperation> uses) =>
        uses.Reverse()
            .Where(use => !(use.Parent is ISimpleAssignmentOperation set && set.Target == use))
            .ToLookup(use => use.Nearest(outer => Resets(outer, use.Variable()!)));

    /// <summary>Whether this is a <c>for</c> that begins by giving the variable a value that does not depend on its old one.</summary>
    private static bool Resets(IOperation operation, ISymbol variable) =>
        operation is IForLoopOperation loop && loop.Before.FirstOrDefault() is IExpressionStatementOperation { Operation: ISimpleAssignmentOperation set }
        && variable.IsSameAs(set.Target.Variable()) && !set.Value.Has(part => variable.IsSameAs(part.Variable()));

    private bool IsDeclaredBeside(ISymbol variable) => Operation.Parent is IBlockOperation block && block.Locals.Include(variable);
}
