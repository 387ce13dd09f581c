namespace Headroom.Analyzers.Rules.Simd;

/// <summary>The two readings of a part's index arithmetic: as it is, and as the narrow copy will have it.</summary>
internal sealed class IndexReadings
{
    private readonly WidePart _part;
    private readonly Dictionary<IOperation, long> _scaled = [];

    public IndexReadings(WidePart part)
    {
        _part = part;
        Wide = new(WideValue, Definition, part.Kernel.Width / 8);
        Narrow = new(NarrowValue, Definition, WidePart.NarrowBytes);
    }

    public PositionReader Wide { get; }

    public PositionReader Narrow { get; }

    public static IOperation? InitializerOf(ILocalReferenceOperation use)
    {
        var declaration = use.Local.DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax();
        return declaration is VariableDeclaratorSyntax
            ? (use.SemanticModel!.GetOperation(declaration) as IVariableDeclaratorOperation)?.Initializer?.Value
            : null;
    }

    /// <summary>Records that the copy has another number in this place.</summary>
    public void Scale(IOperation number, long narrowValue) => _scaled[number] = narrowValue;

    /// <summary>The expression that a local of the copy stands for, or null.</summary>
    public IOperation? Definition(IOperation value)
    {
        if (value.Type.IsWideVector()
            || value is not ILocalReferenceOperation { Local: var local } use
            || !_part.Declares(local))
        {
            return null;
        }

        if (!local.IsRef)
        {
            return Body.Of(use).OnlyValue(local);
        }

        bool isMoved = Body.Of(use).References(local)
            .Any(other => other.Parent is ISimpleAssignmentOperation { IsRef: true });
        return isMoved ? null : InitializerOf(use);
    }

    /// <summary>
    /// The value of a local from outside the copy that holds a known number, such as a vector's count.
    /// </summary>
    public long? OuterConstant(IOperation value)
    {
        if (!value.Type.IsInteger() || value.Variable() is not ILocalSymbol local || _part.Declares(local))
        {
            return null;
        }

        return Body.Of(value).OnlyValue(local) is { } defined && Wide.Number(defined) is { IsConstant: true } number
            ? number.Constant
            : null;
    }

    /// <summary>Whether a value is a number of whole vectors, in both the original and the copy.</summary>
    public bool CountsBlocks(IOperation value)
    {
        Operations.GuardStack();
        return value switch
        {
            IConversionOperation conversion => CountsBlocks(conversion.Operand),
            IPropertyReferenceOperation { Property.Name: "Length", Instance.Type: var type } => type.HoldsWideVector(),
            IBinaryOperation { OperatorKind: BinaryOperatorKind.Divide } division => Scales(division.RightOperand),
            IBinaryOperation { OperatorKind: BinaryOperatorKind.RightShift } shift =>
                _scaled.ContainsKey(shift.RightOperand),
            ILocalReferenceOperation use when _part.Declares(use.Local) =>
                InitializerOf(use) is { } first && !use.IsWithin(first) && CountsBlocks(first),
            _ => false,
        };
    }

    private bool Scales(IOperation divisor) =>
        Wide.Number(divisor) is { IsConstant: true } wide
            && wide.Constant == Narrow.Number(divisor).Constant * _part.Ratio;

    private long? WideValue(IOperation value) =>
        value.IntegerConstant() ?? Vectors.WideCount(value) ?? OuterConstant(value);

    private long? NarrowValue(IOperation value)
    {
        if (_scaled.TryGetValue(value, out long scaled))
        {
            return scaled;
        }

        // The scaled literal may lie inside a constant cast, or in the declaration of a local constant.
        if (value is IConversionOperation || Definition(value) is not null)
        {
            return null;
        }

        return value.IntegerConstant() ?? (Vectors.WideCount(value) / _part.Ratio) ?? OuterConstant(value);
    }
}
