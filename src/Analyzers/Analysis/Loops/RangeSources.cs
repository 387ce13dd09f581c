namespace Headroom.Analyzers.Analysis;

/// <summary>A sum that is not negative, provided that none of <paramref name="Conditions"/> is. They rule out wrapping.</summary>
internal sealed record Premise(Linear NotNegative, params Linear[] Conditions)
{
    /// <summary>What follows for two sums when the <c>int</c> values computed from them were at least <paramref name="gap"/> apart.</summary>
    public static Premise Ordered(Linear low, Linear high, int gap = 0) =>
        new(high - low - gap, [.. new[] { int.MaxValue - low, high - int.MinValue }.Where(condition => !condition.IsSmall || condition.Least() < 0)]);

    public Premise If(params Linear[] more) => this with { Conditions = [.. Conditions, .. more] };
}

/// <summary>Finds what the code before a point says about a quantity, for <see cref="Ranges"/>.</summary>
internal sealed class RangeSources(IOperation point, bool assumeZeroBased)
{
    private const int MostTests = 48;

    private List<(IOperation Test, IOperation[] Operands, Premise[] Premises)>? _tests;

    /// <summary>Whether every dimension starts at index 0. Only a multidimensional array from elsewhere may not.</summary>
    public bool StartsAtZero(IOperation buffer) => assumeZeroBased || Buffers.StartsAtZero(buffer) || GridOrigins.IsMadeByNew(buffer);

    public IEnumerable<Premise> About(Quantity quantity) =>
        (quantity.Dimension is { } dimension ? FromCreation(quantity, dimension) : FromValue(quantity).Concat(FromLoop(quantity))).Concat(FromTests(quantity));

    private static Premise[] Equal(Linear left, Linear right) => [Premise.Ordered(left, right), Premise.Ordered(right, left)];

    /// <summary>The sum that <paramref name="earlier"/> stood for, if it would still give the same.</summary>
    private Linear? Current(IOperation? earlier) =>
        Linear.Of(earlier) is { } sum && sum.Terms.All(term => Paths.IsUnchanged(term.Quantity.Operation, earlier!, point)) ? sum : null;

    private IEnumerable<Premise> FromCreation(Quantity length, int dimension)
    {
        var self = Linear.Of(length);
        var (size, original) = Buffers.SizeOf(length.Operation, dimension);
        if (original is not null && Effects.Of(original).IsPure && Paths.IsUnchanged(original, original, point))
        {
            return Equal(self, Linear.LengthOf(original, dimension));
        }

        // A length is not negative, so a size that wrapped only once would have thrown.
        return Current(size) is { } sum ? [Premise.Ordered(self, sum), new(self - sum, uint.MaxValue - sum)] : [];
    }

    private IEnumerable<Premise> FromValue(Quantity quantity)
    {
        var self = Linear.Of(quantity);
        switch (quantity.Operation)
        {
            case ILocalReferenceOperation local when Body.Of(local).OnlyValue(local.Local) is { } value:
                return Current(value) is { } sum ? Equal(self, sum) : [];
            case IInvocationOperation { TargetMethod.Name: "GetUpperBound" or "GetLowerBound" } call when Quantity.DimensionReadBy(call) is { } length && StartsAtZero(length.Operation):
                return Equal(self, call.TargetMethod.Name == "GetLowerBound" ? 0 : Linear.Of(length) - 1);
            case IInvocationOperation { TargetMethod: { Name: "Min" or "Max" } method, Arguments.Length: 2 } call
                when method.ContainingType.Is("System.Math") && Linear.Of(call.Arguments[0].Value) is { } a && Linear.Of(call.Arguments[1].Value) is { } b:
                return method.Name == "Min"
                    ? [Premise.Ordered(self, a), Premise.Ordered(self, b), new(self, a, b, int.MaxValue - a, int.MaxValue - b)]
                    : [Premise.Ordered(a, self), Premise.Ordered(b, self)];
            case IBinaryOperation { OperatorMethod: null } binary when binary.RightOperand.IntegerConstant() is { } constant and > 0 && Linear.Of(binary.LeftOperand) is { } left:
                return FromDivision(self, binary.OperatorKind, left, constant);
            default:
                return [];
        }
    }

    private static IEnumerable<Premise> FromDivision(Linear self, BinaryOperatorKind kind, Linear left, long right)
    {
        Linear[] isNatural = [left, int.MaxValue - left];
        long divisor = kind == BinaryOperatorKind.RightShift ? 1L << (int)(right & 31) : right;
        return kind switch
        {
            BinaryOperatorKind.And => [new(self), new(right - self)],
            BinaryOperatorKind.Remainder => [new(self, isNatural), new(right - 1 - self), new(left - self, isNatural)],
            BinaryOperatorKind.Divide or BinaryOperatorKind.RightShift =>
                [new(self, isNatural), new(left - self, isNatural), new(left - (self * divisor), isNatural), new((self * divisor) + divisor - 1 - left, isNatural)],
            _ => [],
        };
    }

    /// <summary>An index stays on its side of its start, unless the step after the last round wraps.</summary>
    private IEnumerable<Premise> FromLoop(Quantity quantity)
    {
        if (quantity.Variable is not { } variable)
        {
            yield break;
        }

        var loop = point.Ancestors().TakeWhile(outer => !outer.IsFunction()).Select(Loop.Of).FirstOrDefault(outer => variable.IsSameAs(outer?.Test?.Index.Variable));
        if (loop?.Test is not { Index: var index } test || (loop.Operation is IForLoopOperation counted && counted.Before.Any(point.IsWithin))
            || Current(index.Start) is not { } start || !loop.IsFixed(index.Start!))
        {
            yield break;
        }

        var self = Linear.Of(quantity);
        var side = index.Step > 0 ? Premise.Ordered(start, self) : Premise.Ordered(self, start);
        if (test.Kind == LoopTestKind.Exclusive && Math.Abs(index.Step) == 1)
        {
            yield return side;
        }
        else if (loop.IsFixed(test.Bound) && Linear.Of(test.Bound) is { } bound)
        {
            var beyond = bound + index.Step - (test.Kind == LoopTestKind.Inclusive ? 0 : Math.Sign(index.Step));
            Linear[] conditions = [int.MaxValue - bound, bound - int.MinValue, index.Step > 0 ? int.MaxValue - beyond : beyond - int.MinValue];
            if (test.Kind == LoopTestKind.NotEqual)
            {
                conditions = [.. conditions, (bound - start) * index.Step, int.MaxValue - start, start - int.MinValue];
                yield return new((bound - self) * index.Step, conditions);
            }

            yield return side.If(conditions);
        }
    }

    private IEnumerable<Premise> FromTests(Quantity quantity)
    {
        _tests ??= [.. Conditions.At(point).Take(MostTests).Select(fact => (fact.Test, Operands(fact.Test), Read(fact)))];
        var relevant = _tests.FindAll(test => test.Premises.Any(premise => premise.NotNegative.FactorOf(quantity) != 0));
        _tests.RemoveAll(relevant.Contains);
        return relevant.Where(test => test.Operands.All(operand => Paths.IsUnchanged(operand, test.Test, point))).SelectMany(test => test.Premises);
    }

    private static IOperation[] Operands(IOperation test) =>
        [.. test.ChildOperations.Select(operand => Quantity.LengthReadBy(operand)?.Operation ?? operand)];

    private static Premise[] Read(Fact fact)
    {
        if (fact.Test is IPropertyReferenceOperation { Property.Name: "IsEmpty", Instance: { } span } && span.Type.IsSpan() && span.Variable() is not null)
        {
            return fact.Holds ? [] : [new(Linear.LengthOf(span) - 1)];
        }

        if (fact.Test is not IBinaryOperation { OperatorMethod: null, IsLifted: false, Type.SpecialType: SpecialType.System_Boolean } test)
        {
            return [];
        }

        bool isUnsigned = test.LeftOperand.Type?.SpecialType == SpecialType.System_UInt32;
        if ((isUnsigned ? Signed(test.LeftOperand) : Linear.Of(test.LeftOperand)) is not { } left
            || (isUnsigned ? Signed(test.RightOperand) : Linear.Of(test.RightOperand)) is not { } right)
        {
            return [];
        }

        // (uint)a < (uint)b tests both ends at once, if b is not negative.
        Premise[] Ordered(Linear low, Linear high, int gap) => isUnsigned
            ? [Premise.Ordered(low, high, gap).If(high, int.MaxValue - high), Premise.Ordered(0, low).If(high, int.MaxValue - high)]
            : [Premise.Ordered(low, high, gap)];
        Premise Apart(Linear low, Linear high) => new(high - low - 1, high - low);

        return (test.OperatorKind, fact.Holds) switch
        {
            (BinaryOperatorKind.LessThan, true) or (BinaryOperatorKind.GreaterThanOrEqual, false) => Ordered(left, right, 1),
            (BinaryOperatorKind.LessThanOrEqual, true) or (BinaryOperatorKind.GreaterThan, false) => Ordered(left, right, 0),
            (BinaryOperatorKind.GreaterThan, true) or (BinaryOperatorKind.LessThanOrEqual, false) => Ordered(right, left, 1),
            (BinaryOperatorKind.GreaterThanOrEqual, true) or (BinaryOperatorKind.LessThan, false) => Ordered(right, left, 0),
            (BinaryOperatorKind.Equals, true) or (BinaryOperatorKind.NotEquals, false) => Equal(left, right),
            (BinaryOperatorKind.NotEquals, true) or (BinaryOperatorKind.Equals, false) => [Apart(left, right), Apart(right, left)],
            _ => [],
        };
    }

    private static Linear? Signed(IOperation unsigned) =>
        unsigned.IntegerConstant() is { } constant ? constant <= int.MaxValue ? (Linear)constant : null
        : unsigned is IConversionOperation { OperatorMethod: null } cast ? Linear.Of(cast.Operand) : null;
}
