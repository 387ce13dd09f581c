namespace Headroom.Analyzers.Semantics;

/// <summary>Pure code may still give another object each time, so that one result cannot stand for several.</summary>
internal static class NewObjects
{
    public static bool MayBeMadeIn(IOperation expression) =>
        !expression.ConstantValue.HasValue && expression.Has(MayBeMadeBy);

    /// <summary>Whether one step may give a new object, a box or a string among them.</summary>
    public static bool MayBeMadeBy(IOperation step) => step switch
    {
        { Type: null or { IsValueType: true } } or { ConstantValue.HasValue: true } => false,
        IConversionOperation { OperatorMethod: null } conversion =>
            conversion.GetConversion() is { IsIdentity: false, IsReference: false, IsDefaultLiteral: false },
        ILocalReferenceOperation or IParameterReferenceOperation or IInstanceReferenceOperation => false,
        IFieldReferenceOperation or IPropertyReferenceOperation or IArrayElementReferenceOperation => false,
        IDefaultValueOperation or IConditionalOperation or ICoalesceOperation => false,
        _ => true,
    };
}
