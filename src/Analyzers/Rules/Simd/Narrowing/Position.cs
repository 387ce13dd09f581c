namespace Headroom.Analyzers.Rules.Simd;

/// <summary>An index or an address: a constant plus multiples of unknowns. An unknown is a variable, or the text of an expression that is not linear.</summary>
internal sealed record Position(long Constant, IReadOnlyList<Position.Term> Terms)
{
    public bool IsConstant => Terms.Count == 0;

    public static Position Of(long constant) => new(constant, Array.Empty<Term>());

    public static Position Unknown(object key) => new(0, new Term[] { new(key, 1) });

    public static Position operator +(Position left, Position right)
    {
        var terms = new List<Term>(left.Terms);
        foreach (var added in right.Terms)
        {
            if (terms.FindIndex(term => term.Key.Equals(added.Key)) is var at and >= 0)
            {
                terms[at] = added with { Factor = terms[at].Factor + added.Factor };
            }
            else
            {
                terms.Add(added);
            }
        }

        return new(left.Constant + right.Constant, terms.FindAll(term => term.Factor != 0));
    }

    public static Position operator -(Position left, Position right) => left + (right * -1);

    public static Position operator *(Position value, long factor) => factor == 0 ? Of(0) : value.Map(part => part * factor);

    /// <summary>Null if that would leave a remainder.</summary>
    public Position? DividedBy(long divisor) => Constant % divisor == 0 && Terms.All(term => term.Factor % divisor == 0) ? Map(part => part / divisor) : null;

    public bool HasSameTermsAs(Position other) => (this - other).IsConstant;

    private Position Map(Func<long, long> change) => new(change(Constant), Terms.Select(term => new Term(term.Key, change(term.Factor))).ToList());

    public sealed record Term(object Key, long Factor);
}

/// <summary>Reads indexes and addresses as <see cref="Position"/> values, either as they are or as they would be in the narrow copy.</summary>
/// <param name="constant">The value of a constant or of a vector's count, or null for any other operation.</param>
/// <param name="definition">The expression that a local stands for, if it is to be read through.</param>
internal sealed class PositionReader(Func<IOperation, long?> constant, Func<IOperation, IOperation?> definition, int vectorBytes)
{
    /// <summary>The expressions that became unknowns.</summary>
    public Dictionary<object, IOperation> Opaque { get; } = [];

    public static bool IsBuffer(IOperation value) => value.Type is IPointerTypeSymbol or IArrayTypeSymbol || value.Type.IsSpan() || (value.Variable() is { } variable && Places.IsReference(variable) && !value.Type.IsSimple())
        || value.Type.IsString();

    public Position Number(IOperation value)
    {
        Operations.GuardStack();
        if (constant(value) is { } known)
        {
            return Position.Of(known);
        }

        if (definition(value) is { } defined)
        {
            return Number(defined);
        }

        switch (value)
        {
            case IConversionOperation conversion:
                return Number(conversion.Operand);
            case { Type: IPointerTypeSymbol }:
                return Address(value);
            case IBinaryOperation { OperatorKind: BinaryOperatorKind.Subtract, RightOperand.Type: IPointerTypeSymbol } distance:
                return (Address(distance.LeftOperand) - Address(distance.RightOperand)).DividedBy(SizeOf(distance.LeftOperand)) ?? Unknown(value);
            case IPropertyReferenceOperation { Property.Name: "Length", Instance: { } span } when span.Type.IsSpan() && span.Variable() is { } variable && !WideTypes.IsIn(span.Type):
                // Slicing a span moves its start towards a fixed end.
                return Position.Unknown("end of " + variable.Name) - Position.Unknown(variable);
            case IBinaryOperation { OperatorKind: BinaryOperatorKind.Add or BinaryOperatorKind.Subtract or BinaryOperatorKind.Multiply or BinaryOperatorKind.LeftShift } binary:
                var (left, right) = (Number(binary.LeftOperand), Number(binary.RightOperand));
                return binary.OperatorKind switch
                {
                    BinaryOperatorKind.Add => left + right,
                    BinaryOperatorKind.Subtract => left - right,
                    BinaryOperatorKind.Multiply when left.IsConstant => right * left.Constant,
                    BinaryOperatorKind.Multiply when right.IsConstant => left * right.Constant,
                    BinaryOperatorKind.LeftShift when right.IsConstant => left * (1L << (int)right.Constant),
                    _ => Unknown(value),
                };
            default:
                return Unknown(value);
        }
    }

    /// <summary>Where a pointer, reference, span or array starts, in bytes. A variable counts in its own elements.</summary>
    public Position Address(IOperation value)
    {
        Operations.GuardStack();
        if (definition(value) is { } defined)
        {
            return Address(defined);
        }

        var children = value.ChildOperations.Select(child => (child as IArgumentOperation)?.Value ?? child).ToList();
        return value switch
        {
            IConversionOperation or IAddressOfOperation => Address(children[0]),
            IBinaryOperation { OperatorKind: BinaryOperatorKind.Add or BinaryOperatorKind.Subtract, RightOperand.Type: not IPointerTypeSymbol } sum =>
                Offset(sum.LeftOperand, sum.RightOperand, sum.OperatorKind == BinaryOperatorKind.Add ? 1 : -1),
            IInvocationOperation { TargetMethod: var method } when method.IsFramework() && children.Count > 0 => method.Name switch
            {
                "Slice" or "AsSpan" or "Add" when children.Count > 1 => Offset(children[0], children[1]),
                "Subtract" when children.Count > 1 => Offset(children[0], children[1], -1),
                "AddByteOffset" => Address(children[0]) + Number(children[1]),
                "AsSpan" or "As" or "AsRef" or "AsPointer" or "AsBytes" or "Cast" or "GetReference" or "GetArrayDataReference" => Address(children[0]),
                _ => Unknown(value),
            },
            IArrayElementReferenceOperation or IImplicitIndexerReferenceOperation or IPropertyReferenceOperation { Property.IsIndexer: true } or { Kind: OperationKind.None } when children.Count == 2 =>
                children[1] is not IRangeOperation range ? Offset(children[0], children[1]) : range.LeftOperand is { } start ? Offset(children[0], start) : Address(children[0]),
            { Kind: OperationKind.None } when children.Count == 1 => Address(children[0]),
            _ => Unknown(value) * SizeOf(value),
        };
    }

    public Position Offset(IOperation buffer, IOperation index, int sign = 1) => Address(buffer) + (Number(index) * (sign * SizeOf(buffer)));

    /// <summary>The size of a buffer's elements.</summary>
    public int SizeOf(IOperation buffer) => WideTypes.IsIn(buffer.Type) ? vectorBytes : buffer.Type.IsString() ? 2 : (Lane.Of(buffer.Type)?.Bits ?? 8) / 8;

    private Position Unknown(IOperation value)
    {
        if (value.Variable() is { } variable)
        {
            return Position.Unknown(variable);
        }

        Opaque[value.Syntax.ToString()] = value;
        return Position.Unknown(value.Syntax.ToString());
    }
}
