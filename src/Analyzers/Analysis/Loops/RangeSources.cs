namespace Headroom.Analyzers.Analysis;

/// <summary>Finds what the code before a point says about a quantity, for <see cref="Ranges"/>.</summary>
internal sealed class RangeSources(IOperation point, bool assumeZeroBased)
{
    private const int MostTests = 48;

    private readonly List<Quantity> _asked = [];
    private readonly List<Premise[]> _answers = [];
    private List<PassedTest>? _tests;

    /// <summary>Whether every dimension starts at index 0. Only a multidimensional array from elsewhere may not.</summary>
    public bool StartsAtZero(IOperation buffer) => assumeZeroBased || Buffers.StartsAtZero(buffer) || GridOrigins.IsMadeByNew(buffer);

    /// <param name="testsTaken">A bit for each test that the caller has been given already.</param>
    public List<Premise> About(Quantity quantity, ref ulong testsTaken)
    {
        int asked = quantity.IndexIn(_asked);
        if (asked < 0)
        {
            asked = _asked.Count;
            _answers.Add([.. quantity.Dimension is { } dimension ? FromCreation(quantity, dimension) : FromValue(quantity).Concat(FromLoop(quantity))]);
            _asked.Add(quantity);
        }

        var premises = new List<Premise>(_answers[asked]);
        _tests ??= [.. Conditions.At(point).Take(MostTests).Select(fact => new PassedTest(fact, point))];
        for (int i = 0; i < _tests.Count; i++)
        {
            if ((testsTaken & (1UL << i)) == 0 && _tests[i].Concerns(quantity))
            {
                testsTaken |= 1UL << i;
                premises.AddRange(_tests[i].Premises);
            }
        }

        return premises;
    }

    /// <summary>The sum that <paramref name="earlier"/> stood for, if it would still give the same.</summary>
    private Linear? Current(IOperation? earlier) =>
        Linear.Of(earlier) is { } sum && sum.Terms.All(term => Paths.IsUnchanged(term.Quantity.Operation, earlier!, point)) ? sum : null;

    private IEnumerable<Premise> FromCreation(Quantity length, int dimension)
    {
        var self = Linear.Of(length);
        var (size, original) = Buffers.SizeOf(length.Operation, dimension, point);
        if (original is not null && Effects.Of(original).IsPure && Paths.IsUnchanged(original, original, point))
        {
            return Premise.Equal(self, Linear.LengthOf(original, dimension));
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
                return Current(value) is { } sum ? Premise.Equal(self, sum) : [];
            case IInvocationOperation { TargetMethod.Name: "GetUpperBound" or "GetLowerBound" } call when Quantity.DimensionReadBy(call) is { } length && StartsAtZero(length.Operation):
                return Premise.Equal(self, call.TargetMethod.Name == "GetLowerBound" ? 0 : Linear.Of(length) - 1);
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
        if (quantity.Variable is not { } variable || Body.Of(point).Writes(variable).Count == 0)
        {
            yield break;
        }

        var loop = Loop.Of(point.Nearest(outer => outer.IsFunction() || Loop.Of(outer)?.IsIndexedBy(variable) == true));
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
}
