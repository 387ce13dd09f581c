namespace Headroom.Analyzers.Analysis;

/// <summary>
/// An <c>int</c> that moves by one in every round. Unlike an <see cref="Induction"/> it may be a field or a <c>ref</c> parameter, may move
/// anywhere in the round, as in <c>while (n-- > 0)</c>, and may be the hidden index of a <c>foreach</c>.
/// </summary>
/// <param name="Update">Null for the index of a <c>foreach</c>.</param>
internal sealed record Cursor(IOperation Reference, int Step, IOperation? Update)
{
    private bool? _isLive;

    /// <summary>Stands for its value at the start of a round.</summary>
    public Quantity Self { get; } = new(Reference);

    /// <summary>Its value on entry, which is <see cref="Self"/> if the loop goes on from wherever it stood.</summary>
    public Linear First { get; init; } = Linear.Of(new Quantity(Reference));

    /// <summary>What the header of a <c>for</c> sets it to.</summary>
    public IOperation? HeaderStart { get; init; }

    /// <summary>Whether it ends with the loop.</summary>
    public bool IsOwn => Outlived is null;

    /// <summary>The loop, if the cursor outlives it.</summary>
    public Loop? Outlived { get; init; }

    /// <summary>Whether code may read what the loop leaves in it.</summary>
    public bool IsLive => _isLive ??= Outlived is not null && (Self.Variable is not { } variable || Outlived.IsReadAfterwards(variable));

    /// <summary>The cursor that <paramref name="update"/> moves, if it is a step of one.</summary>
    public static Cursor? MovedBy(IOperation update)
    {
        var (target, step) = update switch
        {
            IIncrementOrDecrementOperation unit => (unit.Target, unit.Kind == OperationKind.Increment ? 1 : -1),
            _ when SelfUpdate.Read(update) is { Kind: BinaryOperatorKind.Add or BinaryOperatorKind.Subtract } sum =>
                (sum.Target, sum.Operand.IntegerConstant() * (sum.Kind == BinaryOperatorKind.Add ? 1 : -1)),
            _ => (update, (long?)null),
        };
        return step is 1 or -1 && target.Type?.SpecialType == SpecialType.System_Int32 && IsPlace(target) ? new(target, (int)step, update) : null;
    }

    /// <summary>Whether this names a variable, or a field of the current object or of a type.</summary>
    public static bool IsPlace(IOperation target) =>
        target.Variable() is not null || target is IFieldReferenceOperation { Instance: null or IInstanceReferenceOperation, Field.IsVolatile: false }
        || (target is IPropertyReferenceOperation { Instance: null or IInstanceReferenceOperation } property && Members.BackingField(property) is IPropertySymbol);

    /// <summary>Whether a value written to the place can still be read after an exception.</summary>
    public static bool SurvivesThrow(IOperation place) =>
        place.Variable() is not { } variable || Places.IsReference(variable) || Places.IsState(variable)
        || Body.Of(place).IsCaptured(variable) || Body.Of(place).IsAddressTaken(variable) || place.Nearest(OperationKind.Try) is not null;

    public bool Is(IOperation? expression) => Update is not null && Expressions.AreSame(expression, Reference);
}
