namespace Headroom.Analyzers.Rules.Loops;

/// <summary>
/// Reads arithmetic as <see cref="Lanes"/> of one type. Floating-point steps must have exactly that type. Integer steps
/// may be wider, since the low bits of a sum, a product or a bitwise result depend on the operands' low bits alone.
/// </summary>
internal sealed class LaneReader(UnitStrideLoop loop, ITypeSymbol type, bool canShift)
{
    public List<ElementRange> Loads { get; } = [];

    public List<IOperation> Scalars { get; } = [];

    /// <summary>The elements that scalars read, which a store may overwrite for all that is known.</summary>
    public List<Element> ScalarElements { get; } = [];

    /// <summary>Whether every lane holds the expression's whole value, and not only its low bits.</summary>
    public bool IsExact(IOperation expression) => loop.Iteration.Resolve(expression.WithoutWidening()).FitsIn(type);

    public Lanes? Read(IOperation expression)
    {
        Operations.GuardStack();
        expression = loop.Iteration.Resolve(expression);
        if (!IsWideEnough(expression.Type))
        {
            return null;
        }

        if (loop.RangeOf(expression) is { } range)
        {
            Loads.Add(range);
            return range.ElementType.IsSameAs(type) ? new LoadedLanes(range) : null;
        }

        if (loop.IsLoopInvariant(expression, isRuledOut: read => Element.Of(read.Operation) is { IsInGrid: false }))
        {
            var elements = expression.DescendantsAndSelf().Select(Element.Of).OfType<Element>();
            Scalars.Add(expression);
            ScalarElements.AddRange(elements.Where(element => !loop.IsLoopInvariant(element.Operation)));
            return new EqualLanes(expression);
        }

        return expression switch
        {
            IConversionOperation { OperatorMethod: null } conversion => Read(conversion),
            IBinaryOperation { OperatorMethod: null } binary =>
                Combine(binary.OperatorKind, binary.LeftOperand, binary.RightOperand, binary.IsChecked, binary.Syntax),
            IUnaryOperation { OperatorMethod: null } unary => Read(unary),
            IInvocationOperation call => Read(call),
            _ => null,
        };
    }

    public Lanes? Combine(BinaryOperatorKind kind, IOperation left, IOperation right, bool isChecked, SyntaxNode source)
    {
        if (kind is BinaryOperatorKind.LeftShift or BinaryOperatorKind.RightShift)
        {
            return CanShift(kind, left, right) && Read(left) is { } shifted
                ? new ShiftedLanes(kind, shifted, right)
                : null;
        }

        return HasInstruction(kind, isChecked) && Read(left) is { } first && Read(right) is { } second
            ? new BinaryLanes(kind, first, second, source as BinaryExpressionSyntax)
            : null;
    }

    private bool IsWideEnough(ITypeSymbol? step) =>
        type.IsFloatingPoint() ? step.IsSameAs(type) : step.IsWhole() && step.BitwiseSize() >= type.BitwiseSize();

    /// <summary>Without AVX-512, x64 cannot multiply bytes or longs.</summary>
    private bool HasInstruction(BinaryOperatorKind kind, bool isChecked) => kind switch
    {
        BinaryOperatorKind.And or BinaryOperatorKind.Or or BinaryOperatorKind.ExclusiveOr => true,
        BinaryOperatorKind.Add or BinaryOperatorKind.Subtract => type.IsFloatingPoint() || !isChecked,
        BinaryOperatorKind.Multiply => type.IsFloatingPoint() || (type.BitwiseSize() is 2 or 4 && !isChecked),
        BinaryOperatorKind.Divide => type.IsFloatingPoint(),
        _ => false,
    };

    /// <summary>Without AVX-512, x64 cannot shift bytes, or longs with their sign.</summary>
    private bool CanShift(BinaryOperatorKind kind, IOperation value, IOperation distance)
    {
        int size = type.BitwiseSize();
        if (!canShift || size < 2 || distance.IntegerConstant() is not (>= 0 and var bits) || bits >= 8 * size)
        {
            return false;
        }

        // A shift to the right brings in high bits, which the lanes must hold.
        return kind == BinaryOperatorKind.LeftShift || (IsExact(value) && type.SpecialType != SpecialType.System_Int64);
    }

    private Lanes? Read(IConversionOperation conversion) =>
        !conversion.IsChecked || conversion.Operand.FitsIn(conversion.Type!) ? Read(conversion.Operand) : null;

    private UnaryLanes? Read(IUnaryOperation unary)
    {
        bool isPossible = unary.OperatorKind switch
        {
            UnaryOperatorKind.Minus => type.IsFloatingPoint() || !unary.IsChecked,
            UnaryOperatorKind.BitwiseNegation => true,
            _ => false,
        };
        return isPossible && Read(unary.Operand) is { } operand ? new(unary.OperatorKind, operand) : null;
    }

    /// <summary>
    /// On some runtimes <c>Vector.Min</c> treats NaN and -0 otherwise, and an integer <c>Abs</c> throws.
    /// </summary>
    private CalledLanes? Read(IInvocationOperation call)
    {
        var home = call.TargetMethod.ContainingType;
        string? method = call.TargetMethod.Name switch
        {
            _ when !home.Is("System.Math") && !home.Is("System.MathF") => null,
            "Abs" when type.IsFloatingPoint() => "Abs",
            "Sqrt" when type.IsFloatingPoint() => "SquareRoot",
            "Min" or "Max" when type.IsWhole() && call.Arguments.All(given => IsExact(given.Value)) =>
                call.TargetMethod.Name,
            _ => null,
        };
        if (method is null)
        {
            return null;
        }

        Lanes[] arguments = [.. call.Arguments.Select(argument => Read(argument.Value)).OfType<Lanes>()];
        return arguments.Length == call.Arguments.Length ? new(method, arguments) : null;
    }
}
