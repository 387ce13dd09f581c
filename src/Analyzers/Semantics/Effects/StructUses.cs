namespace Headroom.Analyzers.Semantics;

/// <summary>Tells whether a use of a struct can tell the variable that holds it from a copy.</summary>
internal static class StructUses
{
    /// <summary>Older targets do not mark these as <c>readonly</c>.</summary>
    private static readonly string[] ImmutableTypes =
    [
        "System.DateTime", "System.DateTimeOffset", "System.TimeSpan", "System.Guid",
        "System.Numerics.BigInteger", "System.Numerics.Complex",
    ];

    /// <summary>Whether the code around a place may change the value in it, or keep a reference to it.</summary>
    /// <remarks>
    /// Only uses on a short list are harmless. Many constructs call a member that the source does not name, such as
    /// <c>GetEnumerator</c> for a spread.
    /// </remarks>
    public static bool MayChange(IOperation place)
    {
        while (place is { Type.IsReferenceType: false, Parent: IFieldReferenceOperation part })
        {
            place = part;
        }

        if (Places.IsStoredTo(place) || Places.IsAddressTaken(place) || IsPassedByReference(place))
        {
            return true;
        }

        return IsMutable(place.Type) && !IsOnlyRead(place);
    }

    private static bool IsMutable(ITypeSymbol? type) =>
        type is { IsTupleType: true } || (type.MayBeMutableStruct() && !ImmutableTypes.Any(type.Is));

    private static bool IsPassedByReference(IOperation place) => place.Parent switch
    {
        IArgumentOperation argument => argument.Parameter?.RefKind is RefKind.Ref or RefKind.Out,

        // The Roslyn that we build against does not show whether an extension block takes its receiver by reference.
        IInvocationOperation or IMemberReferenceOperation =>
            place.Type is { IsReferenceType: false } && place.Parent.Callee().IsExtension(),
        _ => false,
    };

    private static bool IsOnlyRead(IOperation place) => place.Parent switch
    {
        IInvocationOperation call => call.TargetMethod.IsReadOnly,
        IPropertyReferenceOperation use => IsReadOnly(use),

        // The tree has an identity conversion around the collection of a foreach or a spread.
        IConversionOperation conversion => !conversion.Conversion.IsIdentity || !conversion.IsImplicit,
        IConditionalOperation choice => !choice.IsRef,
        IArgumentOperation or ISimpleAssignmentOperation or IVariableInitializerOperation or IReturnOperation
            or IFieldInitializerOperation or IPropertyInitializerOperation or IArrayInitializerOperation
            or IBinaryOperation or IUnaryOperation or ICompoundAssignmentOperation or ITupleOperation
            or IInterpolationOperation or ISwitchExpressionArmOperation or IWithOperation or INameOfOperation => true,
        _ => false,
    };

    private static bool IsReadOnly(IPropertyReferenceOperation use) =>
        !Places.IsStoredTo(use)
        && (use.Property.GetMethod?.IsReadOnly == true || Members.BackingField(use) is not null);
}
