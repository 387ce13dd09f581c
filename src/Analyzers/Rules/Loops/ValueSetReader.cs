namespace Headroom.Analyzers.Rules.Loops;

/// <summary>Reads tests of one moving element as a <see cref="ValueSet"/>, where <c>==</c> compares bits.</summary>
internal sealed class ValueSetReader
{
    private const int MostNeedles = 5;

    private readonly UnitStrideLoop _loop;
    private readonly ElementRange _range;

    private ValueSetReader(UnitStrideLoop loop, ElementRange range) => (_loop, _range) = (loop, range);

    private ITypeSymbol Type => _range.ElementType;

    /// <summary>The elements that the facts test, and the values for which at least one of them holds.</summary>
    public static (ElementRange Range, ValueSet Values)? Read(UnitStrideLoop loop, IReadOnlyList<Fact> facts)
    {
        if (FirstRangeIn(facts[0].Test, loop) is not { } range || range.ElementType.BitwiseSize() == 0)
        {
            return null;
        }

        var reader = new ValueSetReader(loop, range);
        var sets = facts.Select(fact => fact.Holds ? reader.Read(fact.Test) : reader.Read(fact.Test)?.Complement);
        if (sets.Aggregate(reader.Union) is not { } values)
        {
            return null;
        }

        // The loop may never evaluate the later values, while a call always does.
        if (!values.IsOneValue && !values.Sources.All(source => Effects.Of(source).IsHarmless))
        {
            return null;
        }

        bool isEmpty = values.IsRange && values.Needles[0].Number > values.Needles[1].Number;
        return isEmpty ? null : (range, values);
    }

    /// <summary>The first moving element in an expression, with its temporaries written out.</summary>
    public static ElementRange? FirstRangeIn(IOperation expression, UnitStrideLoop loop)
    {
        Operations.GuardStack();
        return loop.RangeOf(expression) ?? loop.Iteration.Resolve(expression).ChildOperations
            .Select(part => FirstRangeIn(part, loop))
            .FirstOrDefault(range => range is not null);
    }

    /// <summary>The two sides of <c>x.Equals(y)</c> for a built-in type, where it means <c>x == y</c>.</summary>
    public static (IOperation Left, IOperation Right)? EqualsOperands(IInvocationOperation call) =>
        call is { TargetMethod.Name: nameof(Equals), Instance: { } left, Arguments.Length: 1 }
        && left.Type.BitwiseSize() > 0
        && call.TargetMethod.Parameters[0].Type.IsSameAs(left.Type)
            ? (left, call.Arguments[0].Value)
            : null;

    private static ValueSet Between(decimal low, decimal high) => ValueSet.Between(Needle.Of(low), Needle.Of(high));

    private bool IsElement(IOperation operand) => _loop.RangeOfOperand(operand)?.Coincides(_range) == true;

    private ValueSet? Read(IOperation test)
    {
        Operations.GuardStack();
        test = _loop.Iteration.Resolve(test);
        if (Conditions.Unwrap(test) is var (operand, negates))
        {
            return negates ? Read(operand)?.Complement : Read(operand);
        }

        return test switch
        {
            IBinaryOperation { OperatorMethod: null, IsLifted: false } binary => Read(binary),
            IIsPatternOperation pattern when _loop.RangeOf(pattern.Value)?.Coincides(_range) == true =>
                Read(pattern.Pattern),
            IInvocationOperation call => Read(call),
            { Type.SpecialType: SpecialType.System_Boolean } when IsElement(test) =>
                ValueSet.Only(Needle.Of(0)).Complement,
            _ => null,
        };
    }

    private ValueSet? Read(IBinaryOperation test) => test.OperatorKind switch
    {
        BinaryOperatorKind.ConditionalOr => Union(Read(test.LeftOperand), Read(test.RightOperand)),
        BinaryOperatorKind.ConditionalAnd => Intersection(Read(test.LeftOperand), Read(test.RightOperand)),
        var kind when IsElement(test.LeftOperand) => Compare(kind, test.RightOperand),
        var kind when IsElement(test.RightOperand) => Compare(kind.Mirrored(), test.LeftOperand),
        _ => ReadUnsignedWindow(test),
    };

    private ValueSet? Read(IPatternOperation pattern)
    {
        Operations.GuardStack();
        return pattern switch
        {
            IConstantPatternOperation constant => Compare(BinaryOperatorKind.Equals, constant.Value),
            IRelationalPatternOperation relation => Compare(relation.OperatorKind, relation.Value),
            INegatedPatternOperation not => Read(not.Pattern)?.Complement,
            IBinaryPatternOperation { OperatorKind: BinaryOperatorKind.Or } either =>
                Union(Read(either.LeftPattern), Read(either.RightPattern)),
            IBinaryPatternOperation both => Intersection(Read(both.LeftPattern), Read(both.RightPattern)),
            _ => null,
        };
    }

    private ValueSet? Read(IInvocationOperation call)
    {
        if (EqualsOperands(call) is var (left, right))
        {
            var (element, value) = IsElement(left) ? (left, right) : (right, left);
            return IsElement(element) ? Compare(BinaryOperatorKind.Equals, value) : null;
        }

        if (!call.TargetMethod.ContainingType.Is("System.Char")
            || call.Arguments.Length != 1
            || !IsElement(call.Arguments[0].Value))
        {
            return null;
        }

        return call.TargetMethod.Name switch
        {
            "IsAsciiDigit" => Between('0', '9'),
            "IsAsciiLetterLower" => Between('a', 'z'),
            "IsAsciiLetterUpper" => Between('A', 'Z'),
            "IsAscii" => Between(0, 127),
            _ => null,
        };
    }

    /// <summary>Reads <c>(uint)(c - '0') &lt;= 9</c>, which tests both ends of a range at once.</summary>
    private ValueSet? ReadUnsignedWindow(IBinaryOperation test)
    {
        if (test.LeftOperand is not IConversionOperation { IsChecked: false } cast
            || cast.Type?.SpecialType != SpecialType.System_UInt32
            || Sums.AsAddition(cast.Operand) is not ({ } offset, -1))
        {
            return null;
        }

        if (!IsElement(offset.LeftOperand) || !Type.IsWhole() || Type.BitwiseSize() > 2)
        {
            return null;
        }

        // The ends would be written as numbers.
        if (offset.RightOperand.HasNamedConstant() || test.RightOperand.HasNamedConstant())
        {
            return null;
        }

        decimal? start = offset.RightOperand.WholeConstant();
        decimal? end = start + test.RightOperand.WholeConstant() + test.OperatorKind switch
        {
            BinaryOperatorKind.LessThanOrEqual or BinaryOperatorKind.GreaterThan => 0,
            BinaryOperatorKind.LessThan or BinaryOperatorKind.GreaterThanOrEqual => -1,
            _ => (int?)null,
        };
        if ((start, end) is not ({ } low, { } high) || low < Type.Limits().Least || high > Type.Limits().Most)
        {
            return null;
        }

        bool isOutside = test.OperatorKind is BinaryOperatorKind.GreaterThan or BinaryOperatorKind.GreaterThanOrEqual;
        return low <= high ? Between(low, high) with { IsExcluded = isOutside } : null;
    }

    /// <summary>The values that stand in this relation to the operand.</summary>
    private ValueSet? Compare(BinaryOperatorKind kind, IOperation operand)
    {
        if (!_loop.IsLoopInvariant(operand) || !operand.FitsIn(Type))
        {
            return null;
        }

        var needle = new Needle(operand, operand.WholeConstant());
        return kind switch
        {
            BinaryOperatorKind.Equals => ValueSet.Only(needle),
            BinaryOperatorKind.NotEquals => ValueSet.Only(needle).Complement,
            _ when !Type.IsWhole() => null,
            BinaryOperatorKind.LessThanOrEqual => UpTo(needle),
            BinaryOperatorKind.GreaterThan => UpTo(needle).Complement,
            BinaryOperatorKind.GreaterThanOrEqual => From(needle),
            BinaryOperatorKind.LessThan => From(needle).Complement,
            _ => null,
        };
    }

    private ValueSet UpTo(Needle high) => ValueSet.Between(Needle.Of(Type.Limits().Least), high);

    private ValueSet From(Needle low) => ValueSet.Between(low, Needle.Of(Type.Limits().Most));

    private ValueSet? Union(ValueSet? first, ValueSet? second) =>
        Intersection(first?.Complement, second?.Complement)?.Complement;

    private ValueSet? Intersection(ValueSet? first, ValueSet? second)
    {
        if (first is { IsRange: false, IsExcluded: true } && second is { IsRange: false, IsExcluded: true })
        {
            Needle[] all = [.. first.Needles, .. second.Needles];
            return all.Length <= MostNeedles ? first with { Needles = all } : null;
        }

        if (AsRange(first) is not { } one || AsRange(second) is not { } other)
        {
            return null;
        }

        return Overlap(one, other) ?? Overlap(other, one);
    }

    /// <summary>What lies both from some value up and from another down.</summary>
    private ValueSet? Overlap(ValueSet upwards, ValueSet downwards)
    {
        var (least, most) = Type.Limits();
        if (upwards.Needles[1].Number != most || downwards.Needles[0].Number != least)
        {
            return null;
        }

        // The guard compares an end that is no constant with the other, as both stand in the source.
        var set = ValueSet.Between(upwards.Needles[0], downwards.Needles[1]);
        return set.Needles.All(end => end.Number is not null) || set.Needles.All(end => end.IsWrittenOut) ? set : null;
    }

    /// <summary>The set as an included range, which all that lies above or below a constant is too.</summary>
    private ValueSet? AsRange(ValueSet? set)
    {
        if (set is not { IsRange: true, IsExcluded: true })
        {
            return set is { IsRange: true } ? set : null;
        }

        var (low, high) = (set.Needles[0], set.Needles[1]);
        var (least, most) = Type.Limits();
        if (low.Number == least && high.Number + 1 < most)
        {
            return From(high.Plus(1));
        }

        return high.Number == most && low.Number - 1 > least ? UpTo(low.Plus(-1)) : null;
    }
}
