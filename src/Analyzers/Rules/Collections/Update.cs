namespace Headroom.Analyzers.Rules.Collections;

/// <summary>An increment or a compound assignment that can be spelled out as <c>target = old + amount</c>.</summary>
/// <param name="Amount">Null for <c>++</c> and <c>--</c>.</param>
/// <param name="NeedsCast">Whether the operator widens its result, as it does for <c>byte</c>.</param>
internal sealed record Update(IOperation Operation, IOperation Target, string Operator, IOperation? Amount, bool NeedsCast)
{
    public static Update? Of(IOperation? operation)
    {
        var type = operation?.Type.WithoutNullable();
        bool isSmall = type?.SpecialType is >= SpecialType.System_Char and <= SpecialType.System_UInt16;
        return operation switch
        {
            IIncrementOrDecrementOperation step when type.IsSimple() && (!step.IsPostfix || step.Parent is IExpressionStatementOperation) =>
                new(step, step.Target, step.Kind == OperationKind.Increment ? "+" : "-", null, isSmall),
            ICompoundAssignmentOperation { Syntax: AssignmentExpressionSyntax syntax, OperatorMethod: null or { IsStatic: true } } compound
                when type is { TypeKind: not TypeKind.Dynamic } && compound.Value.Type?.TypeKind != TypeKind.Dynamic && (isSmall || compound.OutConversion.IsImplicit) =>
                new(compound, compound.Target, syntax.OperatorToken.Text.TrimEnd('='), compound.Value, isSmall),
            _ => null,
        };
    }
}
