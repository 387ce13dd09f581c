namespace Headroom.Analyzers.Rules.Loops;

/// <summary>A view of a <see cref="Semantics.Loop"/> that only counts, and shifts at most one value.</summary>
internal sealed class BitLoopView
{
    private BitLoopView(LoopBody iteration, BitVariable[] variables) => (Iteration, Variables) = (iteration, variables);

    public LoopBody Iteration { get; }

    public Loop Loop => Iteration.Loop;

    public IReadOnlyList<BitVariable> Variables { get; }

    /// <summary>The one variable that is no counter.</summary>
    public BitVariable? Shifted => Variables.FirstOrDefault(variable => variable.Move != BitMove.Count);

    /// <summary>The place that counts the set bits, and the test that finds them.</summary>
    public (IOperation Place, BitProbe Probe)? Tally { get; private set; }

    /// <summary>Whether any of its arithmetic may throw for an overflow.</summary>
    public bool IsChecked =>
        Loop.Operation.IsInCheckedContext()
        || Loop.Operation.Has(part =>
            part is IBinaryOperation { IsChecked: true } || SelfUpdate.Read(part) is { IsChecked: true });

    public static BitLoopView? Of(LoopBody iteration)
    {
        var loop = iteration.Loop;
        if (loop.Condition is null || iteration.Temporaries.Count > 0 || iteration.Exit is { IsOrdering: true })
        {
            return null;
        }

        if (!iteration.Steps.All(MayCountOrShift))
        {
            return null;
        }

        BitVariable[] variables =
        [
            .. loop.Updates.Where(update => StandsAlone(update.Operation, iteration))
                .Select(update => BitVariable.Of(update, loop))
                .OfType<BitVariable>(),
        ];
        var others = iteration.Steps.Except(variables.Select(variable => variable.Update.Operation)).ToList();
        if (others.Count > 1 || variables.Count(variable => variable.Move != BitMove.Count) > 1)
        {
            return null;
        }

        var view = new BitLoopView(iteration, variables);
        if (others.Count == 1 && (view.Tally = view.ReadTally(others[0])) is null)
        {
            return null;
        }

        return view.HeaderOnlyStartsVariables() && view.WritesCanBeMerged() ? view : null;
    }

    /// <summary>The number of bits in a value, once it is widened to at least an <c>int</c>.</summary>
    public static int Width(IOperation value) => Math.Max(32, 8 * value.Type.BitwiseSize());

    /// <summary>
    /// Whether the expression is loop-invariant and cannot throw, so that it may be evaluated at any time.
    /// </summary>
    public bool IsSafeInvariant(IOperation expression) =>
        Loop.IsLoopInvariantUntilExit(expression)
        && Effects.Of(expression).Throwers.All(step =>
            SymbolicValue.LengthReadBy(step) is { } length && Nullness.IsNotNull(length.Operation, Loop.Operation));

    public BitVariable? CounterNamedBy(IOperation use) =>
        Variables.FirstOrDefault(variable => variable.Move == BitMove.Count && variable.Is(use));

    /// <summary>What so many iterations add to the counters that are read afterwards.</summary>
    public IEnumerable<BitResult> CounterResults(BitCount iterations) =>
        from counter in Variables
        where counter is { Move: BitMove.Count, IsLive: true }
        select new BitResult(counter.Place, counter.Step > 0 ? "+" : "-", iterations.Times(Math.Abs(counter.Step)));

    private static bool MayCountOrShift(IOperation step) =>
        UpdateIn(step) is { } update && BitVariable.IsIntegerPlace(update.Target);

    private static SelfUpdate? UpdateIn(IOperation step) =>
        SelfUpdate.Read(step is IConditionalOperation branch ? LoopBody.OnlyStep(branch.WhenTrue) : step);

    /// <summary>Whether the update is a statement, or the one in <c>while ((x &gt;&gt;= 1) != 0)</c>.</summary>
    private static bool StandsAlone(IOperation update, LoopBody iteration) =>
        iteration.Steps.Contains(update)
            || (update is IAssignmentOperation && update.Parent == iteration.Loop.Tests[0]);

    /// <summary>Reads <c>if (bit is set) n++;</c> or <c>n += bit;</c>, ahead of all updates.</summary>
    private (IOperation, BitProbe)? ReadTally(IOperation step)
    {
        var branch = step as IConditionalOperation;
        if (UpdateIn(step) is not { Kind: BinaryOperatorKind.Add } update)
        {
            return null;
        }

        if (!IsCheckedAsItsPlace(update) || !Variables.All(variable => Loop.Precedes(step, variable.Update.Operation)))
        {
            return null;
        }

        var probe = branch is null
            ? BitProbe.OfBit(update.Operand, this)
            : BitProbe.WhenSet(new(branch.Condition, true), this);
        return probe is not null && (branch is null || update.Step == 1) ? (update.Target, probe) : null;
    }

    /// <summary>A result is added where the loop stood, outside any <c>checked(..)</c> in the loop.</summary>
    private bool IsCheckedAsItsPlace(SelfUpdate update) => update.IsChecked == Loop.Operation.IsInCheckedContext();

    private bool HeaderOnlyStartsVariables()
    {
        var started = Variables.Where(variable => variable.StartsInHeader).ToList();
        return started.Count == Surroundings.HeaderAssignments(Loop).Count
            && started.TrueForAll(variable => IsSafeInvariant(variable.Start!));
    }

    /// <summary>Whether each place can get its final value at once, in any order.</summary>
    private bool WritesCanBeMerged()
    {
        var effects = Loop.FullIterationEffects;
        if (effects.UnknownCode.Count > 0 || effects.Writes.Count != Variables.Count + (Tally is null ? 0 : 1))
        {
            return false;
        }

        if (Variables.Any(variable => variable.Move == BitMove.Count && !IsCheckedAsItsPlace(variable.Update)))
        {
            return false;
        }

        // An overflow half way must not be seen, and a small type overflows at another step than the sum does.
        return !IsChecked
            || effects.Writes.All(write => !write.Operation.SurvivesThrow() && write.Operation.Type.BitwiseSize() >= 4);
    }
}
