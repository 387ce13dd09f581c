namespace Headroom.Analyzers.Rules.Loops;

/// <summary>
/// Follows a loop's first iteration up to its first jump or visible effect. A row whose column 0 is used by then can
/// have its span made before the loop: that throws only where the iteration would have thrown the same, with nothing
/// yet written.
/// </summary>
internal sealed class FirstIteration
{
    /// <summary>The longest array is further than this from <c>int.MaxValue</c>, so no nearer index wraps.</summary>
    private const int LargestOffset = 32;

    private const int LargestStride = 16;

    private readonly Loop _loop;
    private readonly IReadOnlyList<Row> _candidates;

    /// <summary>What runs first once the exit test has passed.</summary>
    private readonly IOperation _start;

    /// <summary>The steps so far that may have thrown.</summary>
    private readonly List<IOperation> _throwers = [];

    /// <summary>For each of <see cref="Rows"/>, the stride of the use that reached it.</summary>
    private readonly Dictionary<Row, long> _strides = [];

    public FirstIteration(Loop loop, IReadOnlyList<Row> candidates)
    {
        (_loop, _candidates) = (loop, candidates);
        _start = loop.Tests.ElementAtOrDefault(1) ?? loop.Operation.Body;
        if (LoopHeaders.IsQuiet(loop))
        {
            Follow(_start);
        }
    }

    /// <summary>The rows that qualify, in the order in which the iteration reaches them.</summary>
    public List<Row> Rows { get; } = [];

    /// <summary>Whether the span has the element whenever the array has. It lacks any columns below 0.</summary>
    public bool IsOnSpan(Row row, Element use)
    {
        if (row.IsMadeByNew)
        {
            return true;
        }

        // It keeps just ahead of a use that starts at column 0 and throws at the end of the row.
        if (_loop.PatternOf(use.LastIndex) is { First.Value: >= 0 and <= LargestOffset } pattern
            && pattern.Stride is > 0 and <= LargestStride
            && pattern.Stride == _strides[row])
        {
            return true;
        }

        var ranges = Ranges.At(use.Operation);
        return AffineExpression.Of(use.LastIndex) is { } column && ranges.IsAtMost(0, column) && ranges.Fits(column);
    }

    /// <summary>
    /// A store checks its index after its value is known, unless a struct is stored through its address.
    /// </summary>
    private static bool IsCheckedLast(IOperation target) =>
        target is IArrayElementReferenceOperation { Indices.Length: > 1 }
        || (target is IArrayElementReferenceOperation { Type.SpecialType: not SpecialType.System_Decimal }
            && target.Type.IsSimple());

    /// <summary>Goes through a step in evaluation order. False once the rest is not certain, or not unseen.</summary>
    private bool Follow(IOperation step)
    {
        Operations.GuardStack();
        var parts = step.ChildOperations;
        return step switch
        {
            { ConstantValue.HasValue: true } => true,
            IBlockOperation => parts.All(Follow),
            IConditionalOperation or ICoalesceOperation or IBinaryOperation => FollowBranch(),
            _ when !parts.All(part => part.RunsWithParent()) => false,
            ISimpleAssignmentOperation { IsRef: false } store when IsCheckedLast(store.Target) => FollowStore(store),
            IAssignmentOperation or IIncrementOrDecrementOperation => FollowParts() && IsUnseen(parts.First()),
            IArrayElementReferenceOperation => parts.All(part => IsAddress(step, part) || Follow(part)) && Reach(step),
            IInvocationOperation or IObjectCreationOperation => FollowParts() && Effects.Of(step).Writes.Count == 0,
            _ => FollowParts() && !_loop.Effects.Jumps.Contains(step),
        };

        bool FollowParts() => parts.All(Follow) && Passes(step);

        bool FollowBranch() =>
            parts.Where(part => part.RunsWithParent()).All(Follow)
            && Passes(step)
            && MaySkip(parts.Where(part => !part.RunsWithParent()));

        bool FollowStore(ISimpleAssignmentOperation store) =>
            store.Target.ChildOperations.Append(store.Value).All(Follow)
            && Reach(store.Target)
            && IsUnseen(store.Target);
    }

    private Row? RowOf(IOperation element) =>
        _candidates.FirstOrDefault(row => row.Uses.Any(use => use.Operation == element));

    /// <summary>The address of a row is evaluated with its span, so <see cref="Reach"/> deals with it.</summary>
    private bool IsAddress(IOperation element, IOperation part) =>
        RowOf(element) is not null && part != element.ChildOperations.Last();

    private bool Reach(IOperation element)
    {
        if (RowOf(element) is not { } row)
        {
            return Passes(element);
        }

        var pattern = _loop.PatternOf(element.ChildOperations.Last());
        bool isColumnZero = pattern?.First.Value == 0;
        bool hasSafeAddress = row.Address.All(part => Failures.IsSafeAt(part, _start));

        // The span of a row that starts at 0 can be made whenever any column of it exists.
        bool showsRowExists = isColumnZero || row.IsMadeByNew;
        if (!Rows.Contains(row) && showsRowExists && MayThrowEarlier(row, element, hasSafeAddress))
        {
            Rows.Add(row);
            _strides[row] = pattern?.Stride ?? 0;
        }

        // With the span made, column 0 is the only one that is sure to exist.
        if (!Rows.Contains(row) || !isColumnZero)
        {
            _throwers.Add(element);
        }

        return Rows.Contains(row) || hasSafeAddress;
    }

    /// <summary>Whether the checks of a row may be made before all that the iteration has done so far.</summary>
    private bool MayThrowEarlier(Row row, IOperation element, bool hasSafeAddress) =>
        hasSafeAddress
            ? _throwers.All(earlier => FailsAlike(earlier, row.Grid))
            : _throwers.Count == 0 && element.Parent is not ISimpleAssignmentOperation;

    /// <summary>Whether it makes no difference which of an earlier step and a row's own checks throws first.</summary>
    private bool FailsAlike(IOperation earlier, IOperation grid)
    {
        if (Failures.OnlyIndexed(earlier) is not { } element)
        {
            return Failures.OnlyDereferenced(earlier) is { } reference && Expressions.AreSame(reference, grid);
        }

        // Both meet the same null, or only a bad index is left to throw.
        return Expressions.AreSame(element.Buffer, grid)
            || (IsNotNull(element.Buffer) && (IsNotNull(grid) || element.IsInRange()));
    }

    private bool IsNotNull(IOperation reference) =>
        Rows.Exists(row => Expressions.AreSame(row.Grid, reference))
        || (_loop.IsLoopInvariant(reference) && EntryValues.IsNotNull(reference, _start));

    /// <summary>Records what the step itself may throw. False if it is unknown code.</summary>
    private bool Passes(IOperation step)
    {
        if (_loop.Effects.Throwers.Contains(step) && !CannotThrow(step))
        {
            _throwers.Add(step);
        }

        return !_loop.Effects.UnknownCode.Contains(step);
    }

    private bool CannotThrow(IOperation step) =>
        Failures.IsTotal(step) || (Failures.OnlyDereferenced(step) is { } reference && IsNotNull(reference));

    /// <summary>Whether the iteration goes on unseen after these branches, whichever of them run.</summary>
    private bool MaySkip(IEnumerable<IOperation> branches) =>
        Effects.Of(branches) is { UnknownCode.Count: 0, Jumps.Count: 0 } effects
        && effects.Writes.All(Failures.IsLostOnThrow)
        && effects.Throwers.All(Passes);

    private bool IsUnseen(IOperation target) =>
        _loop.Effects.Writes.Any(write => write.Operation == target && Failures.IsLostOnThrow(write));
}
