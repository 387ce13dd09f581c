namespace Headroom.Analyzers.Semantics;

// The variables that change with a loop: what they start as, how they move, and whether they outlive it.
internal sealed partial class Loop
{
    /// <summary>Each candidate is compared with every write of the loop, so their number is limited.</summary>
    private const int MostUpdates = 16;

    private const int LargestStep = 1024;

    /// <summary>How many statements before the loop are searched for the value that a variable starts with.</summary>
    private const int LookBack = 8;

    /// <summary>
    /// The updates, of any type and by any built-in operator, that run once in every full iteration and are its only
    /// write to their <see cref="SimplePlaces">place</see>. They are in the order in which they run.
    /// </summary>
    public IReadOnlyList<SelfUpdate> Updates => field ??= FindUpdates();

    /// <summary>The <see cref="Updates"/> that add a constant to an <c>int</c>.</summary>
    public IReadOnlyList<InductionVariable> InductionVariables =>
        field ??= [.. Updates.Where(AddsConstantToInt).Select(ToInductionVariable)];

    /// <summary>The statements and iterators that do more than update an induction variable.</summary>
    public ImmutableArray<IOperation> Work =>
        Statements.AddRange(Iterators).RemoveAll(statement =>
            statement is IEmptyOperation || InductionVariables.Any(variable => variable.Update.Parent == statement));

    /// <summary>The induction variable that an expression names or updates, or null.</summary>
    public InductionVariable? InductionVariableOf(IOperation use) =>
        InductionVariables.FirstOrDefault(variable => variable.Update == use || variable.Is(use));

    /// <summary>How far a use or the update of the variable is from its value when the iteration began.</summary>
    public int OffsetAt(InductionVariable variable, IOperation use)
    {
        bool hasMoved = use == variable.Update
            ? use is not IIncrementOrDecrementOperation { IsPostfix: true }
            : Precedes(variable.Update, use);
        return hasMoved ? variable.Step : 0;
    }

    /// <summary>
    /// What the header or an earlier statement sets a local or parameter to, if that expression still gives the
    /// variable's value when the loop starts. Null for any other place.
    /// </summary>
    public IOperation? StartOf(IOperation place)
    {
        if (place.Variable() is not { } variable || Places.IsReference(variable) || Places.IsState(variable))
        {
            return null;
        }

        var earlier = Initializers.Reverse().Concat(Conditions.StatementsBefore(Operation, LookBack));
        var since = new List<IOperation>();
        foreach (var step in earlier.SelectMany(statement => Enumerable.Reverse(statement.Declarators())))
        {
            if (ValueAssigned(step, variable) is { } value)
            {
                return StillHolds(place, value, Effects.Of(since)) ? value : null;
            }

            since.Add(step);
        }

        return null;
    }

    /// <summary>Whether an expression stands in the first part of the header, and so goes if the loop goes.</summary>
    public bool IsInHeader(IOperation? expression) => expression is not null && Initializers.Any(expression.IsWithin);

    /// <summary>Whether code may read what the loop leaves in a place. For a field it always may.</summary>
    public bool IsReadAfterwards(IOperation place) =>
        place.Variable() is not { } variable || IsReadAfterwards(variable);

    /// <summary>Whether code may read what the loop leaves in a local or parameter.</summary>
    public bool IsReadAfterwards(ISymbol variable) =>
        _memo.Shared(memo => new Liveness(memo.Body)).IsReadAfter(this, variable);

    private static bool AddsConstantToInt(SelfUpdate update) =>
        update.Target.Type?.SpecialType == SpecialType.System_Int32
        && update.Step is not 0 and >= -LargestStep and <= LargestStep;

    private static IOperation? ValueAssigned(IOperation step, ISymbol variable) => step switch
    {
        IVariableDeclaratorOperation declarator when declarator.Symbol.IsSameAs(variable) =>
            declarator.Initializer?.Value,
        IExpressionStatementOperation { Operation: ISimpleAssignmentOperation store }
            when variable.IsSameAs(store.Target.Variable()) => store.Value,
        _ => null,
    };

    private static bool StillHolds(IOperation place, IOperation value, Effects since)
    {
        var effects = Effects.Of(value);
        if (!effects.IsPure || effects.Reads.Any(read => place.Variable().IsSameAs(read.Symbol)))
        {
            return false;
        }

        return since.Changing(place) is null && since.Changing(effects) is null;
    }

    /// <summary>A place that is passed by reference is taken not to be an element: a rule that cares checks.</summary>
    private static bool IsOnlyWrite(Access write, Effects effects) =>
        !effects.Writes
            .Where(other => other.Operation != write.Operation && other.Kind != AccessKind.Element)
            .Any(other => Aliasing.MayOverlap(other, write));

    private List<SelfUpdate> FindUpdates()
    {
        // The last ones are the likeliest to control the loop.
        var candidates = FullIterationEffects.Writes
            .Where(write => SelfUpdate.Read(write.Operation.Parent)?.Target == write.Operation)
            .Where(write => write.Operation.IsSimplePlace() && !IsPerIteration(write.Symbol))
            .Reverse()
            .Take(MostUpdates);
        return
        [
            .. candidates
                .Where(write => RunsEveryIteration(write.Operation.Parent!) && IsOnlyWrite(write, FullIterationEffects))
                .Select(write => SelfUpdate.Read(write.Operation.Parent)!)
                .OrderBy(update => Moment(update.Operation)),
        ];
    }

    private InductionVariable ToInductionVariable(SelfUpdate update)
    {
        var start = StartOf(update.Target);
        return new(update.Target, (int)update.Step!, update.Operation)
        {
            Start = start,
            StartsInHeader = IsInHeader(start),
            IsDeclaredInHeader = Operation.Locals.Include(update.Target.Variable()),
            HasOneWriter = HasOneWriter(update.Target),
        };
    }

    private bool HasOneWriter(IOperation target)
    {
        var write = Effects.Writes.First(access => access.Operation == target);
        return write.Kind == AccessKind.Variable
            && !_memo.Body.IsExposed(write.Symbol!)
            && IsOnlyWrite(write, Effects);
    }
}
