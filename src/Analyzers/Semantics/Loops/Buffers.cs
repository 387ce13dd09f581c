namespace Headroom.Analyzers.Semantics;

/// <summary>What the declaration of an array, span or string shows about its storage.</summary>
internal static class Buffers
{
    /// <summary>The expression that made the buffer which a local always holds, or null.</summary>
    public static IOperation? Origin(IOperation buffer)
    {
        if (buffer.WithoutImplicitConversions() is not ILocalReferenceOperation local)
        {
            return null;
        }

        var value = Body.Of(local).OnlyValue(local.Local);
        return value is IConversionOperation { Operand: IArrayCreationOperation creation } && value.Type.IsSpan()
            ? creation
            : value?.WithoutImplicitConversions();
    }

    /// <summary>
    /// Whether every dimension starts at index 0. Only a multidimensional array from elsewhere may not.
    /// </summary>
    public static bool StartsAtZero(IOperation buffer) =>
        buffer.Type is not IArrayTypeSymbol { Rank: > 1 }
        || Origin(buffer) is IArrayCreationOperation
        || GridOrigins.IsMadeByNew(buffer);

    /// <summary>Whether a span is memory that this call has just made, which the other buffer cannot name.</summary>
    public static bool IsScratch(IOperation span, IOperation other)
    {
        if (!span.Type.IsSpan() || !IsNew(span) || Expressions.AreSame(span, other))
        {
            return false;
        }

        return IsNew(other) || IsParameterOf(span.Variable()!.ContainingSymbol, other);
    }

    private static bool IsNew(IOperation buffer) =>
        Origin(buffer) is IArrayCreationOperation or { Syntax: StackAllocArrayCreationExpressionSyntax };

    private static bool IsParameterOf(ISymbol function, IOperation value) =>
        value.Variable() is IParameterSymbol parameter
        && parameter.ContainingSymbol.IsSameAs(function)
        && Body.Of(value).IsNeverReassigned(parameter);
}
