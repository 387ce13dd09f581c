namespace Headroom.Analyzers.Semantics;

/// <summary>The sizes and limits of the built-in numeric types, and the conversions that lose nothing.</summary>
internal static class Numbers
{
    /// <summary>The size in bytes of a type of fixed size whose equality is that of its bits. Otherwise 0.</summary>
    public static int BitwiseSize(this ITypeSymbol? type) =>
        ((type as INamedTypeSymbol)?.EnumUnderlyingType ?? type)?.SpecialType switch
        {
            SpecialType.System_Boolean or SpecialType.System_Byte or SpecialType.System_SByte => 1,
            SpecialType.System_Char or SpecialType.System_Int16 or SpecialType.System_UInt16 => 2,
            SpecialType.System_Int32 or SpecialType.System_UInt32 => 4,
            SpecialType.System_Int64 or SpecialType.System_UInt64 => 8,
            _ => 0,
        };

    /// <summary>Whether this is an integer of fixed size or a <c>char</c>.</summary>
    public static bool IsWhole(this ITypeSymbol? type) =>
        type?.SpecialType is >= SpecialType.System_Char and <= SpecialType.System_UInt64;

    public static bool IsSigned(this ITypeSymbol? type) =>
        type?.SpecialType is SpecialType.System_SByte or SpecialType.System_Int16
            or SpecialType.System_Int32 or SpecialType.System_Int64;

    /// <summary>Whether a generic method can take elements of this type, and binds at compile time.</summary>
    public static bool CanBeTypeArgument(this ITypeSymbol? type) =>
        type?.TypeKind is not (null or TypeKind.Pointer or TypeKind.FunctionPointer or TypeKind.Dynamic);

    /// <summary>The least and the greatest value of a type that <see cref="IsWhole"/>.</summary>
    public static (decimal Least, decimal Most) Limits(this ITypeSymbol type)
    {
        int valueBits = (8 * type.BitwiseSize()) - (type.IsSigned() ? 1 : 0);
        decimal most = ulong.MaxValue >> (64 - valueBits);
        return (type.IsSigned() ? -most - 1 : 0, most);
    }

    /// <summary>The value of a constant of a type that <see cref="IsWhole"/>.</summary>
    public static decimal? WholeConstant(this IOperation operation) => operation.ConstantValue.Value switch
    {
        _ when !operation.Type.IsWhole() => null,
        ulong large => large,
        _ => operation.IntegerConstant(),
    };

    /// <summary>Whether the author gave a constant in it a name, which a fix must not replace by its number.</summary>
    public static bool HasNamedConstant(this IOperation value) => value.Has(part =>
        part is ILocalReferenceOperation { Local.IsConst: true }
        || (part is IFieldReferenceOperation { Field: { IsConst: true } constant } && !constant.IsFramework()));

    /// <summary>Whether every value that the expression may have is one of <paramref name="type"/>.</summary>
    public static bool FitsIn(this IOperation value, ITypeSymbol type)
    {
        value = value.WithoutWidening();
        if (!value.Type.IsWhole() || !type.IsWhole())
        {
            return value.Type.IsSameAs(type);
        }

        return type.Holds(value.WholeConstant() is { } constant ? (constant, constant) : value.Type!.Limits());
    }

    /// <summary>Strips the conversions between whole numbers that keep every value.</summary>
    public static IOperation WithoutWidening(this IOperation value)
    {
        while (value is IConversionOperation { OperatorMethod: null } conversion && IsWidening(conversion))
        {
            value = conversion.Operand;
        }

        return value;
    }

    /// <summary>Whether integer arithmetic written at this place throws when it overflows.</summary>
    public static bool IsInCheckedContext(this IOperation statement)
    {
        var context = statement.Syntax.Ancestors()
            .FirstOrDefault(outer => outer is CheckedStatementSyntax or CheckedExpressionSyntax);
        return context is null
            ? statement.SemanticModel!.Compilation.Options.CheckOverflow
            : context.Kind() is SyntaxKind.CheckedStatement or SyntaxKind.CheckedExpression;
    }

    /// <summary>The comparison that holds with the operands exchanged.</summary>
    public static BinaryOperatorKind Mirrored(this BinaryOperatorKind kind) => kind switch
    {
        BinaryOperatorKind.LessThan => BinaryOperatorKind.GreaterThan,
        BinaryOperatorKind.LessThanOrEqual => BinaryOperatorKind.GreaterThanOrEqual,
        BinaryOperatorKind.GreaterThan => BinaryOperatorKind.LessThan,
        BinaryOperatorKind.GreaterThanOrEqual => BinaryOperatorKind.LessThanOrEqual,
        _ => kind,
    };

    /// <summary>The comparison of whole numbers that holds when this one does not, or else <c>None</c>.</summary>
    public static BinaryOperatorKind Opposite(this BinaryOperatorKind kind) => kind switch
    {
        BinaryOperatorKind.LessThan => BinaryOperatorKind.GreaterThanOrEqual,
        BinaryOperatorKind.LessThanOrEqual => BinaryOperatorKind.GreaterThan,
        BinaryOperatorKind.GreaterThan => BinaryOperatorKind.LessThanOrEqual,
        BinaryOperatorKind.GreaterThanOrEqual => BinaryOperatorKind.LessThan,
        BinaryOperatorKind.Equals => BinaryOperatorKind.NotEquals,
        BinaryOperatorKind.NotEquals => BinaryOperatorKind.Equals,
        _ => BinaryOperatorKind.None,
    };

    private static bool IsWidening(IConversionOperation conversion) =>
        conversion.Type.IsWhole()
        && conversion.Operand.Type.IsWhole()
        && conversion.Type!.Holds(conversion.Operand.Type!.Limits());

    private static bool Holds(this ITypeSymbol type, (decimal Least, decimal Most) values) =>
        values.Least >= type.Limits().Least && values.Most <= type.Limits().Most;
}
