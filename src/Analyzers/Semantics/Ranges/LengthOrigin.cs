namespace Headroom.Analyzers.Semantics;

/// <summary>Where one length of an array, span or string comes from. One of the two parts is set.</summary>
/// <param name="Size">The expression that gave the length.</param>
/// <param name="Original">Another buffer, which had the same length when this one was made.</param>
internal sealed record LengthOrigin(IOperation? Size = null, IOperation? Original = null)
{
    /// <summary>For the buffer that a variable or field holds at a point, unless that is null.</summary>
    public static LengthOrigin? OfPlace(IOperation place, int dimension, IOperation point)
    {
        if (place is ILocalReferenceOperation local && Body.Of(local).OnlyValue(local.Local) is { } value)
        {
            return OfValue(value, dimension);
        }

        if (place is IFieldReferenceOperation field && ArrayFields.SizeOf(field, dimension) is { } size)
        {
            return new(size);
        }

        return Assignments.LatestArray(place, point) is { } creation ? OfValue(creation, dimension) : null;
    }

    /// <summary>For the buffer that an expression gives.</summary>
    public static LengthOrigin? OfValue(IOperation value, int dimension)
    {
        Operations.GuardStack();
        return value switch
        {
            IArrayCreationOperation creation => new(creation.DimensionSizes.ElementAtOrDefault(dimension)),
            IConversionOperation conversion => OfConversion(conversion, dimension),
            { Syntax: StackAllocArrayCreationExpressionSyntax { Initializer: null } } =>
                new(value.ChildOperations.FirstOrDefault()),
            IInvocationOperation call => OfCall(call, dimension),
            ICoalesceOperation coalesce when coalesce.WhenNull.WithoutImplicitConversions() is IThrowOperation =>
                OfValue(coalesce.Value, dimension),
            ILocalReferenceOperation or IParameterReferenceOperation or IMemberReferenceOperation =>
                new(Original: value),
            _ => null,
        };
    }

    private static LengthOrigin? OfConversion(IConversionOperation conversion, int dimension)
    {
        var operand = conversion.Operand;
        if (operand is IInvocationOperation { Instance: { } cloned } call
            && call.TargetMethod.Is("System.Array", "Clone"))
        {
            return conversion.Type is IArrayTypeSymbol && cloned.Type.IsSameAs(conversion.Type)
                ? new(Original: cloned)
                : null;
        }

        if (conversion.OperatorMethod?.IsFramework() == false)
        {
            return null;
        }

        bool keepsLength = conversion.Type.IsSpan()
            ? KeepsLengthAsSpan(operand)
            : conversion.Type is IArrayTypeSymbol && operand.Type is IArrayTypeSymbol;
        return keepsLength ? OfValue(operand, dimension) : null;
    }

    private static LengthOrigin? OfCall(IInvocationOperation call, int dimension)
    {
        var (method, arguments) = (call.TargetMethod, call.Arguments);
        if (method.Is("System.MemoryExtensions", "AsSpan"))
        {
            return arguments.Length switch
            {
                1 when KeepsLengthAsSpan(arguments[0].Value) => OfValue(arguments[0].Value, dimension),
                3 => new(arguments.For(2)),
                _ => null,
            };
        }

        if (!method.ContainingType.IsSpan() && !method.ContainingType.IsString())
        {
            return null;
        }

        return (method.Name, arguments.Length) switch
        {
            ("Slice", 2) => new(arguments.For(1)),
            ("ToArray" or "ToCharArray", 0) => new(Original: call.Instance),
            _ => null,
        };
    }

    /// <summary>What is known of an array's length says nothing of null, which gives an empty span.</summary>
    private static bool KeepsLengthAsSpan(IOperation source) =>
        source.Type is IArrayTypeSymbol || source.Type.IsString()
            ? Nullness.IsNotNull(source)
            : source.Type.IsSpan() || source.Syntax is StackAllocArrayCreationExpressionSyntax;
}
