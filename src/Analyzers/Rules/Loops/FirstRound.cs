namespace Headroom.Analyzers.Rules.Loops;

/// <summary>
/// Follows a loop's first round up to its first branch or visible effect. A row whose column 0 is used by then can have its span
/// made before the loop: that throws only where the round would have thrown the same, with nothing yet written.
/// </summary>
internal sealed class FirstRound
{
    /// <summary>The longest array is this far short of <c>int.MaxValue</c>, so an index this near to a valid one has not wrapped.</summary>
    private const int Slack = 32;

    private readonly Loop _loop;
    private readonly IReadOnlyList<Row> _candidates;
    private readonly IOperation _start;
    private readonly List<IOperation> _throwers = [];
    private readonly Dictionary<Row, long> _strides = [];

    private FirstRound(Loop loop, IReadOnlyList<Row> candidates) =>
        (_loop, _candidates, _start) = (loop, candidates, loop.Test?.Rest.FirstOrDefault() ?? loop.Operation.Body);

    /// <summary>The rows that qualify, in the order in which the round reaches them.</summary>
    public List<Row> Rows { get; } = [];

    /// <summary>Whether the round runs, or null if it always does.</summary>
    public EntryTest? Entry { get; private set; }

    public static FirstRound Of(Loop loop, IReadOnlyList<Row> candidates)
    {
        var round = new FirstRound(loop, candidates);
        if (candidates.Count > 0 && GridLoops.HasQuietHeader(loop))
        {
            round.Entry = EntryOf(loop, loop.Test!);
            round.Follow(round._start);
        }

        return round;
    }

    /// <summary>Whether the span has the element whenever the array has. It lacks any columns below 0.</summary>
    public bool IsOnSpan(Row row, Element use) =>
        row.IsMadeByNew
        || (_loop.WalkOf(use.LastIndex) is { First.Value: >= 0 and <= Slack, Stride: > 0 and <= Slack / 2 } walk && walk.Stride == _strides[row])
        || (Linear.Of(use.LastIndex) is { } column && Ranges.At(use.Operation) is var ranges && ranges.IsAtMost(0, column) && ranges.Fits(column));

    private static EntryTest? EntryOf(Loop loop, LoopTest test)
    {
        var start = GridLoops.StartOf(test.Index);
        if (loop.Count is { } count && test.Kind != LoopTestKind.NotEqual && Linear.Of(test.Bound) is { } bound && loop.OnEntry() is var entry
            && entry.IsAtMost(1, count) && entry.Fits(bound) && entry.Fits(test.Index.First) && Linear.Of(start) is not null
            && Failures.IsSafeAt(start, loop.Operation) && Failures.IsSafeAt(test.Bound, loop.Operation))
        {
            return null;
        }

        bool boundLeads = start.ConstantValue.HasValue;
        string order = (test.Index.Step > 0) == boundLeads ? ">" : "<";
        string comparison = test.Kind switch { LoopTestKind.Exclusive => order, LoopTestKind.Inclusive => order + "=", _ => "!=" };
        return boundLeads ? new(test.Bound, comparison, start) : new(start, comparison, test.Bound);
    }

    /// <summary>Goes through one step in evaluation order. False once the rest of the round is no longer certain or no longer unseen.</summary>
    private bool Follow(IOperation step)
    {
        Operations.GuardStack();
        switch (step)
        {
            case { ConstantValue.HasValue: true }:
                return true;
            case IConditionalOperation or ICoalesceOperation or IBinaryOperation { OperatorKind: BinaryOperatorKind.ConditionalAnd or BinaryOperatorKind.ConditionalOr }:
                return Follow(step.ChildOperations.First()) && Passes(step) && Skips(step.ChildOperations.Skip(1));
            case ISimpleAssignmentOperation { IsRef: false } store when IsCheckedLast(store.Target):
                return store.Target.ChildOperations.All(Follow) && Follow(store.Value) && Reach(store.Target) && IsUnseen(store.Target);
            case ISimpleAssignmentOperation or ICompoundAssignmentOperation or IIncrementOrDecrementOperation:
                return step.ChildOperations.All(Follow) && Passes(step) && IsUnseen(step.ChildOperations.First());
            case IInvocationOperation call:
                return !call.TargetMethod.IsConditional && !call.TargetMethod.IsPartialDefinition && step.ChildOperations.All(Follow) && Passes(step) && Effects.Of(step).Writes.Count == 0;
            case IArrayElementReferenceOperation:
                return step.ChildOperations.All(part => IsAddress(step, part) || Follow(part)) && Reach(step);
            case IObjectCreationOperation creation:
                return creation.Arguments.All(Follow) && Passes(step) && creation.Initializer is null;
            case IBlockOperation or IExpressionStatementOperation or IEmptyOperation or IVariableDeclarationGroupOperation or IVariableDeclarationOperation or IVariableDeclaratorOperation
                or IVariableInitializerOperation or ILocalReferenceOperation or IParameterReferenceOperation or IInstanceReferenceOperation or IFieldReferenceOperation
                or IPropertyReferenceOperation or IArgumentOperation or IConversionOperation or IUnaryOperation or IBinaryOperation or IDefaultValueOperation:
                return step.ChildOperations.All(Follow) && Passes(step);
            default:
                return false;
        }
    }

    /// <summary>A store into an array checks its target after the value is known, unless a struct is stored through its address.</summary>
    private static bool IsCheckedLast(IOperation target) =>
        target is IArrayElementReferenceOperation element
        && (element.Indices.Length > 1 || (element.Type.IsSimple() && element.Type.SpecialType != SpecialType.System_Decimal));

    private Row? RowOf(IOperation element) => _candidates.FirstOrDefault(row => row.Uses.Any(use => use.Operation == element));

    /// <summary>The address of a row is evaluated with its span, so <see cref="Reach"/> deals with it.</summary>
    private bool IsAddress(IOperation element, IOperation part) => RowOf(element) is not null && part != element.ChildOperations.Last();

    private bool Reach(IOperation element)
    {
        if (RowOf(element) is not { } row)
        {
            return Passes(element);
        }

        var walk = _loop.WalkOf(element.ChildOperations.Last());
        bool hasSafeAddress = row.Address.All(part => Failures.IsSafeAt(part, _start));

        // The span of a row that starts at 0 can be made whenever any column of it exists.
        if (!Rows.Contains(row) && (row.IsMadeByNew || walk?.First.Value == 0)
            && (hasSafeAddress || (_throwers.Count == 0 && element.Parent is not ISimpleAssignmentOperation)) && _throwers.All(earlier => FailsAlike(earlier, row.Grid)))
        {
            Rows.Add(row);
            _strides[row] = walk?.Stride ?? 0;
        }

        if (!Rows.Contains(row) || walk?.First.Value != 0)
        {
            _throwers.Add(element);
        }

        return Rows.Contains(row) || hasSafeAddress;
    }

    /// <summary>Whether it makes no difference which of an earlier step and the row's own checks throws first.</summary>
    private bool FailsAlike(IOperation earlier, IOperation grid) => Element.Of(earlier) is { } element
        ? Expressions.AreSame(element.Buffer, grid) || (IsNotNull(element.Buffer) && (IsNotNull(grid) || element.IsInRange()))
        : Failures.OnlyDereferenced(earlier) is { } reference && Expressions.AreSame(reference, grid);

    private bool IsNotNull(IOperation reference) =>
        Rows.Exists(row => Expressions.AreSame(row.Grid, reference)) || (_loop.IsFixed(reference) && Nullness.IsNotNull(reference, _start));

    private bool Passes(IOperation step)
    {
        if (_loop.Effects.Throwers.Contains(step) && !Failures.IsTotal(step) && !(Failures.OnlyDereferenced(step) is { } reference && IsNotNull(reference)))
        {
            _throwers.Add(step);
        }

        return !_loop.Effects.UnknownCode.Contains(step);
    }

    private bool Skips(IEnumerable<IOperation> branches) =>
        Effects.Of(branches) is { UnknownCode.Count: 0, Jumps.Count: 0 } effects && effects.Writes.All(Failures.IsLostOnThrow) && effects.Throwers.All(Passes);

    private bool IsUnseen(IOperation target) => _loop.Effects.Writes.Exists(write => write.Operation == target && write.Kind is AccessKind.Variable or AccessKind.Element && Failures.IsLostOnThrow(write));
}
