namespace Headroom.Analyzers.Rules.Allocations;

/// <summary>A call of <c>Enum.GetValues</c> or <c>GetNames</c>, which makes a new array each time.</summary>
/// <param name="Value">The call, with its cast to an array if it has one.</param>
internal sealed record EnumTable(IOperation Value, INamedTypeSymbol Type, bool HasNames)
{
    /// <summary>Whether a loop unboxes each value from a plain <c>Array</c>, which a typed one would spare.</summary>
    public bool IsUnboxedByLoop =>
        Value.Type is not IArrayTypeSymbol
        && Loop.Of(CodeMotion.Outermost(Value).Parent) is { Item: { } item, Syntax: ForEachStatementSyntax loop }
        && !loop.Type.IsVar
        && item.Type.IsSameAs(Type);

    public static EnumTable? Of(IInvocationOperation call)
    {
        var method = call.TargetMethod;
        var type = method.TypeArguments.FirstOrDefault() ?? (call.Arguments.For(0) as ITypeOfOperation)?.TypeOperand;

        // An enum in a generic type may depend on the method's own type parameters.
        if (method.ContainingType.SpecialType != SpecialType.System_Enum
            || type is not INamedTypeSymbol { TypeKind: TypeKind.Enum, IsGenericType: false } known)
        {
            return null;
        }

        var value = call.Parent is IConversionOperation { IsImplicit: false, Type: IArrayTypeSymbol array } cast
            && array is { Rank: 1 }
            && array.ElementType.IsSameAs(known)
                ? cast
                : (IOperation)call;
        return new(value, known, method.Name == "GetNames");
    }
}
