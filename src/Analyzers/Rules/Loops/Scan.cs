namespace Headroom.Analyzers.Rules.Loops;

/// <summary>
/// A loop that ends at the first iteration in which a test holds, and what it does then. A loop that goes on after a
/// hit is none: it may read everything so that its time says nothing about the data.
/// </summary>
/// <param name="Hits">The loop has found something when any of these holds.</param>
/// <param name="Exit">What runs then.</param>
internal sealed record Scan(UnitStrideLoop Loop, Fact[] Hits, IOperation[] Exit)
{
    /// <summary>The test of a flag that the exit sets, unless the flag is known to let the loop start.</summary>
    public IOperation? FlagTest { get; private init; }

    /// <summary>The uses in the exit of induction variables that end with the loop.</summary>
    public IOperation[] IndexUses { get; private init; } = [];

    /// <summary>The uses in the exit of the <c>foreach</c> variable and of temporaries.</summary>
    public IOperation[] ElementUses { get; private init; } = [];

    /// <summary>What the exit returns or assigns, if it does nothing else.</summary>
    public IOperation? Result => Exit.Length != 1 ? null : Exit[0] switch
    {
        IReturnOperation { Kind: OperationKind.Return } exit => exit.ReturnedValue,
        IExpressionStatementOperation { Operation: ISimpleAssignmentOperation store } => store.Value,
        _ => null,
    };

    /// <summary>Whether it moves a cursor on, as a lexer does.</summary>
    public bool MovesCursor => Loop.LiveVariables.Count > 0;

    /// <summary>A scan from a cursor mostly ends at once, and an element that the exit reads takes a line.</summary>
    public Payoff Payoff => this switch
    {
        { MovesCursor: true } => Payoff.CanLose,
        { ElementUses.Length: > 0 } => Payoff.AddsCode,
        _ => Payoff.Clear,
    };

    public bool NeedsPosition => IndexUses.Length > 0 || ElementUses.Length > 0 || MovesCursor;

    /// <summary>Whether the exit changes nothing before it reads the indexes, so that sums can replace them.</summary>
    public bool ReadsIndexesFirst =>
        Result is { } result
        && Effects.Of(result) is { IsPure: true, Functions.Count: 0 }
        && IndexUses.All(use => use.IsWithin(result));

    private IOperation LastTest => Hits[Hits.Length - 1].Test;

    /// <summary>Null if the operation is not such a loop.</summary>
    public static Scan? Of(IOperation operation)
    {
        if (LoopBody.Of(operation) is not { } iteration || (iteration.Exit is null && iteration.Loop.Tests.Count < 2))
        {
            return null;
        }

        if (UnitStrideLoop.Of(iteration) is not { Converges: false } loop)
        {
            return null;
        }

        var scan = (loop.Work.Count == 0 ? EndedByTest(loop) : EndedByFlag(loop))?.WithUses();
        return scan is not null && (scan.NeedsPosition || scan.Exit.Length > 0) ? scan : null;
    }

    /// <summary>What an expression of the exit is worth after a hit that so many iterations came before.</summary>
    public AffineExpression? ValueAtHit(IOperation expression, AffineExpression iterations) =>
        Loop.Read(expression, at: LastTest) is { } sum ? Loop.OnEntry(sum) + (iterations * Loop.StrideOf(sum)) : null;

    /// <summary><c>while (i &lt; n &amp;&amp; a[i] != v) i++;</c>, or a loop with a jump out of its body.</summary>
    private static Scan? EndedByTest(UnitStrideLoop loop)
    {
        Fact[] tests = [.. loop.OtherTests.Select(test => new Fact(test, false))];
        if (loop.Iteration.Exit is not { } exit)
        {
            return tests.Length > 0 ? new(loop, tests, []) : null;
        }

        // One call cannot tell which of two ways out was taken.
        return tests.Length == 0 || exit.Statements.IsEmpty
            ? new(loop, [.. tests, exit.When], [.. exit.Statements])
            : null;
    }

    /// <summary><c>for (..; i &lt; n &amp;&amp; !found; ..) if (a[i] == v) found = true;</c></summary>
    private static Scan? EndedByFlag(UnitStrideLoop loop)
    {
        if (loop is not { Work.Count: 1, OtherTests.Count: 1, Iteration.Exit: null }
            || loop.Work[0] is not IConditionalOperation branch)
        {
            return null;
        }

        // The variables move once more after the hit.
        if (loop.LiveVariables.Count > 0 || loop.Variables.Any(loop.MovesInTest))
        {
            return null;
        }

        var exit = branch.WhenTrue.Statements();
        var stores = exit.Select(LoopBody.OnlyStep).OfType<ISimpleAssignmentOperation>().Where(RecordsHit).ToList();
        var test = loop.OtherTests[0];
        var (flag, goesOnIf) = Conditions.Unwrap(test) is var (operand, negates) ? (operand, !negates) : (test, true);
        var settings = stores.FindAll(store => Expressions.AreSame(store.Target, flag));
        if (stores.Count < exit.Length
            || settings.Count != 1
            || !Equals(settings[0].Value.ConstantValue.Value, !goesOnIf))
        {
            return null;
        }

        object? first = Surroundings.ConstantBefore(loop.Loop, flag)?.Initializer!.Value.ConstantValue.Value;
        return new(loop, [new(branch.Condition, true)], [.. exit]) { FlagTest = Equals(first, goesOnIf) ? null : test };

        bool RecordsHit(ISimpleAssignmentOperation store) =>
            store.Target.IsSimplePlace()
            && (store.Value.ConstantValue.HasValue || (loop.Read(store.Value) is { } sum && loop.StrideOf(sum) != 0));
    }

    /// <summary>A computed value cannot stand in for <c>ref i</c>, <c>i++</c>, <c>nameof(i)</c> or a capture.</summary>
    private static bool NeedsTheVariableItself(IOperation use) =>
        use.Parent is INameOfOperation
        || Places.MayBeWritten(use)
        || Places.IsReference(use.Variable()!)
        || Body.Of(use).IsCaptured(use.Variable()!);

    /// <summary>The scan with the loop's variables that its exit reads, or null if they cannot be recreated.</summary>
    private Scan? WithUses()
    {
        var exitCode = Exit.SelectMany(statement => statement.DescendantsAndSelf()).ToList();
        var (indexes, elements) = (exitCode.FindAll(IsDeadIndex), exitCode.FindAll(IsElementCopy));
        IOperation[] recreated = [.. indexes, .. elements];

        // Any other local of the loop disappears with the loop.
        if (exitCode.Except(recreated).Any(part => Loop.Loop.Operation.Locals.Include(part.Variable())))
        {
            return null;
        }

        if (recreated.Any(NeedsTheVariableItself) || elements.Exists(use => Loop.RangeOf(use) is null))
        {
            return null;
        }

        // They are computed from the values on entry, which moving a cursor overwrites.
        if (MovesCursor && recreated.Length > 0)
        {
            return null;
        }

        return Loop.Variables.Any(HasUnclearValueAtExit)
            ? null
            : this with { IndexUses = [.. indexes], ElementUses = [.. elements] };
    }

    private bool IsDeadIndex(IOperation part) =>
        Loop.Variables.Except(Loop.LiveVariables).Any(variable => variable.Is(part));

    private bool IsElementCopy(IOperation part) =>
        part is ILocalReferenceOperation use
            && (use.Local.IsSameAs(Loop.Loop.Item) || Loop.Iteration.Resolve(use) != use);

    /// <summary>Whether its value depends on which test ended the loop, which one call cannot tell.</summary>
    private bool HasUnclearValueAtExit(InductionVariable variable)
    {
        if (Loop.MovesInTest(variable))
        {
            return Loop.LiveVariables.Contains(variable);
        }

        return Hits.Length > 1 && Loop.Loop.Precedes(variable.Update, LastTest);
    }
}
