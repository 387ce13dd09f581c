namespace Headroom.Analyzers.Rules.Loops;

/// <summary>An expression that a vector can compute for several rounds at once.</summary>
internal abstract record Lanes;

internal sealed record LoadedLanes(Stretch Stretch) : Lanes;

/// <summary>The same value in every lane.</summary>
internal sealed record EqualLanes(IOperation Value) : Lanes;

/// <summary>One in every lane.</summary>
internal sealed record UnitLanes : Lanes;

internal sealed record BinaryLanes(BinaryOperatorKind Kind, Lanes Left, Lanes Right) : Lanes;

internal sealed record UnaryLanes(UnaryOperatorKind Kind, Lanes Operand) : Lanes;

internal sealed record ShiftedLanes(BinaryOperatorKind Kind, Lanes Operand, IOperation Distance) : Lanes;

/// <summary>A call of a method of <c>Vector</c>.</summary>
internal sealed record CalledLanes(string Method, params Lanes[] Arguments) : Lanes;

/// <summary>
/// Reads arithmetic as <see cref="Lanes"/> of one type. Floating-point steps must have exactly that type. Integer steps may be wider,
/// since the low bits of a sum, a product or a bitwise result depend on the operands' low bits alone.
/// </summary>
internal sealed class LaneReader(Sweep sweep, ITypeSymbol type, bool canShift)
{
    public List<Stretch> Loads { get; } = [];

    public List<IOperation> Scalars { get; } = [];

    /// <summary>The elements that scalars read, which a store may overwrite for all that is known.</summary>
    public List<Element> ScalarElements { get; } = [];

    /// <summary>Whether every lane holds the expression's whole value, and not only its low bits.</summary>
    public bool IsExact(IOperation expression) => sweep.Shape.Resolve(expression.WithoutWidening()).FitsIn(type);

    public Lanes? Read(IOperation expression)
    {
        Operations.GuardStack();
        expression = sweep.Shape.Resolve(expression);
        if (!Suits(expression.Type))
        {
            return null;
        }

        if (sweep.StretchOf(expression) is { } stretch)
        {
            Loads.Add(stretch);
            return stretch.ElementType.IsSameAs(type) ? new LoadedLanes(stretch) : null;
        }

        if (sweep.IsSteady(expression, inSpiteOf: read => Element.Of(read.Operation) is { IsInGrid: false }))
        {
            Scalars.Add(expression);
            ScalarElements.AddRange(expression.DescendantsAndSelf().Select(Element.Of).OfType<Element>().Where(element => !sweep.IsSteady(element.Operation)));
            return new EqualLanes(expression);
        }

        return expression switch
        {
            IConversionOperation { OperatorMethod: null } conversion when !conversion.IsChecked || conversion.Operand.FitsIn(conversion.Type!) => Read(conversion.Operand),
            IBinaryOperation { OperatorMethod: null } binary => Combine(binary.OperatorKind, binary.LeftOperand, binary.RightOperand, binary.IsChecked),
            IUnaryOperation { OperatorMethod: null, OperatorKind: UnaryOperatorKind.Minus or UnaryOperatorKind.BitwiseNegation } unary
                when !(unary.IsChecked && type.IsWhole()) && Read(unary.Operand) is { } operand => new UnaryLanes(unary.OperatorKind, operand),
            IInvocationOperation call when call.TargetMethod.ContainingType.Is("System.Math") || call.TargetMethod.ContainingType.Is("System.MathF") => Call(call),
            _ => null,
        };
    }

    public Lanes? Combine(BinaryOperatorKind kind, IOperation left, IOperation right, bool isChecked)
    {
        // Without AVX-512, x64 has no instructions to multiply or shift bytes, or to multiply longs or shift them with their sign.
        int size = type.BitwiseSize();
        if (kind is BinaryOperatorKind.LeftShift or BinaryOperatorKind.RightShift)
        {
            return canShift && size > 1 && right.IntegerConstant() is { } distance && distance >= 0 && distance < 8 * size
                && (kind == BinaryOperatorKind.LeftShift || (IsExact(left) && !(size == 8 && type.IsSigned()))) && Read(left) is { } shifted
                    ? new ShiftedLanes(kind, shifted, right)
                    : null;
        }

        bool isPossible = kind switch
        {
            BinaryOperatorKind.And or BinaryOperatorKind.Or or BinaryOperatorKind.ExclusiveOr => true,
            BinaryOperatorKind.Add or BinaryOperatorKind.Subtract => size == 0 || !isChecked,
            BinaryOperatorKind.Multiply => size == 0 || (size is 2 or 4 && !isChecked),
            BinaryOperatorKind.Divide => size == 0,
            _ => false,
        };
        return isPossible && Read(left) is { } first && Read(right) is { } second ? new BinaryLanes(kind, first, second) : null;
    }

    public bool Suits(ITypeSymbol? step) => type.IsFloatingPoint() ? step.IsSameAs(type) : step.IsWhole() && step.BitwiseSize() >= type.BitwiseSize();

    /// <summary>The vector forms of <c>Min</c> and <c>Max</c> treat NaN and the zeros differently on some runtimes, and integer <c>Abs</c> throws.</summary>
    private CalledLanes? Call(IInvocationOperation call) => call.TargetMethod.Name switch
    {
        "Abs" or "Sqrt" when type.IsFloatingPoint() && Read(call.Arguments[0].Value) is { } operand => new(call.TargetMethod.Name == "Abs" ? "Abs" : "SquareRoot", operand),
        "Min" or "Max" when type.IsWhole() && call.Arguments.All(argument => IsExact(argument.Value))
            && Read(call.Arguments[0].Value) is { } first && Read(call.Arguments[1].Value) is { } second => new(call.TargetMethod.Name, first, second),
        _ => null,
    };
}
