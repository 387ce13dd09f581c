namespace Headroom.Analyzers.Semantics;

/// <summary>Tells from its surroundings what an expression does with the variable, field or element it names.</summary>
internal static class Places
{
    /// <summary>Whether the place is stored to, in whole or in part, or is handed to something that may be.</summary>
    public static bool MayBeWritten(IOperation place)
    {
        place = OutermostPart(place);
        return IsStoredTo(place)
            || IsBoundByReference(place)
            || IsReceiverOfMutator(place)
            || place.Parent is IArgumentOperation { Parameter.RefKind: RefKind.Ref or RefKind.Out };
    }

    /// <summary>Whether this is the target of an assignment of any kind, an increment or a deconstruction.</summary>
    public static bool IsStoredTo(IOperation place)
    {
        while (place.Parent is ITupleOperation or IDeclarationExpressionOperation)
        {
            place = place.Parent;
        }

        return place.Parent switch
        {
            IAssignmentOperation assignment => assignment.Target == place,
            IIncrementOrDecrementOperation => true,
            IForEachLoopOperation loop => loop.LoopControlVariable == place,
            _ => false,
        };
    }

    /// <summary>Whether a reference to the place may outlive the expression.</summary>
    public static bool IsAddressTaken(IOperation place)
    {
        place = OutermostPart(place);
        return IsBoundByReference(place) || place.Parent switch
        {
            IArgumentOperation { Parameter.RefKind: not RefKind.None, Parent: { } call } argument =>
                MayKeepReference(call, argument),
            IInvocationOperation or IPropertyReferenceOperation =>
                IsReceiverByReference(place) && !place.Type!.IsRefLikeType && MayKeepReference(place.Parent, null),
            IConversionOperation conversion => IsInlineArrayToSpan(conversion),
            _ => false,
        };
    }

    /// <summary>Whether this is a <c>ref</c> local or parameter, which names some other place.</summary>
    public static bool IsReference(ISymbol variable) =>
        variable is ILocalSymbol { RefKind: not RefKind.None } or IParameterSymbol { RefKind: not RefKind.None };

    /// <summary>Whether this is a primary constructor's parameter, which other members share like a field.</summary>
    public static bool IsState(ISymbol variable) =>
        variable is IParameterSymbol { ContainingSymbol: IMethodSymbol { MethodKind: MethodKind.Constructor } owner }
        && owner.DeclaringSyntaxReferences.Any(declaration => declaration.GetSyntax() is TypeDeclarationSyntax);

    public static bool IsMutableState(ISymbol variable) =>
        IsState(variable) && !Members.IsFixedAfterConstruction(variable);

    /// <summary>Widens <c>point</c> to <c>point.X</c>, since a store to a part of a struct changes the whole.</summary>
    private static IOperation OutermostPart(IOperation place)
    {
        while (place.Type is { IsReferenceType: false } && IsWholeOf(place, place.Parent))
        {
            place = place.Parent!;
        }

        return place;
    }

    private static bool IsWholeOf(IOperation place, IOperation? part) =>
        part is IFieldReferenceOperation || (part is IInlineArrayAccessOperation element && element.Instance == place);

    private static bool IsBoundByReference(IOperation place) =>
        place.Parent is IAddressOfOperation
        || place.Syntax.Parent is RefExpressionSyntax or MakeRefExpressionSyntax
        || (place.Parent is IConversionOperation conversion && IsInlineArrayToWritableSpan(conversion));

    private static bool IsInlineArrayToWritableSpan(IConversionOperation conversion) =>
        IsInlineArrayToSpan(conversion) && conversion.Type.Is("System.Span`1");

    private static bool IsInlineArrayToSpan(IConversionOperation conversion) =>
        conversion.Operand.Type is { IsValueType: true, IsRefLikeType: false } && conversion.Type.IsSpan();

    /// <summary>An extension block may take even an <c>int</c> by <c>ref</c>, which Roslyn 4.8 cannot tell.</summary>
    private static bool IsReceiverByReference(IOperation place) =>
        place.Type.MayBeMutableStruct() || IsStructReceiverOfExtension(place);

    private static bool IsStructReceiverOfExtension(IOperation place) =>
        place.Type is { IsReferenceType: false } && place.Parent.Callee().IsExtension();

    private static bool IsReceiverOfMutator(IOperation place)
    {
        if (IsStructReceiverOfExtension(place))
        {
            return true;
        }

        return place.Type.MayBeMutableStruct() && place.Parent switch
        {
            IInvocationOperation call => !call.TargetMethod.IsReadOnly,
            IPropertyReferenceOperation use when IsStoredTo(use) => use.Property.SetMethod?.IsReadOnly != true,
            IPropertyReferenceOperation use =>
                use.Property.GetMethod?.IsReadOnly != true && Members.BackingField(use) is null,
            IImplicitIndexerReferenceOperation or IEventReferenceOperation => true,
            _ => HasImplicitCallsMadeOnIt(place),
        };
    }

    /// <summary>
    /// The compiler calls <c>GetEnumerator</c>, <c>Deconstruct</c> and their kin on the place itself.
    /// </summary>
    private static bool HasImplicitCallsMadeOnIt(IOperation place)
    {
        var value = place.Parent is IConversionOperation { IsImplicit: true } conversion ? conversion : place;
        return place.Syntax.Parent is SpreadElementSyntax || value.Parent switch
        {
            IForEachLoopOperation or IAwaitOperation or IDeconstructionAssignmentOperation => true,
            IIsPatternOperation or ISwitchOperation or ISwitchExpressionOperation =>
                value.Parent.Has(part => part is IRecursivePatternOperation or IListPatternOperation),
            IConditionalAccessOperation => true,
            _ => false,
        };
    }

    /// <summary>
    /// Whether a call can hand back a reference, in its result or in a <c>ref struct</c> that it sets.
    /// </summary>
    private static bool MayKeepReference(IOperation call, IArgumentOperation? source)
    {
        if (call.Type is { IsRefLikeType: true } or { TypeKind: TypeKind.Pointer })
        {
            return true;
        }

        bool returnsByReference = call.Callee()
            is IMethodSymbol { RefKind: not RefKind.None } or IPropertySymbol { RefKind: not RefKind.None };
        return returnsByReference
            || call.ChildOperations.Any(other => other != source && other
                is IArgumentOperation { Parameter: { RefKind: RefKind.Ref or RefKind.Out, Type.IsRefLikeType: true } });
    }
}
