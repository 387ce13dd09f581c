namespace Headroom.Analyzers.Analysis;

/// <summary>A test that ends a sweep: <paramref name="First"/> is the moving side in the first round, and stands left of <paramref name="Kind"/>.</summary>
internal sealed record Limit(Linear First, BinaryOperatorKind Kind, Linear Bound, int Step)
{
    public Linear Count => ((Bound - First) * Step) + (Kind is BinaryOperatorKind.LessThanOrEqual or BinaryOperatorKind.GreaterThanOrEqual ? 1 : 0);
}

/// <summary>A loop whose cursors move one element at a time up to a fixed limit, so that one call can stand for all its rounds.</summary>
internal sealed partial class Sweep
{
    private readonly List<(ISymbol Variable, Linear Value)> _aliases = [];

    private Sweep(LoopBody body) => (Shape, Facts) = (body, Ranges.At(body.Loop.Operation));

    public LoopBody Shape { get; }

    public Loop Loop => Shape.Loop;

    /// <summary>The cursors, with the one that the condition tests last, since the others' final values depend on where it began.</summary>
    public List<Cursor> Cursors { get; } = [];

    /// <summary>One limit, or two that count up from the same start.</summary>
    public List<Limit> Limits { get; } = [];

    /// <summary>The number of rounds, if there are any and no exit is taken.</summary>
    public Linear Count { get; private set; } = 0;

    /// <summary>Stands for the lesser bound, if there are two limits.</summary>
    public Quantity? LesserBound { get; private set; }

    /// <summary>Whether the loop may run on although its first limit gives it no rounds, through <c>!=</c> or a test that wraps.</summary>
    public bool MayRunOn { get; private set; }

    /// <summary>What the header evaluates even if there are no rounds.</summary>
    public List<IOperation> Header { get; } = [];

    /// <summary>The first property that the loop reads in every round, and whose getter cannot be seen.</summary>
    public IOperation? UnknownGetter { get; private set; }

    /// <summary>The tests of the condition after the limits.</summary>
    public IEnumerable<IOperation> OtherTests => Shape.Tests.Skip(Loop.Condition is null ? 0 : Limits.Count);

    /// <summary>The steps that do more than move a cursor.</summary>
    public List<IOperation> Work => field ??= [.. Shape.Steps.Where(step => !Cursors.Exists(cursor => cursor.Update == step))];

    /// <summary>What is known on entry. Ask it about <see cref="Sums.Folded"/> sums.</summary>
    public Ranges Facts { get; private set; }

    /// <summary>What is known on entry if the loop has rounds.</summary>
    public Ranges FactsIfEntered => field ??= Facts.Assuming(1, Count.Folded());

    /// <summary>Whether the loop is known to run too few rounds to gain.</summary>
    public bool IsShort => Facts.IsAtMost(Count.Opened().Folded(), Loop.ShortTripCount);

    public static Sweep? Of(LoopBody body)
    {
        var loop = body.Loop;
        var effects = body.Effects;
        if (loop.Collection is null && (body.Tests.IsEmpty || !effects.Throwers.Exists(step => Element.Of(step) is { IsInGrid: false })))
        {
            return null;
        }

        var sweep = new Sweep(body);
        return !effects.UnknownCode.Exists(step => step is not IPropertyReferenceOperation { Property.IsIndexer: false } || Places.IsStoredTo(step))
            && sweep.FindCursors() && (loop.Collection is { } source ? sweep.WalkAll(source) : sweep.FindLimits())
                ? sweep
                : null;
    }

    /// <summary>Whether the expression has no side effect and gives the same in every round, taking property getters on trust.</summary>
    /// <param name="inSpiteOf">Writes that the caller rules out itself.</param>
    public bool IsSteady(IOperation expression, Func<Access, bool>? inSpiteOf = null)
    {
        if (expression.ConstantValue.HasValue)
        {
            return true;
        }

        var effects = Effects.Of(expression);
        bool isSteady = effects.Writes.Count == 0 && effects.Functions.Count == 0 && effects.UnknownCode.TrueForAll(step => step is IPropertyReferenceOperation { Property.IsIndexer: false })
            && !effects.Reads.Exists(read => Loop.Operation.Locals.Include(read.Symbol) || Loop.DeclaresInRound(read.Symbol)
                || (Shape.Effects.WriteTo(read) is not null && inSpiteOf?.Invoke(read) != true));
        UnknownGetter ??= isSteady ? effects.UnknownCode.FirstOrDefault() : null;
        return isSteady;
    }

    /// <summary>The elements that the expression visits, if it is one that moves with the loop.</summary>
    public Stretch? StretchOf(IOperation expression)
    {
        var use = Shape.Resolve(expression);
        if (Loop.Item is { } item && item.IsSameAs(use.Variable()))
        {
            return new(use, Loop.Collection!, Linear.Of(Cursors[Cursors.Count - 1].Self), 1, 0, Count);
        }

        if (Element.Of(use) is not { IsInGrid: false } element || use.Type is null or { TypeKind: TypeKind.Pointer or TypeKind.FunctionPointer or TypeKind.Dynamic }
            || Read(element.LastIndex) is not { } position || StrideOf(position) is not (1 or -1) || !IsSteady(element.Buffer) || MakesObject(element.Buffer))
        {
            return null;
        }

        int stride = (int)StrideOf(position);
        return new(use, element.Buffer, position, stride, stride > 0 ? OnEntry(position) : OnEntry(position) - Count + 1, Count);
    }

    /// <summary>Whether each evaluation of a pure expression may give another object.</summary>
    public static bool MakesObject(IOperation expression) =>
        !expression.ConstantValue.HasValue && expression.Has(part => part.Type is { IsValueType: false } && !part.ConstantValue.HasValue && part switch
        {
            IConversionOperation conversion => conversion.OperatorMethod is not null || conversion.GetConversion() is { IsIdentity: false, IsReference: false, IsDefaultLiteral: false },
            _ => part is not (ILocalReferenceOperation or IParameterReferenceOperation or IInstanceReferenceOperation or IFieldReferenceOperation or IPropertyReferenceOperation
                or IArrayElementReferenceOperation or IDefaultValueOperation or IConditionalOperation or ICoalesceOperation),
        });

    /// <summary>Reads an <c>int</c> expression in terms of steady values and of the cursors at the start of a round.</summary>
    /// <param name="at">Where in the round it counts as evaluated, if not where it stands.</param>
    public Linear? Read(IOperation expression, IOperation? at = null)
    {
        Operations.GuardStack();
        var value = Shape.Resolve(expression);
        at = value == expression ? at : null;
        if (value.Type?.SpecialType is not (>= SpecialType.System_Char and <= SpecialType.System_Int32))
        {
            return null;
        }

        if (Sums.Literal(value) is { } literal)
        {
            return literal;
        }

        if (Cursors.Find(cursor => cursor.Update == value || cursor.Is(value)) is { } moving)
        {
            bool hasMoved = moving.Update == value ? value is not IIncrementOrDecrementOperation { IsPostfix: true } : Shape.Precedes(moving.Update!, at ?? value);
            return Linear.Of(moving.Self) + (hasMoved ? moving.Step : 0);
        }

        return value switch
        {
            IConversionOperation widening when value.WithoutWidening() != value => Read(widening.Operand, at),
            IBinaryOperation { OperatorKind: BinaryOperatorKind.Add or BinaryOperatorKind.Subtract, OperatorMethod: null } binary =>
                Read(binary.LeftOperand, at) is { } left && Read(binary.RightOperand, at) is { } right
                && left + (right * (binary.OperatorKind == BinaryOperatorKind.Add ? 1 : -1)) is { IsSmall: true } sum ? sum : null,
            _ => _aliases.Find(alias => alias.Variable.IsSameAs(value.Variable())).Value ?? (IsSteady(value) ? Linear.Of(Quantity.LengthReadBy(value) ?? new Quantity(value)) : null),
        };
    }

    /// <summary>How much a sum of <see cref="Read"/> grows in a round.</summary>
    public long StrideOf(Linear sum)
    {
        long stride = 0;
        foreach (var cursor in Cursors)
        {
            stride += sum.FactorOf(cursor.Self) * cursor.Step;
        }

        return stride;
    }

    /// <summary>A sum of <see cref="Read"/> in the first round.</summary>
    public Linear OnEntry(Linear sum) => Cursors.Aggregate(sum, (result, cursor) => result.Replace(cursor.Self, cursor.First));

    /// <summary>Whether the first test moves the cursor, which then moves once more than there are rounds.</summary>
    public bool MovesInTest(Cursor cursor) => cursor.Update is { } update && !Shape.Tests.IsEmpty && update.IsWithin(Shape.Tests[0]);

    /// <summary>What the cursor holds after a loop that ran to its limit.</summary>
    public Linear Final(Cursor cursor) => cursor.First + ((Count + (MovesInTest(cursor) ? 1 : 0)) * cursor.Step);

    /// <summary>Whether a place that the loop writes by reference may be one of the elements.</summary>
    public bool MayRewrite(Stretch stretch) =>
        !stretch.IsString && Shape.Effects.Writes.Exists(write => write.Kind == AccessKind.Indirect && !Loop.Item.IsSameAs(write.Symbol) && write.Operation.Type.BitwiseSize() == stretch.ElementType.BitwiseSize()
            && Aliasing.MayOverlap(write, new(AccessKind.Element, stretch.Use, Container: stretch.Buffer)));
}
