namespace Headroom.Analyzers.Analysis;

/// <summary>What the declaration of an array, span or string shows about its shape.</summary>
internal static class Buffers
{
    /// <summary>The expression that made the buffer which a local always holds, or null.</summary>
    public static IOperation? Origin(IOperation buffer) =>
        buffer.WithoutImplicitConversions() is ILocalReferenceOperation local ? WithoutSpanConversion(Body.Of(local).OnlyValue(local.Local)) : null;

    /// <summary>Whether every dimension starts at index 0. Only a multidimensional array from elsewhere may not.</summary>
    public static bool StartsAtZero(IOperation buffer) => buffer.Type is not IArrayTypeSymbol { Rank: > 1 } || Origin(buffer) is IArrayCreationOperation;

    /// <summary>Whether <paramref name="span"/> is memory that this call has just made, which neither an array nor a parameter can name.</summary>
    public static bool IsScratch(IOperation span, IOperation other) =>
        span.Type.IsSpan() && IsNew(span) && !Expressions.AreSame(span, other)
        && (IsNew(other) || (other.Variable() is IParameterSymbol parameter && parameter.ContainingSymbol.IsSameAs(span.Variable()!.ContainingSymbol) && Body.Of(other).IsNeverReassigned(parameter)));

    /// <summary>The expression that gave the buffer the length that it has at <paramref name="point"/>, or else another buffer that had the same length when this one was made.</summary>
    public static (IOperation? Size, IOperation? Original) SizeOf(IOperation buffer, int dimension, IOperation point) => Origin(buffer) switch
    {
        IArrayCreationOperation creation when dimension < creation.DimensionSizes.Length => (creation.DimensionSizes[dimension], null),
        { Syntax: StackAllocArrayCreationExpressionSyntax { Initializer: null } } stack => (stack.ChildOperations.FirstOrDefault(), null),
        IInvocationOperation { TargetMethod: { Name: "Slice", Parameters.Length: 2 } method } call when method.ContainingType.IsSpan() => (call.Arguments.For(1), null),
        IInvocationOperation { Arguments.Length: 3 } call when call.TargetMethod.Is("System.MemoryExtensions", "AsSpan") => (call.Arguments.For(2), null),
        IInvocationOperation { TargetMethod.Name: "ToCharArray" or "ToArray", Arguments.IsEmpty: true, Instance: { } source } when source.Type.IsString() || source.Type.IsSpan() => (null, source),
        IConversionOperation { Operand: IInvocationOperation { TargetMethod.Name: "Clone", Instance: { } source } } cast when source.Type.IsSameAs(cast.Type) && source.Type is IArrayTypeSymbol => (null, source),
        ILocalReferenceOperation or IParameterReferenceOperation or IFieldReferenceOperation when Origin(buffer) is { } source && source.Type.IsSameAs(buffer.Type) => (null, source),
        null => ((buffer is IFieldReferenceOperation field ? ArrayFields.SizeOf(field, dimension) : null)
            ?? Assignments.LatestArray(buffer, point)?.DimensionSizes.ElementAtOrDefault(dimension), null),
        _ => (null, null),
    };

    private static bool IsNew(IOperation buffer) => Origin(buffer) is IArrayCreationOperation or { Syntax: StackAllocArrayCreationExpressionSyntax };

    private static IOperation? WithoutSpanConversion(IOperation? value) =>
        value is IConversionOperation { Operand: IArrayCreationOperation creation } && value.Type.IsSpan() ? creation : value?.WithoutImplicitConversions();
}
