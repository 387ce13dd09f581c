namespace Headroom.Analyzers.Analysis;

/// <summary>The sizes and limits of the built-in numeric types, and the conversions between them that lose nothing.</summary>
internal static class Numbers
{
    /// <summary>The size in bytes of an integer of fixed size, a <c>char</c>, a <c>bool</c> or an enum, whose equality is that of their bits. Otherwise 0.</summary>
    public static int BitwiseSize(this ITypeSymbol? type) => ((type as INamedTypeSymbol)?.EnumUnderlyingType ?? type)?.SpecialType switch
    {
        SpecialType.System_Boolean or SpecialType.System_Byte or SpecialType.System_SByte => 1,
        SpecialType.System_Char or SpecialType.System_Int16 or SpecialType.System_UInt16 => 2,
        SpecialType.System_Int32 or SpecialType.System_UInt32 => 4,
        SpecialType.System_Int64 or SpecialType.System_UInt64 => 8,
        _ => 0,
    };

    /// <summary>Whether this is an integer of fixed size or a <c>char</c>.</summary>
    public static bool IsWhole(this ITypeSymbol? type) => type?.SpecialType is >= SpecialType.System_Char and <= SpecialType.System_UInt64;

    public static bool IsSigned(this ITypeSymbol? type) =>
        type?.SpecialType is SpecialType.System_SByte or SpecialType.System_Int16 or SpecialType.System_Int32 or SpecialType.System_Int64;

    /// <summary>The least and the greatest value of a type that <see cref="IsWhole"/>.</summary>
    public static (decimal Least, decimal Most) Limits(this ITypeSymbol type)
    {
        decimal most = ulong.MaxValue >> (64 - (8 * type.BitwiseSize()) + (type.IsSigned() ? 1 : 0));
        return (type.IsSigned() ? -most - 1 : 0, most);
    }

    /// <summary>The value of a constant of a type that <see cref="IsWhole"/>.</summary>
    public static decimal? WholeConstant(this IOperation operation) => !operation.Type.IsWhole() ? null : operation.ConstantValue.Value is ulong large ? large : operation.IntegerConstant();

    /// <summary>Whether every value that the expression may have is one of <paramref name="type"/>.</summary>
    public static bool FitsIn(this IOperation value, ITypeSymbol type)
    {
        value = value.WithoutWidening();
        if (!value.Type.IsWhole() || !type.IsWhole())
        {
            return value.Type.IsSameAs(type);
        }

        var (least, most) = value.WholeConstant() is { } constant ? (constant, constant) : value.Type!.Limits();
        return least >= type.Limits().Least && most <= type.Limits().Most;
    }

    /// <summary>Strips the conversions between whole numbers that keep every value.</summary>
    public static IOperation WithoutWidening(this IOperation value)
    {
        while (value is IConversionOperation { OperatorMethod: null, Type: { } to, Operand.Type: { } from } conversion && to.IsWhole() && from.IsWhole()
            && from.Limits().Least >= to.Limits().Least && from.Limits().Most <= to.Limits().Most)
        {
            value = conversion.Operand;
        }

        return value;
    }

    /// <summary>Whether integer arithmetic written at this place throws when it overflows.</summary>
    public static bool IsInCheckedContext(this IOperation statement) =>
        statement.Syntax.Ancestors().FirstOrDefault(outer => outer is CheckedStatementSyntax or CheckedExpressionSyntax) is { } context
            ? context.Kind() is SyntaxKind.CheckedStatement or SyntaxKind.CheckedExpression
            : statement.SemanticModel!.Compilation.Options.CheckOverflow;

    /// <summary>The comparison that holds with the operands exchanged.</summary>
    public static BinaryOperatorKind Mirrored(this BinaryOperatorKind kind) => kind switch
    {
        BinaryOperatorKind.LessThan => BinaryOperatorKind.GreaterThan,
        BinaryOperatorKind.LessThanOrEqual => BinaryOperatorKind.GreaterThanOrEqual,
        BinaryOperatorKind.GreaterThan => BinaryOperatorKind.LessThan,
        BinaryOperatorKind.GreaterThanOrEqual => BinaryOperatorKind.LessThanOrEqual,
        _ => kind,
    };

    /// <summary>The comparison of whole numbers that holds when this one does not. <c>None</c> for any other operator.</summary>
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
}
