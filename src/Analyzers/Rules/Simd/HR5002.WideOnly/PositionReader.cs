namespace Headroom.Analyzers.Rules.Simd;

/// <summary>Reads indexes and addresses, either as they are or as they would be in the narrow copy.</summary>
/// <param name="constant">The value of a constant or of a vector's count, or null for any other operation.</param>
/// <param name="definition">The expression that a local stands for, if it is to be read through.</param>
internal sealed class PositionReader(
    Func<IOperation, long?> constant, Func<IOperation, IOperation?> definition, int vectorBytes)
{
    /// <summary>The expressions that became unknowns, by their text.</summary>
    public Dictionary<object, IOperation> Opaque { get; } = [];

    public static bool IsBuffer(IOperation value) => value.Type switch
    {
        IPointerTypeSymbol or IArrayTypeSymbol => true,
        var type when type.IsSpan() || type.IsString() => true,
        var type => !type.IsSimple() && value.Variable() is { } variable && Places.IsReference(variable),
    };

    /// <summary>Roslyn has no kind of operation for <c>*p</c> and <c>p[i]</c>.</summary>
    public static bool IsElement(IOperation value) =>
        value is IArrayElementReferenceOperation
            or IPropertyReferenceOperation { Property.IsIndexer: true }
            or { Kind: OperationKind.None };

    public Position Number(IOperation value)
    {
        Operations.GuardStack();
        if (constant(value) is { } known)
        {
            return Position.Of(known);
        }

        return value switch
        {
            _ when definition(value) is { } defined => Number(defined),
            IConversionOperation conversion => Number(conversion.Operand),
            { Type: IPointerTypeSymbol } => Address(value),
            IPropertyReferenceOperation { Property.Name: "Length", Instance: { } span } =>
                LengthOf(span) ?? Unknown(value),
            IBinaryOperation binary => Arithmetic(binary) ?? Unknown(value),
            _ => Unknown(value),
        };
    }

    /// <summary>Where a pointer, reference, span or array starts, in bytes. A variable counts in elements.</summary>
    public Position Address(IOperation value)
    {
        Operations.GuardStack();
        var parts = value.ChildOperations.Select(child => (child as IArgumentOperation)?.Value ?? child).ToList();
        return (value, parts.Count) switch
        {
            _ when definition(value) is { } defined => Address(defined),
            (IConversionOperation or IAddressOfOperation or { Kind: OperationKind.None }, 1) => Address(parts[0]),
            (IBinaryOperation { RightOperand.Type: IPointerTypeSymbol }, _) => Unknown(value) * SizeOf(value),
            (IBinaryOperation { OperatorKind: BinaryOperatorKind.Add }, _) => Offset(parts[0], parts[1]),
            (IBinaryOperation { OperatorKind: BinaryOperatorKind.Subtract }, _) => Offset(parts[0], parts[1], sign: -1),
            (IInvocationOperation call, > 0) when call.TargetMethod.IsFramework() => AddressOfCall(call),
            (_, 2) when IsElement(value) || value is IImplicitIndexerReferenceOperation => Element(parts[0], parts[1]),
            _ => Unknown(value) * SizeOf(value),
        };
    }

    public Position Offset(IOperation buffer, IOperation index, int sign = 1) =>
        Address(buffer) + (Number(index) * (sign * SizeOf(buffer)));

    /// <summary>The size of a buffer's elements.</summary>
    public int SizeOf(IOperation buffer) => buffer.Type switch
    {
        var type when type.HoldsWideVector() => vectorBytes,
        var type when type.IsString() => sizeof(char),
        var type => (Lane.Of(type)?.Bits ?? 8) / 8,
    };

    /// <summary>Slicing a span moves its start towards a fixed end.</summary>
    private static Position? LengthOf(IOperation span) =>
        span.Type.IsSpan() && !span.Type.HoldsWideVector() && span.Variable() is { } variable
            ? Position.Unknown("end of " + variable.Name) - Position.Unknown(variable)
            : null;

    private Position? Arithmetic(IBinaryOperation binary)
    {
        if (binary is { OperatorKind: BinaryOperatorKind.Subtract, RightOperand.Type: IPointerTypeSymbol })
        {
            return (Address(binary.LeftOperand) - Address(binary.RightOperand)).DividedBy(SizeOf(binary.LeftOperand));
        }

        var (left, right) = (Number(binary.LeftOperand), Number(binary.RightOperand));
        return binary.OperatorKind switch
        {
            BinaryOperatorKind.Add => left + right,
            BinaryOperatorKind.Subtract => left - right,
            BinaryOperatorKind.Multiply when left.IsConstant => right * left.Constant,
            BinaryOperatorKind.Multiply when right.IsConstant => left * right.Constant,
            BinaryOperatorKind.LeftShift when right.IsConstant => left * (1L << (int)right.Constant),
            _ => null,
        };
    }

    private Position AddressOfCall(IInvocationOperation call)
    {
        var operands = call.OperandsInOrder().Prepend(call.Instance).OfType<IOperation>().ToList();
        return (call.TargetMethod.Name, operands.Count) switch
        {
            ("Slice" or "AsSpan" or "Add", > 1) => Offset(operands[0], operands[1]),
            ("Subtract", > 1) => Offset(operands[0], operands[1], sign: -1),
            ("AddByteOffset", _) => Address(operands[0]) + Number(operands[1]),
            ("AsSpan" or "As" or "AsRef" or "AsPointer" or "AsBytes" or "Cast", _) => Address(operands[0]),
            ("GetReference" or "GetArrayDataReference", _) => Address(operands[0]),
            _ => Unknown(call),
        };
    }

    private Position Element(IOperation buffer, IOperation index) => index switch
    {
        IRangeOperation { LeftOperand: { } start } => Offset(buffer, start),
        IRangeOperation => Address(buffer),
        _ => Offset(buffer, index),
    };

    private Position Unknown(IOperation value)
    {
        if (value.Variable() is { } variable)
        {
            return Position.Unknown(variable);
        }

        string text = value.Syntax.ToString();
        Opaque[text] = value;
        return Position.Unknown(text);
    }
}
