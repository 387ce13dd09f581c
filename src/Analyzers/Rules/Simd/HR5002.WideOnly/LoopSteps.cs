namespace Headroom.Analyzers.Rules.Simd;

/// <summary>How far one iteration of a loop moves each variable, as one <see cref="PositionReader"/> sees it.</summary>
internal sealed class LoopSteps
{
    private readonly Loop _loop;

    /// <summary>In the variable's own elements. Null where the loop changes it in another way.</summary>
    private readonly Dictionary<object, long?> _steps = [];

    public LoopSteps(Loop loop, PositionReader reader)
    {
        (_loop, Reader) = (loop, reader);
        var iteration = loop.Operation.ChildOperations.Except(loop.Initializers);
        foreach (var store in iteration.SelectMany(part => part.DescendantsAndSelf()))
        {
            if (MovedBy(store) is { } variable)
            {
                bool isOnlyStep = !_steps.ContainsKey(variable) && loop.RunsEveryIteration(store);
                _steps[variable] = isOnlyStep ? StepOf(store) : null;
            }
        }
    }

    public PositionReader Reader { get; }

    public IEnumerable<long> ConstantSteps => _steps.Values.OfType<long>();

    /// <summary>Whether the unknown stays as it is or shrinks, as a length or a remaining count does.</summary>
    public bool NeverGrows(object unknown) => !_steps.TryGetValue(unknown, out long? step) || step < 0;

    /// <summary>How far one iteration moves a position, or null if that is not a constant.</summary>
    public long? Advance(Position position) =>
        position.Factors.Aggregate((long?)0, (sum, term) => sum + (StepOfUnknown(term.Key) * term.Value));

    /// <summary>The constant that a store adds to a number, or by which it moves a buffer's start. Else null.</summary>
    public long? StepOf(IOperation store)
    {
        var change = store switch
        {
            ISimpleAssignmentOperation move when move.IsRef || PositionReader.IsBuffer(move.Target) =>
                (Reader.Address(move.Value) - Reader.Address(move.Target)).DividedBy(Reader.SizeOf(move.Target)),
            ISimpleAssignmentOperation set => Reader.Number(set.Value) - Reader.Number(set.Target),
            _ => SelfUpdate.Read(store) switch
            {
                { Kind: BinaryOperatorKind.Add } update => AmountOf(update),
                { Kind: BinaryOperatorKind.Subtract } update => AmountOf(update) * -1,
                _ => null,
            },
        };
        return change is { IsConstant: true } ? change.Constant : null;
    }

    /// <summary>The variable that a store gives a new value. A store through a reference does not move that.</summary>
    private static ISymbol? MovedBy(IOperation store)
    {
        var target = (store as IAssignmentOperation)?.Target ?? (store as IIncrementOrDecrementOperation)?.Target;
        if (target.Variable() is not { } variable || target!.Type.IsWideVector())
        {
            return null;
        }

        bool storesThrough = Places.IsReference(variable) && store is not ISimpleAssignmentOperation { IsRef: true };
        return storesThrough && !target.Type.IsInteger() ? null : variable;
    }

    private Position AmountOf(SelfUpdate update) =>
        update.Operand is null ? Position.Of(1) : Reader.Number(update.Operand);

    private long? StepOfUnknown(object unknown)
    {
        // A variable of the iteration that the reader did not see through may hold anything.
        if (unknown is ILocalSymbol local && (_loop.IsPerIteration(local) || local.IsForEach))
        {
            return null;
        }

        if (Reader.Opaque.TryGetValue(unknown, out var expression) && expression.HasBelow(IsMoved))
        {
            return null;
        }

        return _steps.TryGetValue(unknown, out long? step) ? step : 0;
    }

    private bool IsMoved(IOperation use) => use.Variable() is { } variable && _steps.ContainsKey(variable);
}
