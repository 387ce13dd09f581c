namespace Headroom.Analyzers.Semantics;

/// <summary>The places that can be named without evaluating anything, and so can serve as a loop's counters.</summary>
internal static class SimplePlaces
{
    /// <summary>Whether this names a variable, or a field or auto-property of this object or of a type.</summary>
    public static bool IsSimplePlace(this IOperation place) => place switch
    {
        IFieldReferenceOperation { Instance: null or IInstanceReferenceOperation } field => !field.Field.IsVolatile,
        IPropertyReferenceOperation { Instance: null or IInstanceReferenceOperation } property =>
            Members.BackingField(property) is IPropertySymbol,
        _ => place.Variable() is not null,
    };

    /// <summary>Whether a value written to the place can still be read after an exception.</summary>
    public static bool SurvivesThrow(this IOperation place)
    {
        if (place.Variable() is not { } variable || Places.IsReference(variable) || Places.IsState(variable))
        {
            return true;
        }

        var body = Body.Of(place);
        return body.IsCaptured(variable) || body.IsAddressTaken(variable)
            || place.Nearest(OperationKind.Try) is not null;
    }
}
