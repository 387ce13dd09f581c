namespace Headroom.Analyzers.Rules.Loops;

internal enum BitMove
{
    Count,
    Right,

    /// <summary><c>&gt;&gt;&gt;= 1</c>, which moves zeros into a signed value.</summary>
    RightUnsigned,
    Left,

    /// <summary><c>x &amp;= x - 1</c>.</summary>
    ClearLowest,
}

/// <summary>One of a loop's <see cref="Loop.Updates"/>, read as a count or as a move of bits.</summary>
internal sealed record BitVariable(SelfUpdate Update, BitMove Move)
{
    private const int LargestStep = 64;

    public IOperation Place => Update.Target;

    public ITypeSymbol Type => Place.Type!;

    /// <summary>What a counter adds.</summary>
    public long Step => Update.Step ?? 0;

    /// <inheritdoc cref="Loop.StartOf"/>
    public IOperation? Start { get; private init; }

    public bool StartsInHeader { get; private init; }

    /// <summary>Whether code may read it after the loop.</summary>
    public bool IsLive { get; private init; }

    /// <summary>An expression for its value on entry that can stand before the loop.</summary>
    public IOperation ValueBeforeLoop => StartsInHeader ? Start! : Place;

    public static BitVariable? Of(SelfUpdate update, Loop loop)
    {
        if (!IsIntegerPlace(update.Target) || MoveOf(update) is not { } move)
        {
            return null;
        }

        var start = loop.StartOf(update.Target);
        return new(update, move)
        {
            Start = start,
            StartsInHeader = loop.IsInHeader(start),
            IsLive = !loop.Operation.Locals.Include(update.Target.Variable()) && loop.IsReadAfterwards(update.Target),
        };
    }

    public static bool IsIntegerPlace(IOperation place) =>
        place.Type.IsWhole() && place.Type.IsInteger() && place.IsSimplePlace();

    public bool Is(IOperation expression) => Expressions.AreSame(expression.WithoutWidening(), Place);

    private static BitMove? MoveOf(SelfUpdate update) => (update.Kind, update.Operand.IntegerConstant()) switch
    {
        _ when update.Step is not 0 and >= -LargestStep and <= LargestStep => BitMove.Count,
        (BinaryOperatorKind.RightShift, 1) or (BinaryOperatorKind.Divide, 2) => BitMove.Right,
        (BinaryOperatorKind.UnsignedRightShift, 1) => BitMove.RightUnsigned,
        (BinaryOperatorKind.LeftShift, 1) or (BinaryOperatorKind.Multiply, 2) => BitMove.Left,
        (BinaryOperatorKind.Add, _) when Expressions.AreSame(update.Operand, update.Target) => BitMove.Left,
        (BinaryOperatorKind.And, _) when IsPredecessor(update.Operand, update.Target) => BitMove.ClearLowest,
        _ => null,
    };

    private static bool IsPredecessor(IOperation? value, IOperation place) =>
        value is IBinaryOperation { OperatorKind: BinaryOperatorKind.Subtract } less
        && Expressions.AreSame(less.LeftOperand, place)
        && less.RightOperand.IntegerConstant() == 1;
}
