using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Analysis;

/// <summary>Tells from its surroundings what an expression does with the variable, field or element that it names.</summary>
internal static class Places
{
    /// <summary>Whether the parent's kind alone shows that the place is only read, as most are. False means "look closer".</summary>
    [MethodImpl(Operations.Hot)]
    public static bool IsPlainRead(IOperation place) => place.Parent?.Kind switch
    {
        OperationKind.Binary or OperationKind.Unary or OperationKind.ArrayElementReference or OperationKind.ArrayCreation => true,
        OperationKind.CompoundAssignment => ((IAssignmentOperation)place.Parent).Target != place,
        OperationKind.Argument => ((IArgumentOperation)place.Parent).Parameter is { RefKind: RefKind.None } && place.Syntax.Parent is not RefExpressionSyntax,
        _ => false,
    };

    /// <summary>Whether the place is stored to, in whole or in part, or is handed to something that may store to it.</summary>
    [MethodImpl(Operations.Hot)]
    public static bool MayBeWritten(IOperation place)
    {
        if (IsPlainRead(place))
        {
            return false;
        }

        place = OutermostPart(place);
        return IsStoredTo(place) || IsBoundByReference(place) || IsReceiverOfMutator(place)
            || place.Parent is IArgumentOperation { Parameter.RefKind: RefKind.Ref or RefKind.Out };
    }

    /// <summary>Whether this is the target of an assignment of any kind, an increment or a deconstruction.</summary>
    [MethodImpl(Operations.Hot)]
    public static bool IsStoredTo(IOperation place)
    {
        var user = place.Parent;
        while (user?.Kind is OperationKind.Tuple or OperationKind.DeclarationExpression)
        {
            (place, user) = (user, user.Parent);
        }

        return user?.Kind switch
        {
            OperationKind.SimpleAssignment or OperationKind.CompoundAssignment or OperationKind.CoalesceAssignment or OperationKind.DeconstructionAssignment => ((IAssignmentOperation)user).Target == place,
            OperationKind.Increment or OperationKind.Decrement => true,
            OperationKind.Loop => (user as IForEachLoopOperation)?.LoopControlVariable == place,
            _ => false,
        };
    }

    /// <summary>Whether a reference to the place may outlive the expression.</summary>
    public static bool IsAddressTaken(IOperation place)
    {
        place = OutermostPart(place);
        return IsBoundByReference(place) || place.Parent switch
        {
            IArgumentOperation { Parameter.RefKind: not RefKind.None, Parent: { } call } => MayReturnReference(call),
            IInvocationOperation or IPropertyReferenceOperation => place.Type.MayBeMutableStruct() && !place.Type!.IsRefLikeType && MayReturnReference(place.Parent),
            IConversionOperation { Type: var type } => place.Type is { IsValueType: true, IsRefLikeType: false } && type.IsSpan(),
            _ => false,
        };
    }

    /// <summary>Whether this is a <c>ref</c> local or a parameter passed by reference, which names some other place.</summary>
    [MethodImpl(Operations.Hot)]
    public static bool IsReference(ISymbol variable) => variable is ILocalSymbol { RefKind: not RefKind.None } or IParameterSymbol { RefKind: not RefKind.None };

    /// <summary>Whether this is a primary constructor's parameter, which other members share like a field.</summary>
    public static bool IsState(ISymbol variable) =>
        variable is IParameterSymbol { ContainingSymbol: IMethodSymbol { MethodKind: MethodKind.Constructor } constructor }
        && constructor.DeclaringSyntaxReferences.Any(declaration => declaration.GetSyntax() is TypeDeclarationSyntax);

    public static bool IsMutableState(ISymbol variable) => IsState(variable) && !Members.IsFixedAfterConstruction(variable);

    /// <summary>Widens <c>point</c> to <c>point.X</c> while the place is a struct, since a store to a part changes the whole.</summary>
    private static IOperation OutermostPart(IOperation place)
    {
        while (place.Parent is { Kind: OperationKind.FieldReference or OperationKind.InlineArrayAccess } part && place.Type is { IsReferenceType: false }
            && (part is not IInlineArrayAccessOperation element || element.Instance == place))
        {
            place = part;
        }

        return place;
    }

    private static bool IsBoundByReference(IOperation place) =>
        place.Parent is IAddressOfOperation || place.Syntax.Parent is RefExpressionSyntax or MakeRefExpressionSyntax
        || (place.Parent is IConversionOperation { Type: var type } && place.Type is { IsValueType: true, IsRefLikeType: false } && type.Is("System.Span`1"));

    private static bool IsReceiverOfMutator(IOperation place) => place.Type.MayBeMutableStruct() && place.Parent switch
    {
        IInvocationOperation call => !call.TargetMethod.IsReadOnly,
        IPropertyReferenceOperation { Property: var property } user =>
            IsStoredTo(user) ? property.SetMethod?.IsReadOnly != true : property.GetMethod?.IsReadOnly != true && Members.BackingField(user) is null,
        IImplicitIndexerReferenceOperation or IEventReferenceOperation => true,
        _ => false,
    };

    private static bool MayReturnReference(IOperation call) =>
        call.Type is { IsRefLikeType: true } or { TypeKind: TypeKind.Pointer }
        || call is IInvocationOperation { TargetMethod.RefKind: not RefKind.None } or IPropertyReferenceOperation { Property.RefKind: not RefKind.None };
}
