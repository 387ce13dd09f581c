namespace Headroom.Analyzers.Semantics;

// How often a loop runs and which elements it visits.
internal sealed partial class Loop
{
    /// <summary>A loop with a constant trip count up to this gains nothing from any rewrite.</summary>
    public const int ShortTripCount = 4;

    /// <summary>The leading <see cref="Tests"/> that compare an induction variable with what it moves to.</summary>
    public IReadOnlyList<ExitTest> ExitTests => field ??=
    [
        .. Tests.Select(test => TestsLast ? null : ExitTest.Read(test, this))
            .TakeWhile(test => test is not null)
            .OfType<ExitTest>(),
    ];

    /// <summary>
    /// The first exit test, if it has the usual form: it compares a bare variable that has
    /// <see cref="InductionVariable.HasOneWriter">one writer</see>, and that is not read after its update. So every
    /// use of that variable in the body sees the value that was tested.
    /// </summary>
    public ExitTest? Test => (UsualTests ??= [.. ExitTests.Take(1).Where(IsUsual)]).FirstOrDefault();

    /// <summary>The induction variable that <see cref="Test"/> compares.</summary>
    public InductionVariable? Index => Test?.Index;

    /// <summary>
    /// The number of iterations if no exit is taken, for a <c>foreach</c> over one dimension or a <see cref="Test"/>
    /// with a stride of one. It is exact if start and bound do not wrap, and an inclusive bound is not the last
    /// <c>int</c>. See also <see cref="ExitTest.TripCount"/>.
    /// </summary>
    public AffineExpression? TripCount
    {
        get
        {
            if (Collection is { Type: not IArrayTypeSymbol { Rank: > 1 } } source)
            {
                return AffineExpression.LengthOf(source);
            }

            return Test is { Stride: 1 or -1 } ? Distance : null;
        }
    }

    /// <summary>The number of iterations if constants give it, for any stride.</summary>
    public long? ConstantTripCount
    {
        get
        {
            if (Test is not { } test || Distance?.Value is not { } distance)
            {
                return null;
            }

            long stride = Math.Abs(test.Stride);
            bool runsOn = distance < 0 && test.Kind == ExitTestKind.NotEqual;
            return runsOn ? null : Math.Max(0, (distance + stride - 1) / stride);
        }
    }

    /// <summary>Whether the loop is known to be too short to gain from a rewrite.</summary>
    public bool IsShort => ConstantTripCount is { } constant
        ? constant <= ShortTripCount
        : TripCount is { } count && RangesOnEntry().IsAtMost(count, ShortTripCount);

    private ExitTest[]? UsualTests { get; set; }

    /// <summary>How many values the index could take with a stride of one.</summary>
    private AffineExpression? Distance =>
        Test is { } test && IsLoopInvariantUntilExit(test.Bound) && AffineExpression.Of(test.Bound) is { } bound
            ? test.TripCount(test.Index.First, bound)
            : null;

    /// <summary>What is known before the first test, where trip counts and access patterns take their values.</summary>
    public Ranges RangesOnEntry(bool assumeZeroBased = false) =>
        Ranges.At(Initializers.IsEmpty || Condition is null ? Operation : Condition, assumeZeroBased);

    /// <summary>
    /// Reads an <c>int</c> expression of the loop in terms of each induction variable's
    /// <see cref="InductionVariable.Self"/>, with the iteration's own temporaries written out. Its other terms need
    /// not be loop-invariant.
    /// </summary>
    public AffineExpression? Read(IOperation expression) => Read(expression, temporaries: []);

    /// <summary>How much the induction variables make a sum grow in an iteration.</summary>
    public long StrideOf(AffineExpression sum) =>
        InductionVariables.Sum(variable => sum.FactorOf(variable.Self) * variable.Step);

    /// <summary>How an index moves. Null unless it is a sum of invariants and of variables with one writer.</summary>
    public AccessPattern? PatternOf(IOperation index)
    {
        if (Read(index) is not { } sum)
        {
            return null;
        }

        AffineExpression first = sum.Constant;
        foreach (var (value, factor) in sum.Terms)
        {
            var variable = InductionVariables.FirstOrDefault(candidate => candidate.Self.IsSameAs(value));
            if (!(variable?.HasOneWriter ?? IsLoopInvariantUntilExit(value.Operation)))
            {
                return null;
            }

            first += (variable?.First ?? AffineExpression.Of(value)) * factor;
        }

        long stride = StrideOf(sum);
        return first.IsSmall && Math.Abs(stride) <= AffineExpression.LargestFactor ? new(first, stride) : null;
    }

    private bool IsUsual(ExitTest test)
    {
        var index = test.Index;
        if (!index.HasOneWriter || !index.Is(test.Moving) || index.Update.IsWithin(Condition))
        {
            return false;
        }

        return !Effects.Reads.Any(read => index.Is(read.Operation) && Precedes(index.Update, read.Operation));
    }

    /// <param name="temporaries">Those read so far. One is null while it is being read, which ends a cycle.</param>
    private AffineExpression? Read(IOperation expression, Dictionary<IOperation, AffineExpression?> temporaries) =>
        AffineExpression.Of(expression, part =>
        {
            if (InductionVariableOf(part) is { } variable)
            {
                return AffineExpression.Of(variable.Self) + OffsetAt(variable, part);
            }

            if (!IsPerIteration(part.Variable()) || Body.Of(part).OnlyValue(part.Variable()!) is not { } value)
            {
                return null;
            }

            if (!temporaries.ContainsKey(value))
            {
                temporaries[value] = null;
                temporaries[value] = Read(value, temporaries);
            }

            return temporaries[value];
        });
}
