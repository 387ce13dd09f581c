namespace Headroom.Analyzers.Rules.Loops;

/// <summary>A sweep that looks for the first round in which some test holds, and what it does then. Searches and comparisons share it.</summary>
/// <param name="Hits">The loop has found something when any of these holds.</param>
/// <param name="Exit">What runs then.</param>
internal sealed record Scan(Sweep Sweep, Fact[] Hits, IOperation[] Exit)
{
    /// <summary>Whether the loop goes on after a hit, so that the last one counts.</summary>
    public bool KeepsGoing { get; private init; }

    /// <summary>The test of a flag that the exit sets to stop the loop, unless the flag is known to let the loop start.</summary>
    public IOperation? FlagTest { get; private init; }

    /// <summary>The uses of cursors in the exit.</summary>
    public IOperation[] CursorUses { get; private init; } = [];

    /// <summary>The uses in the exit of the <c>foreach</c> variable and of temporaries.</summary>
    public IOperation[] ElementUses { get; private init; } = [];

    /// <summary>The <c>return</c> after the loop, if it and the exit together return just whether there was a hit, or its index or -1.</summary>
    public IReturnOperation? Sequel { get; private init; }

    /// <summary>The declaration before the loop, if it and the exit together set a variable to the same.</summary>
    public IVariableDeclaratorOperation? Seed { get; private init; }

    /// <summary>What the exit returns or assigns, if it does nothing else.</summary>
    public IOperation? Result => Exit.Length != 1 ? null
        : Exit[0] is IReturnOperation { Kind: OperationKind.Return } exit ? exit.ReturnedValue
        : ((Exit[0] as IExpressionStatementOperation)?.Operation as ISimpleAssignmentOperation)?.Value;

    public bool NeedsPosition => CursorUses.Length > 0 || ElementUses.Length > 0 || Sweep.Cursors.Exists(cursor => cursor.IsLive);

    /// <summary>Whether the exit's uses of cursors can be replaced by sums, because it changes nothing before it reads them.</summary>
    public bool ReadsCursorsFirst => Result is { } result && Effects.Of(result) is { IsPure: true, Functions.Count: 0 } && CursorUses.All(use => use.IsWithin(result));

    public static Scan? Of(Sweep sweep)
    {
        Fact[] tests = [.. sweep.OtherTests.Select(test => new Fact(test, false))];
        var scan = (sweep.Work, sweep.Shape.Stop) switch
        {
            ({ Count: 0 }, null) when tests.Length > 0 => new Scan(sweep, tests, []),
            ({ Count: 0 }, { } stop) when tests.Length == 0 || stop.Exit.Length == 0 => new Scan(sweep, [.. tests, stop.When], [.. stop.Exit]),
            ({ Count: 1 } work, null) when work[0] is IConditionalOperation branch && !sweep.Cursors.Exists(cursor => cursor.IsLive) => WithoutJump(sweep, branch, tests),
            _ => null,
        };
        return sweep.Converges ? null : scan?.WithUses() is { } found && (found.NeedsPosition || found.Exit.Length > 0) ? found : null;
    }

    /// <summary>What an expression of the exit is worth after a hit in the round that has <paramref name="rounds"/> before it.</summary>
    public Linear? AtHit(IOperation expression, Linear rounds) =>
        Sweep.Read(expression, at: Hits[Hits.Length - 1].Test) is { } sum ? Sweep.OnEntry(sum) + (rounds * Sweep.StrideOf(sum)) : null;

    /// <summary>The guard of a call that stands for the scan.</summary>
    public CallGuard Guard(Stretch[] stretches, IOperation[] values, Failure failure, Precondition[] needs, RuleContext context) =>
        CallGuard.For(Sweep, stretches, values, failure, needs, context, FlagTest);

    /// <summary>The scan, with the statement next to the loop that only supplies the result of a miss.</summary>
    /// <param name="index">The stretch whose index a call returns, and the index that it gives the stretch's lowest element.</param>
    public Scan WithNeighbours((Stretch Stretch, Linear Low)? index)
    {
        var round = Linear.Of(new Quantity(Sweep.Loop.Operation));
        object? miss = Sweep.Cursors.Exists(cursor => cursor.IsLive) || FlagTest is not null ? null
            : Result is { ConstantValue.Value: bool hit } ? !hit
            : Result is { Type.SpecialType: SpecialType.System_Int32 } result && ElementUses.Length == 0 && index is var (stretch, low) && AtHit(result, round) is { } value
                && value.Opened().IsSameAs((low + (stretch.Stride > 0 ? round : Sweep.Count - 1 - round)).Opened()) ? -1
            : null;
        return miss is null ? this
            : Exit[0] is IReturnOperation ? this with { Sequel = Surroundings.Sequel(Sweep.Loop) is { } sequel && miss.Equals(sequel.ReturnedValue!.ConstantValue.Value) ? sequel : null }
            : Result!.Parent is ISimpleAssignmentOperation { Target: var target } && Surroundings.Seed(Sweep.Loop, target) is { } seed && miss.Equals(seed.Initializer!.Value.ConstantValue.Value)
                && Body.Of(seed).References(seed.Symbol).All(use => use == target || !Hits.Any(fact => use.IsWithin(fact.Test)) && !Sweep.Header.Exists(use.IsWithin)) ? this with { Seed = seed }
            : this;
    }

    /// <summary>A loop whose <c>if</c> only assigns: it stops through a flag in its condition, or not at all.</summary>
    private static Scan? WithoutJump(Sweep sweep, IConditionalOperation branch, Fact[] tests)
    {
        var exit = branch.WhenTrue.Statements();
        var stores = exit.Select(statement => ((IExpressionStatementOperation)statement).Operation as ISimpleAssignmentOperation).ToList();
        var scan = new Scan(sweep, [new(branch.Condition, true)], [.. exit]);
        if (stores.Exists(store => store is null || !Cursor.IsPlace(store.Target) || !(store.Value.ConstantValue.HasValue || sweep.Read(store.Value) is { } sum && sweep.StrideOf(sum) != 0))
            || sweep.Cursors.Exists(cursor => cursor.Update is { } update && update.IsWithin(branch)))
        {
            return null;
        }

        if (tests.Length == 0)
        {
            return scan with { KeepsGoing = true };
        }

        var (flag, goesOnIf) = Conditions.Unwrap(tests[0].Test) is var (operand, negates) ? (operand, !negates) : (tests[0].Test, true);
        return tests.Length == 1 && !sweep.Cursors.Exists(sweep.MovesInTest) && stores.FindAll(store => Expressions.AreSame(store!.Target, flag)) is { Count: 1 } sets && Equals(sets[0]!.Value.ConstantValue.Value, !goesOnIf)
            ? scan with { FlagTest = Equals(Surroundings.Seed(sweep.Loop, flag)?.Initializer!.Value.ConstantValue.Value, goesOnIf) ? null : tests[0].Test }
            : null;
    }

    private Scan? WithUses()
    {
        var (loop, last) = (Sweep.Loop, Hits[Hits.Length - 1].Test);
        var parts = Exit.SelectMany(statement => statement.DescendantsAndSelf()).ToList();
        var cursors = parts.FindAll(part => Sweep.Cursors.Exists(cursor => !cursor.IsLive && cursor.Is(part)));
        var elements = parts.FindAll(part => part is ILocalReferenceOperation local && (local.Local.IsSameAs(loop.Item) || Sweep.Shape.Resolve(local) != local));
        bool movesLive = Sweep.Cursors.Exists(cursor => cursor.IsLive);
        bool isSimple = !parts.Exists(part => loop.Operation.Locals.Any(part.Variable().IsSameAs) && !cursors.Contains(part) && !elements.Contains(part))
            && !cursors.Concat(elements).Any(use => use.Parent is INameOfOperation || Places.MayBeWritten(use) || Places.IsReference(use.Variable()!) || Body.Of(use).IsCaptured(use.Variable()!))
            && elements.TrueForAll(use => Sweep.StretchOf(use) is not null)
            && !(movesLive && cursors.Count + elements.Count > 0)
            && !Sweep.Cursors.Exists(cursor => (cursor.IsLive && Sweep.MovesInTest(cursor)) || (Hits.Length > 1 && cursor.Update is { } update && !Sweep.MovesInTest(cursor) && Sweep.Shape.Precedes(update, last)));
        return isSimple ? this with { CursorUses = [.. cursors], ElementUses = [.. elements] } : null;
    }
}
