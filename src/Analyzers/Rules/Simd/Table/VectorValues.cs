namespace Headroom.Analyzers.Rules.Simd;

/// <summary>Works out what the source shows about the value of a vector or of a control byte.</summary>
internal sealed class VectorValues(SourceIndex source)
{
    private const int MostDefinitions = 8;
    private const int DeepestExpression = 4;

    /// <summary>The vector in <c>vector.AsByte().AsInt32()</c>.</summary>
    public static IOperation WithoutViews(IOperation value)
    {
        while (value is IInvocationOperation { Arguments.Length: 1 } call && IsViewOfSameWidth(call))
        {
            value = call.Arguments[0].Value;
        }

        return value;
    }

    /// <summary>The expression that a variable or a static property always has the value of, or null.</summary>
    public IOperation? Definition(IOperation value) => value switch
    {
        ILocalReferenceOperation use => Body.Of(value).OnlyValue(use.Local),
        IFieldReferenceOperation { Field: { IsStatic: true, IsReadOnly: true } field }
            when field.ContainingType.StaticConstructors.All(constructor => constructor.IsImplicitlyDeclared) =>
            (source.CodeOf(field, value) as IFieldInitializerOperation)?.Value,
        IPropertyReferenceOperation { Property: { IsStatic: true, SetMethod: null, IsVirtual: false } property } =>
            OnlyReturnedValue(source.CodeOf(property, value)),
        _ => null,
    };

    public long? Number(IOperation value) => value.IntegerConstant() ?? Resolve(value).IntegerConstant();

    /// <summary>The bytes of a constant vector of integers, as a little-endian CPU stores them, or null.</summary>
    public int[]? Bytes(IOperation value, int depth = 0)
    {
        value = Resolve(value);
        int size = Vectors.WidthOf(value.Type) / 8;
        var (name, operands) = Decompose(value);
        if (name == "Zero")
        {
            return new int[size];
        }

        if (name != "Create" || depth == DeepestExpression || Lane.Of(value.Type) is not { IsFloat: false } lane)
        {
            return null;
        }

        var parts = operands.ConvertAll(
            part => part.Type.IsVector() ? Bytes(part, depth + 1) : BytesOfLane(part, lane));
        if (parts.Contains(null) || parts.SelectMany(part => part!).ToList() is not { Count: > 0 } pattern)
        {
            return null;
        }

        // A single argument is repeated.
        return [.. Enumerable.Range(0, size).Select(i => pattern[i % pattern.Count])];
    }

    /// <inheritdoc cref="Operand.MaskBits"/>
    public int MaskBits(IOperation value, int depth = 0)
    {
        value = Resolve(value);
        var (name, operands) = Decompose(value);
        if (IsComparison(name))
        {
            return Lane.Of(value.Type)?.Bits ?? 0;
        }

        bool isBitwise = name is "And" or "Or" or "Xor" or "AndNot" or "ExclusiveOr" or "BitwiseNegation";
        return isBitwise && depth < DeepestExpression ? operands.Min(operand => MaskBits(operand, depth + 1)) : 0;
    }

    /// <inheritdoc cref="Operand.PossibleBits"/>
    public int PossibleBits(IOperation value, int depth = 0)
    {
        if (Bytes(value) is { } bytes)
        {
            return bytes.Aggregate((left, right) => left | right);
        }

        return depth < DeepestExpression && Decompose(Resolve(value)) is ("And" or "BitwiseAnd", { Count: 2 } operands)
            ? PossibleBits(operands[0], depth + 1) & PossibleBits(operands[1], depth + 1)
            : 0xFF;
    }

    private static bool IsViewOfSameWidth(IInvocationOperation call)
    {
        int width = Vectors.WidthOf(call.TargetMethod.ContainingType);
        return Vectors.IsView(call.TargetMethod)
            && Vectors.WidthOf(call.Arguments[0].Value.Type) == width
            && Vectors.WidthOf(call.Type) == width;
    }

    private static IOperation? OnlyReturnedValue(IOperation? code) =>
        code is IBlockOperation { Operations: { Length: 1 } body } && !Directives.AreInside(code.Syntax.Parent!)
            ? (body[0] as IReturnOperation)?.ReturnedValue
            : null;

    private static int[]? BytesOfLane(IOperation value, Lane lane) =>
        value.IntegerConstant() is { } number
            ? [.. Enumerable.Range(0, lane.Bits / 8).Select(i => (int)((number >> (8 * i)) & 0xFF))]
            : null;

    private static bool IsComparison(string name) =>
        name is "Equals" or "LessThan" or "LessThanOrEqual" or "GreaterThan" or "GreaterThanOrEqual"
        || (name.StartsWith("Compare", StringComparison.Ordinal) && !name.Contains("Scalar"));

    /// <summary>The name and the operands of a vector operator, an intrinsic or a cross-platform member.</summary>
    private static (string Name, List<IOperation> Operands) Decompose(IOperation value) => value switch
    {
        IInvocationOperation call when call.IsVectorCall() => (call.TargetMethod.Name, call.OperandsInOrder()),
        IBinaryOperation binary => (binary.OperatorKind.ToString(), [binary.LeftOperand, binary.RightOperand]),
        IUnaryOperation unary => (unary.OperatorKind.ToString(), [unary.Operand]),
        IPropertyReferenceOperation use when use.Property.ContainingType.IsVector() => (use.Property.Name, []),
        _ => ("", []),
    };

    private IOperation Resolve(IOperation value)
    {
        value = WithoutViews(value);
        for (int depth = 0; depth < MostDefinitions && Definition(value) is { } definition; depth++)
        {
            value = WithoutViews(definition);
        }

        return value;
    }
}
