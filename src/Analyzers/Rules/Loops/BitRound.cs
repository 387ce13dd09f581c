namespace Headroom.Analyzers.Rules.Loops;

internal enum BitMove
{
    Count,
    Right,

    /// <summary><c>&gt;&gt;&gt;= 1</c>, which moves zeros into a signed value.</summary>
    RightUnsigned,
    Left,
    ClearLowest,
}

/// <summary>A whole number that a bit loop changes once in every round.</summary>
/// <param name="Step">What a counter adds.</param>
internal sealed record BitVariable(IOperation Place, BitMove Move, IOperation Update, long Step = 0)
{
    /// <summary>What gives it its value on entry, if that is known.</summary>
    public IOperation? Start { get; init; }

    public bool StartsInHeader { get; init; }

    public bool IsLive { get; init; }

    /// <summary>An expression for its value on entry that is valid before the header.</summary>
    public IOperation OnEntry => StartsInHeader ? Start! : Place;

    /// <summary>Whether it is halved by a division, which for a negative odd number is no shift.</summary>
    public bool IsDivided => SelfUpdate.Read(Update)?.Kind == BinaryOperatorKind.Divide;

    public bool Is(IOperation expression) => Expressions.AreSame(expression.WithoutWidening(), Place);
}

/// <summary>A test of one bit of <paramref name="Subject"/>, which moves on by one bit in each round, from one end.</summary>
internal sealed record BitProbe(IOperation Subject, bool FromTop);

/// <summary>The variables of a loop that only counts and shifts, and the meaning of its tests of single bits.</summary>
internal sealed class BitRound(LoopBody body)
{
    public List<BitVariable> Variables { get; } = [];

    /// <summary>The one variable that is no counter.</summary>
    public BitVariable? Moving => Variables.Find(variable => variable.Move != BitMove.Count);

    /// <summary>The variable that counts the set bits, and the test that finds them.</summary>
    public (IOperation Place, BitProbe Probe)? Tally { get; private set; }

    public static BitRound? Of(LoopBody body)
    {
        if (body.Loop.Condition is null || body.Temporaries.Count > 0 || body.Steps.Any(step => (step.Type is { } type && !type.IsWhole()) || Element.Of((step as IAssignmentOperation)?.Target) is not null)
            || !body.Parts.Exists(part => part.Has(IsAboutBits)))
        {
            return null;
        }

        var round = new BitRound(body);
        var others = new List<IOperation>();
        foreach (var step in body.Steps.Concat(body.Tests.Take(1).SelectMany(test => test.ChildOperations).OfType<IAssignmentOperation>()))
        {
            if (Moved(step) is { } variable)
            {
                round.Variables.Add(variable);
            }
            else
            {
                others.Add(step);
            }
        }

        return others.Count <= 1 && round.Variables.Count(variable => variable.Move != BitMove.Count) <= 1
            && others.TrueForAll(step => step is IConditionalOperation || (step is IAssignmentOperation tally && IsNumber(tally.Target)))
            && round.FindStarts() && (others.Count == 0 || round.FindTally(others[0])) && round.AreApart()
                ? round
                : null;
    }

    /// <summary>The number of bits in a value of at least 32.</summary>
    public static int Width(IOperation value) => Math.Max(32, 8 * value.Type.BitwiseSize());

    /// <summary>The probe, if the fact says that its bit is set.</summary>
    public BitProbe? WhenSet(Fact fact)
    {
        if (fact.Test is not IBinaryOperation { OperatorMethod: null } test || test.RightOperand.IntegerConstant() is not { } constant || Probe(test.LeftOperand) is not var (probe, isZeroOrOne))
        {
            return null;
        }

        return (fact.Holds ? test.OperatorKind : test.OperatorKind.Opposite(), constant) switch
        {
            (BinaryOperatorKind.NotEquals, 0) => probe,
            (BinaryOperatorKind.GreaterThan, 0) when isZeroOrOne || !probe.Subject.Type.IsSigned() => probe,
            (BinaryOperatorKind.Equals, 1) when isZeroOrOne => probe,
            _ => null,
        };
    }

    /// <summary>Whether the expression gives the same in every round and may be evaluated at any time.</summary>
    public bool IsSteady(IOperation expression) =>
        Effects.Of(expression) is { IsPure: true } effects && effects.Throwers.TrueForAll(step => Quantity.LengthReadBy(step) is { } length && Nullness.IsNotNull(length.Operation, body.Loop.Operation))
        && body.Effects.Changing(effects) is null;

    private static bool IsAboutBits(IOperation part) =>
        ((part as IBinaryOperation)?.OperatorKind ?? (part as ICompoundAssignmentOperation)?.OperatorKind) is BinaryOperatorKind.And or BinaryOperatorKind.LeftShift
            or BinaryOperatorKind.RightShift or BinaryOperatorKind.UnsignedRightShift or BinaryOperatorKind.Multiply or BinaryOperatorKind.Divide
        || (part is ICompoundAssignmentOperation doubling && doubling.Value.Kind == doubling.Target.Kind);

    private static BitVariable? Moved(IOperation step)
    {
        var variable = step is IIncrementOrDecrementOperation unit ? new BitVariable(unit.Target, BitMove.Count, step, unit.Kind == OperationKind.Increment ? 1 : -1)
            : SelfUpdate.Read(step) is not { } update ? null
            : (update.Kind, update.Operand.IntegerConstant()) switch
            {
                (BinaryOperatorKind.Add or BinaryOperatorKind.Subtract, > 0 and <= 64 and { } amount) => new(update.Target, BitMove.Count, step, update.Kind == BinaryOperatorKind.Add ? amount : -amount),
                (BinaryOperatorKind.RightShift, 1) or (BinaryOperatorKind.Divide, 2) => new(update.Target, BitMove.Right, step),
                (BinaryOperatorKind.UnsignedRightShift, 1) => new(update.Target, BitMove.RightUnsigned, step),
                (BinaryOperatorKind.LeftShift, 1) or (BinaryOperatorKind.Multiply, 2) => new(update.Target, BitMove.Left, step),
                (BinaryOperatorKind.Add, null) when Expressions.AreSame(update.Operand, update.Target) => new(update.Target, BitMove.Left, step),
                (BinaryOperatorKind.And, null) when update.Operand is IBinaryOperation { OperatorKind: BinaryOperatorKind.Subtract } less
                    && Expressions.AreSame(less.LeftOperand, update.Target) && less.RightOperand.IntegerConstant() == 1 => new BitVariable(update.Target, BitMove.ClearLowest, step),
                _ => null,
            };
        return variable is not null && IsNumber(variable.Place) ? variable : null;
    }

    private static bool IsNumber(IOperation place) => place.Type.IsWhole() && place.Type.IsInteger() && Cursor.IsPlace(place);

    private bool FindStarts()
    {
        var loop = body.Loop;
        var header = Surroundings.HeaderAssignments(loop);
        for (int i = 0; i < Variables.Count; i++)
        {
            var (variable, symbol) = (Variables[i], Variables[i].Place.Variable());
            bool isLocal = symbol is not null && !Places.IsReference(symbol) && !Places.IsState(symbol);
            var own = header.Find(set => isLocal && symbol.IsSameAs(set.Variable))?.Value;
            Variables[i] = variable with
            {
                Start = own ?? (isLocal ? new Induction(symbol!, variable.Place, 1, variable.Update, IsEmbedded: false).StartedBefore(loop.Operation).Start : null),
                StartsInHeader = own is not null,
                IsLive = symbol is null || (!loop.Operation.Locals.Include(symbol) && loop.IsReadAfterwards(symbol)),
            };
        }

        return Variables.Count(variable => variable.StartsInHeader) == header.Count && header.TrueForAll(set => IsSteady(set.Value!));
    }

    private bool FindTally(IOperation step)
    {
        if (step is IConditionalOperation branch && LoopBody.OnlyStep(branch.WhenTrue) is { } only && Moved(only) is { Move: BitMove.Count, Step: 1 } counter && WhenSet(new(branch.Condition, true)) is { } tested)
        {
            Tally = (counter.Place, tested);
        }
        else if (SelfUpdate.Read(step) is { Kind: BinaryOperatorKind.Add } add && IsNumber(add.Target))
        {
            var bit = add.Operand;
            while (bit is IConversionOperation { OperatorMethod: null } cast && cast.Operand.Type.IsWhole())
            {
                bit = cast.Operand;
            }

            Tally = Probe(bit) is (var probe, true) ? (add.Target, probe) : null;
        }

        return Tally is not null && Variables.TrueForAll(variable => body.Precedes(step, variable.Update));
    }

    /// <summary>Whether no two of the changed places can be the same, and none shows an overflow half way.</summary>
    private bool AreApart()
    {
        var writes = body.Effects.Writes;
        return writes.Count == Variables.Count + (Tally is null ? 0 : 1) && writes.TrueForAll(write => writes.Count(other => Aliasing.MayOverlap(write, other)) == 1)
            && !(body.Loop.Operation.IsInCheckedContext() && writes.Exists(write => Cursor.SurvivesThrow(write.Operation) || write.Operation.Type.BitwiseSize() < 4));
    }

    private (BitProbe Probe, bool IsZeroOrOne)? Probe(IOperation expression)
    {
        if (expression.WithoutWidening() is not IBinaryOperation { OperatorMethod: null } masked)
        {
            return null;
        }

        var (left, right) = (masked.LeftOperand.WithoutWidening(), masked.RightOperand.WithoutWidening());
        return masked.OperatorKind == BinaryOperatorKind.And ? Masked(left, right) ?? Masked(right, left)
            : masked.OperatorKind == BinaryOperatorKind.Remainder && right.IntegerConstant() == 2 && Moving is { Move: BitMove.Right } halved && halved.Is(left)
                ? (new(halved.OnEntry, false), !left.Type.IsSigned() || body.Stop is null && body.Tests.Length == 1 && body.Tests[0] is IBinaryOperation { LeftOperand: var tested } && halved.Is(tested))
            : null;
    }

    private (BitProbe, bool)? Masked(IOperation value, IOperation mask)
    {
        if (Moving is { } shifted && shifted.Is(value))
        {
            return shifted.Move is BitMove.Right or BitMove.RightUnsigned && mask.IntegerConstant() == 1 ? (new(shifted.OnEntry, false), true)
                : shifted.Move == BitMove.Left && IsTopBit(mask, value) ? (new(shifted.OnEntry, true), false)
                : null;
        }

        if (mask.IntegerConstant() == 1 && value is IBinaryOperation { OperatorKind: BinaryOperatorKind.RightShift or BinaryOperatorKind.UnsignedRightShift, OperatorMethod: null } moved)
        {
            return Indexed(moved.LeftOperand, moved.RightOperand) is { } probe ? (probe, true) : null;
        }

        var found = mask.Type.BitwiseSize() != value.Type.BitwiseSize() ? null
            : mask is IBinaryOperation { OperatorKind: BinaryOperatorKind.LeftShift, OperatorMethod: null } bit && bit.LeftOperand.IntegerConstant() == 1 ? Indexed(value, bit.RightOperand)
            : Moving is not { Start: { } start } walking || !walking.Is(mask) || !IsSubject(value) ? null
            : walking.Move == BitMove.Left && start.IntegerConstant() == 1 ? new BitProbe(value, false)
            : walking.Move == BitMove.Right && !mask.Type.IsSigned() && IsTopBit(start, value) ? new BitProbe(value, true)
            : null;
        return found is null ? null : (found, false);
    }

    private BitProbe? Indexed(IOperation value, IOperation index) =>
        IsSubject(value) && Variables.Find(variable => variable.Move == BitMove.Count && variable.Is(index)) is { } counter
        && (counter.Start.IntegerConstant(), counter.Step) is var walk && (walk == (0, 1) || walk == (Width(value) - 1, -1))
            ? new(value, counter.Step < 0)
            : null;

    private bool IsSubject(IOperation value) => value.Type.IsWhole() && value.Type.BitwiseSize() >= 4 && IsSteady(value);

    private static bool IsTopBit(IOperation mask, IOperation value) =>
        value.Type.BitwiseSize() >= 4 && mask.WholeConstant() is { } constant && Math.Abs(constant) == 1UL << (Width(value) - 1) && (constant > 0 || value.Type.IsSigned());
}
