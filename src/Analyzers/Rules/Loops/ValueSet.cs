namespace Headroom.Analyzers.Rules.Loops;

/// <summary>A value to look for.</summary>
/// <param name="Source">The expression that gives it, if there is one.</param>
/// <param name="Number">Its value, if that is a known whole number or <c>bool</c>.</param>
internal sealed record Needle(IOperation? Source, decimal? Number);

/// <summary>The element values that a test accepts: those in a list or an inclusive range, or all the others.</summary>
/// <param name="Needles">The list, or the two ends of the range.</param>
internal sealed record ValueSet(Needle[] Needles, bool IsRange, bool IsExcluded)
{
    public IEnumerable<IOperation> Sources => Needles.Select(needle => needle.Source).OfType<IOperation>();

    public bool IsOneValue => Needles.Length == 1;

    public ValueSet Complement => this with { IsExcluded = !IsExcluded };
}

/// <summary>Reads a test of one moving element as a <see cref="ValueSet"/>, for the types whose <c>==</c> compares bits.</summary>
internal sealed class ValueSetReader(Sweep sweep)
{
    private const int MostNeedles = 5;

    /// <summary>The element that the tests read so far are about.</summary>
    public Stretch? Stretch { get; private set; }

    private ITypeSymbol Type => Stretch!.ElementType;

    /// <summary>The values for which at least one of the facts holds.</summary>
    public ValueSet? ReadAny(IEnumerable<Fact> facts)
    {
        var set = facts.Select(fact => fact.Holds ? Read(fact.Test) : Read(fact.Test)?.Complement).Aggregate(Union);

        // The loop may never evaluate the later values, while a call always does.
        return set is not null && (set.IsOneValue || set.Sources.All(source => Effects.Of(source).IsHarmless)) && !(set.IsRange && set.Needles[0].Number > set.Needles[1].Number) ? set : null;
    }

    private ValueSet? Read(IOperation test)
    {
        Operations.GuardStack();
        test = sweep.Shape.Resolve(test);
        if (Conditions.Unwrap(test) is var (operand, negates))
        {
            return negates ? Read(operand)?.Complement : Read(operand);
        }

        return test switch
        {
            IBinaryOperation { OperatorMethod: not null } or IBinaryOperation { IsLifted: true } => null,
            IBinaryOperation { OperatorKind: BinaryOperatorKind.ConditionalOr } either => Union(Read(either.LeftOperand), Read(either.RightOperand)),
            IBinaryOperation { OperatorKind: BinaryOperatorKind.ConditionalAnd } both => Intersection(Read(both.LeftOperand), Read(both.RightOperand)),
            IBinaryOperation comparison when IsElement(comparison.LeftOperand) => Compare(comparison.OperatorKind, comparison.RightOperand),
            IBinaryOperation comparison when IsElement(comparison.RightOperand) => Compare(comparison.OperatorKind.Mirrored(), comparison.LeftOperand),
            IBinaryOperation comparison => Window(comparison),
            IIsPatternOperation pattern when sweep.Shape.Resolve(pattern.Value) is not IConversionOperation && IsElement(pattern.Value) => Read(pattern.Pattern),
            IInvocationOperation call when EqualsOperands(call) is var (left, right) =>
                IsElement(left) ? Compare(BinaryOperatorKind.Equals, right) : IsElement(right) ? Compare(BinaryOperatorKind.Equals, left) : null,
            IInvocationOperation { TargetMethod.ContainingType.SpecialType: SpecialType.System_Char, Instance: null, Arguments.Length: 1 } call when IsElement(call.Arguments[0].Value) =>
                call.TargetMethod.Name switch
                {
                    "IsAsciiDigit" => Between('0', '9'),
                    "IsAsciiLetterLower" => Between('a', 'z'),
                    "IsAsciiLetterUpper" => Between('A', 'Z'),
                    "IsAscii" => Between(0, 127),
                    _ => null,
                },
            { Type.SpecialType: SpecialType.System_Boolean } when IsElement(test) => new([new(null, 0)], IsRange: false, IsExcluded: true),
            _ => null,
        };
    }

    /// <summary>The two sides of <c>x.Equals(y)</c> for a built-in type, where it means <c>x == y</c>.</summary>
    public static (IOperation Left, IOperation Right)? EqualsOperands(IInvocationOperation call) =>
        call is { TargetMethod.Name: "Equals", Instance: { } left, Arguments.Length: 1 } && left.Type.BitwiseSize() > 0 && call.TargetMethod.Parameters[0].Type.IsSameAs(left.Type)
            ? (left, call.Arguments[0].Value)
            : null;

    private ValueSet? Read(IPatternOperation pattern)
    {
        Operations.GuardStack();
        return pattern switch
        {
            IConstantPatternOperation constant => Compare(BinaryOperatorKind.Equals, constant.Value),
            IRelationalPatternOperation relation => Compare(relation.OperatorKind, relation.Value),
            INegatedPatternOperation not => Read(not.Pattern)?.Complement,
            IBinaryPatternOperation { OperatorKind: BinaryOperatorKind.Or } either => Union(Read(either.LeftPattern), Read(either.RightPattern)),
            IBinaryPatternOperation both => Intersection(Read(both.LeftPattern), Read(both.RightPattern)),
            _ => null,
        };
    }

    private bool IsElement(IOperation operand) =>
        sweep.StretchOf(sweep.Shape.Resolve(operand.WithoutWidening()).WithoutWidening()) is { } stretch && stretch.ElementType.BitwiseSize() > 0 && (Stretch ??= stretch).Coincides(stretch);

    /// <summary>Reads <c>(uint)(c - '0') &lt;= 9</c>, which tests both ends of a range at once.</summary>
    private ValueSet? Window(IBinaryOperation test)
    {
        if (test.LeftOperand is not IConversionOperation { Type.SpecialType: SpecialType.System_UInt32, IsChecked: false, Operand: IBinaryOperation { OperatorKind: BinaryOperatorKind.Subtract, OperatorMethod: null } offset }
            || offset.RightOperand.WholeConstant() is not { } low || test.RightOperand.WholeConstant() is not { } width
            || test.OperatorKind.Mirrored() == test.OperatorKind || !IsElement(offset.LeftOperand) || !Type.IsWhole() || Type.BitwiseSize() > 2)
        {
            return null;
        }

        decimal high = low + width - (test.OperatorKind is BinaryOperatorKind.LessThan or BinaryOperatorKind.GreaterThanOrEqual ? 1 : 0);
        return low < Type.Limits().Least || high > Type.Limits().Most || high < low
            ? null
            : Between(low, high) with { IsExcluded = test.OperatorKind is BinaryOperatorKind.GreaterThan or BinaryOperatorKind.GreaterThanOrEqual };
    }

    private static ValueSet Between(decimal low, decimal high) => new([new(null, low), new(null, high)], IsRange: true, IsExcluded: false);

    private ValueSet? Compare(BinaryOperatorKind kind, IOperation operand)
    {
        if (!sweep.IsSteady(operand) || !operand.FitsIn(Type))
        {
            return null;
        }

        var needle = new Needle(operand, operand.WholeConstant());
        return kind switch
        {
            BinaryOperatorKind.Equals or BinaryOperatorKind.NotEquals => new([needle], IsRange: false, IsExcluded: kind == BinaryOperatorKind.NotEquals),
            _ when !Type.IsWhole() => null,
            BinaryOperatorKind.LessThanOrEqual or BinaryOperatorKind.GreaterThan => new([new(null, Type.Limits().Least), needle], IsRange: true, IsExcluded: kind == BinaryOperatorKind.GreaterThan),
            BinaryOperatorKind.GreaterThanOrEqual or BinaryOperatorKind.LessThan => new([needle, new(null, Type.Limits().Most)], IsRange: true, IsExcluded: kind == BinaryOperatorKind.LessThan),
            _ => null,
        };
    }

    private ValueSet? Union(ValueSet? first, ValueSet? second) => Intersection(first?.Complement, second?.Complement)?.Complement;

    private ValueSet? Intersection(ValueSet? first, ValueSet? second)
    {
        if (first is { IsRange: false, IsExcluded: true } && second is { IsRange: false, IsExcluded: true })
        {
            return first.Needles.Length + second.Needles.Length <= MostNeedles ? first with { Needles = [.. first.Needles, .. second.Needles] } : null;
        }

        if (Included(first) is not { } a || Included(second) is not { } b)
        {
            return null;
        }

        var (least, most) = Type.Limits();
        Needle[] ends = a.High.Number == most && b.Low.Number == least ? [a.Low, b.High] : a.Low.Number == least && b.High.Number == most ? [b.Low, a.High] : [];

        // An end that is not a constant can only be tested against one that is written out.
        return ends.Length == 0 || (ends.Any(end => end.Number is null) && ends.Any(end => end.Source is null)) ? null : new(ends, IsRange: true, IsExcluded: false);
    }

    /// <summary>The set as one range, which what lies above or below a constant is too.</summary>
    private (Needle Low, Needle High)? Included(ValueSet? set)
    {
        if (set is not { IsRange: true })
        {
            return null;
        }

        var (low, high, (least, most)) = (set.Needles[0], set.Needles[1], Type.Limits());
        return !set.IsExcluded ? (low, high)
            : low.Number == least && high.Number + 1 < most ? (new(null, high.Number + 1), new(null, most))
            : high.Number == most && low.Number - 1 > least ? (new(null, least), new(null, low.Number - 1))
            : null;
    }
}
