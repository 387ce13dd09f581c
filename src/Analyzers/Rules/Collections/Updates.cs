namespace Headroom.Analyzers.Rules.Collections;

/// <summary>Increments and compound assignments that can be spelled out as <c>target = old + amount</c>.</summary>
internal static class Updates
{
    public static SelfUpdate? Read(IOperation? operation) =>
        operation is not ISimpleAssignmentOperation
        && SelfUpdate.ReadAnyOperator(operation) is { } update
        && CanSpellOut(update)
            ? update
            : null;

    /// <summary>The binary operator as the source would write it.</summary>
    public static string Symbol(this SelfUpdate update) => update.Operation.Syntax switch
    {
        AssignmentExpressionSyntax compound => compound.OperatorToken.Text.TrimEnd('='),
        _ => update.Kind == BinaryOperatorKind.Add ? "+" : "-",
    };

    /// <summary>Whether the operator widens its result, as it does for <c>byte</c>.</summary>
    public static bool NeedsCast(this SelfUpdate update) =>
        update.Operation.Type.WithoutNullable()?.SpecialType
            is >= SpecialType.System_Char and <= SpecialType.System_UInt16;

    /// <summary>Zero in every bit, which <c>-0.0</c> and <c>0.00m</c> are not.</summary>
    public static bool IsZero(IOperation? value) => value?.ConstantValue.Value switch
    {
        double number => BitConverter.DoubleToInt64Bits(number) == 0,
        float number => BitConverter.DoubleToInt64Bits(number) == 0,
        decimal number => decimal.GetBits(number).All(bits => bits == 0),
        _ => value.IntegerConstant() == 0,
    };

    private static bool CanSpellOut(SelfUpdate update)
    {
        var type = update.Operation.Type.WithoutNullable();
        if (update.Operation is not ICompoundAssignmentOperation compound)
        {
            // The value of `x++` is the old one, and that of an assignment is the new one.
            bool usesOldValue = update.IsPostfix && update.Operation.Parent is not IExpressionStatementOperation;
            return !usesOldValue && update.OperatorMethod is null && type.IsSimple();
        }

        if (type is null or { TypeKind: TypeKind.Dynamic } || compound.Value.Type?.TypeKind == TypeKind.Dynamic)
        {
            return false;
        }

        return update.OperatorMethod is null or { IsStatic: true }
            && (update.NeedsCast() || compound.OutConversion.IsImplicit);
    }
}
