namespace Headroom.Analyzers.Rules.Loops;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class BitLoopAnalyzer() : OperationAnalyzer(Catalog.BitLoop, OperationKind.Loop)
{
    protected override Finding? Match(IOperation operation, RuleContext context) => LoopClassifier.Classify(operation, context) as BitLoop;
}

/// <summary><c>Offset + Factor * Method(subject)</c>, for a method of <c>BitOperations</c>.</summary>
/// <param name="OfPredecessor">Whether the method is given one less than the subject.</param>
internal sealed record BitCount(string Method, long Offset = 0, long Factor = 1, bool OfPredecessor = false)
{
    public BitCount Times(long step) => this with { Offset = Offset * step, Factor = Factor * step };
}

/// <summary>A comparison of the subject with a constant.</summary>
internal sealed record BitTest(BinaryOperatorKind Kind, decimal Value);

/// <summary>An assignment that stands for what the loop does to a place.</summary>
/// <param name="Operator">What comes before the <c>=</c>.</param>
/// <param name="Value">Null for zero.</param>
internal sealed record BitResult(IOperation Place, string Operator, BitCount? Value);

/// <summary>A loop that takes one round for each bit of <paramref name="Subject"/>, or for each set bit.</summary>
/// <param name="Guard">What must hold for <paramref name="Results"/> to apply.</param>
/// <param name="FallsBack">Whether the loop stays for other values, since it does something else with them, or never ends.</param>
internal sealed record BitLoop(Loop Loop, string Method, IOperation Subject, BitResult[] Results, BitTest[] Guard, bool FallsBack)
    : Finding(Loop.Location, $"Use BitOperations.{Method}, which needs no loop")
{
    public IReadOnlyList<BitVariable> Variables { get; private init; } = [];

    /// <summary>The statement that the loop leaves through, and the value in it that counts its rounds.</summary>
    public (IOperation Statement, IOperation Use, BitCount Value)? Exit { get; private init; }

    /// <summary>The declaration before the loop that the first result can take over.</summary>
    public IVariableDeclaratorOperation? Seed { get; private init; }

    public static BitLoop? Match(LoopBody body, RuleContext context)
    {
        if (body.Stop is { IsOrdering: true } || BitRound.Of(body) is not { } round || (Consuming(body, round) ?? Probing(body, round) ?? Doubling(body, round)) is not { } found
            || (found.Results.Length == 0 && found.Exit is null) || found.Subject.ConstantValue.HasValue
            || !context.Supports(found.Method == "RoundUpToPowerOf2" ? Capability.RoundUpToPowerOf2 : Capability.BitCounts, body.Loop.Syntax))
        {
            return null;
        }

        var known = KnownValues.Of(found.Subject, body.Loop.Operation);
        BitTest[] guard = [.. found.Guard.Where(test => !known.Implies(test))];
        var first = found.Results.FirstOrDefault();
        return found with
        {
            Guard = guard,
            FallsBack = found.FallsBack && guard.Length > 0,
            Variables = round.Variables,
            Seed = guard.Length == 0 && first is { Operator: "+" or "-" or "" } && first.Place.Type!.SpecialType == SpecialType.System_Int32
                && !found.Subject.Has(part => Expressions.AreSame(part, first.Place)) && !round.Variables.Exists(variable => variable is { StartsInHeader: true, IsLive: true })
                && Surroundings.Seed(body.Loop, first.Place) is { } seed && Sums.Literal(seed.Initializer!.Value) is not null ? seed : null,
        };
    }

    /// <summary>A loop that takes bits off a value until it is zero, or below a power of two.</summary>
    private static BitLoop? Consuming(LoopBody body, BitRound round)
    {
        if (body.Stop is not null || body.Tests.Length != 1 || round.Moving is not { Move: not BitMove.Left } value
            || body.Tests[0] is not IBinaryOperation { OperatorMethod: null } test || test.RightOperand.WholeConstant() is not { } bound)
        {
            return null;
        }

        bool movesFirst = test.LeftOperand.WithoutWidening() == value.Update;
        var (subject, least) = (value.OnEntry, test.OperatorKind == BinaryOperatorKind.GreaterThanOrEqual ? bound : bound + 1);
        int kept = Enumerable.Range(0, 63).FirstOrDefault(bits => least == 1L << bits);
        bool isSigned = subject.Type.IsSigned(), testsZero = test.OperatorKind == BinaryOperatorKind.NotEquals;
        if (!(movesFirst || value.Is(test.LeftOperand)) || least != 1L << kept || (isSigned && subject.Type.BitwiseSize() < 4)
            || !(testsZero ? bound == 0 : test.OperatorKind is BinaryOperatorKind.GreaterThan or BinaryOperatorKind.GreaterThanOrEqual)
            || (round.Tally is { } tally && (kept > 0 || tally.Probe.Subject != subject)) || (kept > 0 && (movesFirst || value.Move == BitMove.ClearLowest))
            || (movesFirst && (value.Move == BitMove.ClearLowest || (isSigned && (value.IsLive || value.Move == BitMove.RightUnsigned)))))
        {
            return null;
        }

        // To these loops the sign is a bit like any other.
        bool takesSign = testsZero && (value.Move == BitMove.RightUnsigned || (value.Move == BitMove.ClearLowest && !body.Loop.Operation.IsInCheckedContext()));
        bool mayBeNegative = isSigned && !takesSign && KnownValues.Of(subject, body.Loop.Operation).Least < 0;
        bool needsEntry = mayBeNegative || kept > 1 || (kept == 1 && value.IsLive);
        var rounds = value.Move == BitMove.ClearLowest ? new BitCount("PopCount")
            : movesFirst ? new("Log2")
            : needsEntry || kept == 1 ? new BitCount("Log2", 1 - kept)
            : new("LeadingZeroCount", BitRound.Width(subject), -1);
        BitResult[] results =
        [
            .. round.Tally is { } ones ? [new BitResult(ones.Place, "+", new("PopCount"))] : Array.Empty<BitResult>(),
            .. Counters(round, rounds),
        ];
        return results.Length == 0 && kept == 0 ? null : new(
            body.Loop,
            (results.FirstOrDefault()?.Value ?? rounds).Method,
            subject,
            value.IsLive ? [.. results, kept == 0 ? new(value.Place, "", null) : new(value.Place, ">>", rounds)] : [.. results],
            needsEntry ? [testsZero ? new(BinaryOperatorKind.GreaterThan, 0) : new(test.OperatorKind, bound)] : [],
            FallsBack: mayBeNegative && testsZero);
    }

    /// <summary>A loop that tests one bit after another, and either counts the set ones or stops at the first.</summary>
    private static BitLoop? Probing(LoopBody body, BitRound round)
    {
        var tests = body.Tests.Where(test => test.ConstantValue.Value is not true).Select(test => new Fact(test, false)).Concat(body.Stop is { } stop ? [stop.When] : []).ToList();
        var stops = tests.FindAll(test => round.WhenSet(test) is not null);
        var limits = tests.Except(stops).ToList();
        if (stops.Count + (round.Tally is null ? 0 : 1) != 1 || limits.Count > 1 || (body.Stop is not null && !stops.Contains(body.Stop.When))
            || !round.Variables.TrueForAll(variable => tests.TrueForAll(test => body.Precedes(test.Test, variable.Update))))
        {
            return null;
        }

        var probe = round.Tally?.Probe ?? round.WhenSet(stops[0])!;
        var (subject, shifted) = (probe.Subject, round.Moving);
        var limit = limits.Count == 0 ? null : limits[0].Test as IBinaryOperation;
        bool isBounded = limit is not null && CoversAllBits(limit, round, probe);
        BitTest? entry = limit is { OperatorKind: BinaryOperatorKind.NotEquals or BinaryOperatorKind.GreaterThan, OperatorMethod: null } && limit.RightOperand.IntegerConstant() == 0
            && shifted?.OnEntry == subject && shifted.Is(limit.LeftOperand) && (!probe.FromTop || limit.OperatorKind == BinaryOperatorKind.NotEquals || !subject.Type.IsSigned()) ? new(limit.OperatorKind, 0) : null;
        if (subject.Type.BitwiseSize() < 4 || (limits.Count > 0 && !isBounded && entry is null) || (shifted is { IsLive: true } && (isBounded || shifted.OnEntry != subject))
            || (shifted is { Move: BitMove.Left } && SelfUpdate.Read(shifted.Update) is { Kind: not BinaryOperatorKind.LeftShift, IsChecked: true }))
        {
            return null;
        }

        if (round.Tally is { } tally)
        {
            return isBounded && !round.Variables.Exists(variable => variable.IsLive) && !(shifted is { IsDivided: true } && subject.Type.IsSigned())
                ? new(body.Loop, "PopCount", subject, [new(tally.Place, "+", new("PopCount"))], [], FallsBack: false)
                : null;
        }

        var rounds = new BitCount(probe.FromTop ? "LeadingZeroCount" : "TrailingZeroCount");
        var nonZero = new BitTest(BinaryOperatorKind.NotEquals, 0);
        if (body.Stop is not { Exit.IsEmpty: false, Exit: var exit })
        {
            string shift = shifted?.Move switch { BitMove.Left => "<<", BitMove.RightUnsigned => ">>>", _ => ">>" };
            return new(
                body.Loop,
                rounds.Method,
                subject,
                shifted is { IsLive: true } ? [.. Counters(round, rounds), new(shifted.Place, shift, rounds)] : [.. Counters(round, rounds)],
                isBounded ? [] : [entry ?? nonZero],
                FallsBack: limits.Count == 0);
        }

        var set = LoopBody.OnlyStep(exit[0]) as ISimpleAssignmentOperation;
        var use = exit.Length != 1 ? null : (exit[0] as IReturnOperation)?.ReturnedValue ?? (set is not null && Cursor.IsPlace(set.Target) ? set.Value : null);
        return isBounded && use is not null && !round.Variables.Exists(variable => variable.IsLive || (set is not null && variable.Is(set.Target)))
            && round.Variables.Find(variable => variable.Move == BitMove.Count && variable.Is(use)) is { Place.Type.SpecialType: SpecialType.System_Int32 } counter && counter.Start.IntegerConstant() is { } start
                ? new(body.Loop, rounds.Method, subject, [], [nonZero], FallsBack: false) { Exit = (exit[0], use, rounds.Times(counter.Step) with { Offset = start }) }
                : null;
    }

    /// <summary>Whether the test lets the loop run exactly once for each bit.</summary>
    private static bool CoversAllBits(IBinaryOperation limit, BitRound round, BitProbe probe)
    {
        if (limit.OperatorMethod is not null || limit.RightOperand.IntegerConstant() is not { } bound || round.Variables.Find(variable => variable.Is(limit.LeftOperand)) is not { } tested)
        {
            return false;
        }

        if (tested.Move != BitMove.Count)
        {
            return tested.Move is BitMove.Left or BitMove.Right && tested.OnEntry != probe.Subject && bound == 0 && tested.Place.Type.BitwiseSize() == probe.Subject.Type.BitwiseSize()
                && tested.Start?.WholeConstant() == (tested.Move == BitMove.Left ? 1 : 1UL << (BitRound.Width(probe.Subject) - 1))
                && (limit.OperatorKind == BinaryOperatorKind.NotEquals ? tested.Move == BitMove.Left || !tested.Place.Type.IsSigned() : limit.OperatorKind == BinaryOperatorKind.GreaterThan && !tested.Place.Type.IsSigned());
        }

        return tested.Place.Type!.SpecialType == SpecialType.System_Int32 && (bound - tested.Start.IntegerConstant()) * tested.Step + (limit.OperatorKind, tested.Step) switch
        {
            (BinaryOperatorKind.LessThan, 1) or (BinaryOperatorKind.GreaterThan, -1) or (BinaryOperatorKind.NotEquals, 1 or -1) => 0,
            (BinaryOperatorKind.LessThanOrEqual, 1) or (BinaryOperatorKind.GreaterThanOrEqual, -1) => 1,
            _ => (long?)null,
        } == BitRound.Width(probe.Subject);
    }

    /// <summary>A loop that doubles a power of two until it reaches a value. For the largest values it overflows and never ends.</summary>
    private static BitLoop? Doubling(LoopBody body, BitRound round)
    {
        if (body.Stop is not null || body.Tests.Length != 1 || round.Tally is not null
            || body.Tests[0] is not IBinaryOperation { OperatorKind: BinaryOperatorKind.LessThan or BinaryOperatorKind.GreaterThan, OperatorMethod: null } test)
        {
            return null;
        }

        var (power, subject) = test.OperatorKind == BinaryOperatorKind.LessThan ? (test.LeftOperand, test.RightOperand) : (test.RightOperand, test.LeftOperand);
        var doubled = round.Moving;
        long? start = doubled is { Move: BitMove.Left } && doubled.Is(power) && doubled.Place.Type.IsSameAs(power.Type) ? doubled.Start.IntegerConstant()
            : doubled is null && power is IBinaryOperation { OperatorKind: BinaryOperatorKind.LeftShift, OperatorMethod: null } shift && shift.LeftOperand.IntegerConstant() == 1
                && round.Variables.Exists(counter => counter.Is(shift.RightOperand) && counter.Step == 1 && counter.Start.IntegerConstant() == 0) ? 1
            : null;
        if (start is not > 0 || (start & (start - 1)) != 0 || power.Type.BitwiseSize() < 4 || !round.IsSteady(subject))
        {
            return null;
        }

        var rounds = new BitCount("Log2", 1 - (long)Math.Round(Math.Log(start.Value, 2)), OfPredecessor: true);
        var tooLarge = new BitTest(BinaryOperatorKind.LessThanOrEqual, (power.Type!.Limits().Most + 1) / 2);
        return new(
            body.Loop,
            doubled is { IsLive: true } ? "RoundUpToPowerOf2" : "Log2",
            subject,
            doubled is { IsLive: true } ? [.. Counters(round, rounds), new(doubled.Place, "", new("RoundUpToPowerOf2"))] : [.. Counters(round, rounds)],
            [new(BinaryOperatorKind.GreaterThan, start.Value), tooLarge],
            FallsBack: !KnownValues.Of(subject, body.Loop.Operation).Implies(tooLarge));
    }

    private static IEnumerable<BitResult> Counters(BitRound round, BitCount rounds) =>
        round.Variables.Where(variable => variable is { Move: BitMove.Count, IsLive: true })
            .Select(counter => new BitResult(counter.Place, counter.Step > 0 ? "+" : "-", rounds.Times(Math.Abs(counter.Step))));
}
