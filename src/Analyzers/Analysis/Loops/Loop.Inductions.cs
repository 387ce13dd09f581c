using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Analysis;

// Finds the variables that move with a loop, and the test that ends it.
internal sealed partial class Loop
{
    private StrongBox<LoopTest?>? _test;
    private ImmutableArray<Induction> _inductions;

    /// <summary>All variables that move in step with the loop, the index among them.</summary>
    public ImmutableArray<Induction> Inductions => _inductions.IsDefault ? _inductions = FindInductions() : _inductions;

    /// <summary>The comparison that starts the condition, if it tests an induction variable in the direction that it moves.</summary>
    public LoopTest? Test => (_test ??= new(Condition is null ? null : LoopTest.Read(Condition, InductionOf))).Value;

    /// <summary>The induction variable that <see cref="Test"/> compares.</summary>
    public Induction? Index => Test?.Index;

    /// <summary>The variable of the usual header, which is known without a look at the body.</summary>
    private Induction? OnlyIterator => field ??=
        Iterators is { Length: 1 } only && only[0] is IExpressionStatementOperation { Operation: var update } && Induction.Read(update) is var (reference, step)
        && reference.Variable() is { } variable && WritesInRound(variable) == 1 && MayBeInduction(variable)
            ? new Induction(variable, reference, step, update, IsEmbedded: false).StartedBefore(Operation)
            : null;

    /// <summary>Whether the variable is the <see cref="Index"/>. For most others the condition shows at once that they are not.</summary>
    public bool IsIndexedBy(ISymbol variable) =>
        Condition is not null && Effects.Of(Condition).Reads.Exists(read => variable.IsSameAs(read.Symbol)) && variable.IsSameAs(Index?.Variable);

    private Induction? InductionOf(ISymbol variable) =>
        variable.IsSameAs(OnlyIterator?.Variable) ? OnlyIterator : Inductions.FirstOrDefault(induction => induction.Variable.IsSameAs(variable));

    private bool MayBeInduction(ISymbol variable) => !Places.IsReference(variable) && !Places.IsState(variable) && !DeclaresInRound(variable) && !_memo.Body.IsExposed(variable);

    private ImmutableArray<Induction> FindInductions()
    {
        if (OnlyIterator is { } only && Effects.Writes.TrueForAll(write => write.Kind != AccessKind.Variable || write.Operation == only.Reference || write.Operation.Type?.SpecialType != SpecialType.System_Int32))
        {
            return ImmutableArray.Create(only);
        }

        // The other iterators would see an updated variable, so only a closing run of updates counts.
        bool runsWhole = !Effects.Jumps.Any(jump => IsContinue(jump) || jump is IBranchOperation { BranchKind: BranchKind.GoTo });
        var closing = (runsWhole ? Statements.AddRange(Iterators) : Iterators).Reverse().TakeWhile(statement => Induction.Read(statement) is not null).Reverse();
        var updates = closing.Concat(Iterators).Distinct().OfType<IExpressionStatementOperation>().Select(statement => statement.Operation)
            .Concat(Elements.Where(element => runsWhole && element.LastIndex is IIncrementOrDecrementOperation && RunsEveryRound(element.Operation)).Select(element => element.LastIndex));

        var found = ImmutableArray.CreateBuilder<Induction>();
        foreach (var update in updates.Take(16))
        {
            bool isEmbedded = update.Parent is not IExpressionStatementOperation;
            if (Induction.Read(update) is var (reference, step) && reference.Variable() is { } variable
                && (isEmbedded || closing.Contains(update.Parent) || !IsUsedByLaterIterator(update, variable))
                && (isEmbedded ? Effects.Reads : Effects.Writes).Count(access => variable.IsSameAs(access.Symbol)) == 1 && MayBeInduction(variable))
            {
                found.Add(update == OnlyIterator?.Update ? OnlyIterator : new Induction(variable, reference, step, update, isEmbedded).StartedBefore(Operation));
            }
        }

        return found.ToImmutable();
    }

    private bool IsUsedByLaterIterator(IOperation update, ISymbol variable) =>
        Iterators.SkipWhile(iterator => iterator != update.Parent).Skip(1).SelectMany(iterator => iterator.Descendants()).Any(part => variable.IsSameAs(part.Variable()));

    private bool RunsEveryRound(IOperation part) =>
        part.IsWithin(Operation.Body) && part.Ancestors().TakeWhile(outer => outer != Operation).All(outer =>
            outer is IBlockOperation or IExpressionStatementOperation or ISimpleAssignmentOperation or ICompoundAssignmentOperation or IConversionOperation or IUnaryOperation
                or IBinaryOperation { OperatorKind: not (BinaryOperatorKind.ConditionalAnd or BinaryOperatorKind.ConditionalOr) });
}
