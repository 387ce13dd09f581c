using System.Runtime.InteropServices;

namespace Headroom.Analyzers.Semantics;

/// <summary>Whether two accesses can touch the same memory. They can, unless something shows otherwise.</summary>
internal static class Aliasing
{
    public static bool MayOverlap(Access a, Access b) => (a.Kind, b.Kind) switch
    {
        _ when a.Kind > b.Kind => MayOverlap(b, a),
        (_, AccessKind.Culture) => false,
        (AccessKind.Variable, AccessKind.Variable) => a.Symbol.IsSameAs(b.Symbol),
        (AccessKind.Variable, AccessKind.Element) => IsSpanOverAnything(b) && IsAddressTaken(a),
        (AccessKind.Variable, AccessKind.Indirect) => IsAddressTaken(a),
        (AccessKind.Variable, _) => false,
        (AccessKind.Field, AccessKind.Field) => a.Symbol.IsSameAs(b.Symbol) || MayShareOffset(a.Symbol!, b.Symbol!),
        (AccessKind.Field, AccessKind.Element) => MayHoldSameBytes(a, b) && MayBeElement(a, b),
        (AccessKind.Field, AccessKind.Indirect) => MayHoldSameBytes(a, b),
        (AccessKind.Field, _) => MayImplement(a.Symbol!.ContainingType, b),
        (AccessKind.Element, AccessKind.Element) => MayAlias(a.Container!, b.Container!),
        (AccessKind.Element, AccessKind.Indirect) => !IsUnshared(a.Container!) && MayHoldSameBytes(a, b),
        (AccessKind.Element, _) => MayBeItem(a, b),
        (AccessKind.Collection, _) => MayAlias(a.Container!, b.Container!),
        _ => true,
    };

    /// <summary>Whether code that the analysis cannot see may change what <paramref name="read"/> reads.</summary>
    public static bool IsOpenToUnknownCode(Access read) => read.Kind switch
    {
        AccessKind.Variable => Body.Of(read.Operation).IsExposed(read.Symbol!),
        AccessKind.Field => !IsFixed(read),
        AccessKind.Element or AccessKind.Collection => !IsUnshared(read.Container!),
        _ => true,
    };

    /// <summary>Whether two arrays, spans, strings or collections may share storage.</summary>
    public static bool MayAlias(IOperation first, IOperation second)
    {
        (first, second) = (first.WithoutImplicitConversions(), second.WithoutImplicitConversions());
        if (first.Variable() is { } variable && variable.IsSameAs(second.Variable()))
        {
            return true;
        }

        return TypeAliasing.MayBeSameObject(first.Type, second.Type)
            && !IsNewerThan(first, second)
            && !IsNewerThan(second, first);
    }

    private static bool IsFixed(Access field) =>
        Members.IsFixedAfterConstruction(field.Symbol!, field.Operation.SemanticModel?.Compilation)
        && !IsPartOfThisStruct(field)
        && !HasExplicitLayout(field.Symbol!);

    /// <summary>A store to the variable that <c>this</c> refers to replaces even its read-only fields.</summary>
    private static bool IsPartOfThisStruct(Access field) =>
        field.Symbol is { IsStatic: false, ContainingType.IsValueType: true }
        && (field.Operation as IMemberReferenceOperation)?.Instance is null or IInstanceReferenceOperation;

    private static bool IsAddressTaken(Access variable) => Body.Of(variable.Operation).IsAddressTaken(variable.Symbol!);

    private static bool MayHoldSameBytes(Access a, Access b) =>
        TypeAliasing.MayHoldSameBytes(a.Operation.Type, b.Operation.Type) || b.Operation is IForEachLoopOperation;

    private static bool MayShareOffset(ISymbol a, ISymbol b) =>
        a.ContainingType.IsSameAs(b.ContainingType) && MayHaveExplicitLayout(a) && MayHaveExplicitLayout(b);

    /// <summary>The compiler does not show the layout of a type from another assembly.</summary>
    private static bool MayHaveExplicitLayout(ISymbol field) =>
        HasExplicitLayout(field)
        || (field is { IsStatic: false, ContainingType.DeclaringSyntaxReferences.IsEmpty: true }
            && !field.IsFramework());

    private static bool HasExplicitLayout(ISymbol field) =>
        !field.IsStatic && field.ContainingType.GetAttributes().Any(attribute =>
            attribute.AttributeClass.Is("System.Runtime.InteropServices.StructLayoutAttribute")
            && attribute.ConstructorArguments.Any(kind =>
                kind.Value is (int)LayoutKind.Explicit or (short)LayoutKind.Explicit));

    private static bool MayBeElement(Access field, Access element)
    {
        bool isInStruct = field.Symbol is { IsStatic: false, ContainingType.IsValueType: true };
        if (IsSpanOverAnything(element))
        {
            return isInStruct ? IsPartOfThisStruct(field) : MayHaveItsAddressTaken(field);
        }

        // Any other struct is reached through a place of its own, which is compared on its own.
        return IsPartOfThisStruct(field) && element.Operation.Type.MayContain(field.Symbol!.ContainingType);
    }

    /// <summary>As in <c>new Span&lt;int&gt;(ref _count)</c>.</summary>
    private static bool MayHaveItsAddressTaken(Access field)
    {
        var symbol = field.Symbol!;
        if (IsFixed(field) || (symbol is IPropertySymbol && field.Operation.Type.IsSimple()))
        {
            return false;
        }

        // A method of a struct may hand out a reference to its own receiver.
        return symbol.DeclaredAccessibility != Accessibility.Private
            || field.Operation.Type.MayBeMutableStruct()
            || Fields.HasHiddenUses(symbol)
            || Fields.Mentions(symbol).Any(mention => IsPassedByReference(mention.WithQualifier()));
    }

    private static bool IsPassedByReference(ExpressionSyntax place) =>
        (Members.IsWriteTarget(place, out bool escapes) && escapes)
        || place.Parent is ArgumentSyntax { RefKindKeyword.RawKind: (int)SyntaxKind.InKeyword };

    /// <summary>Behind an interface may be a collection of the user's own, whose state is in its fields.</summary>
    private static bool MayImplement(INamedTypeSymbol type, Access collection) =>
        collection.Container!.Type is { TypeKind: TypeKind.Interface } contract
        && type.AllInterfaces.Any(other => other.OriginalDefinition.IsSameAs(contract.OriginalDefinition));

    private static bool MayBeItem(Access element, Access collection)
    {
        // A store to an item changes no count.
        if (collection.Operation is IPropertyReferenceOperation { Property.IsIndexer: false })
        {
            return false;
        }

        if (IsUnshared(element.Container!) || IsUnshared(collection.Container!))
        {
            return false;
        }

        // CollectionsMarshal makes spans over a list's items and a dictionary's entry. An array is an IList<T>.
        return IsSpanOverAnything(element) || IsImplementedByArrays(collection.Container!.Type);
    }

    private static bool IsImplementedByArrays(ITypeSymbol? type) =>
        type?.OriginalDefinition.SpecialType is SpecialType.System_Collections_Generic_IList_T
            or SpecialType.System_Collections_Generic_ICollection_T
            or SpecialType.System_Collections_Generic_IReadOnlyList_T
        || type?.TypeKind == TypeKind.TypeParameter;

    /// <summary>
    /// Whether the element is that of a span which is not seen to be over an array or new stack memory.
    /// </summary>
    private static bool IsSpanOverAnything(Access element)
    {
        var source = FixedValues.Source(element.Container!);
        while (source is IConversionOperation conversion && conversion.Operand.Type is not IPointerTypeSymbol)
        {
            source = conversion.Operand;
        }

        bool isOnStack = source.Syntax
            is StackAllocArrayCreationExpressionSyntax or ImplicitStackAllocArrayCreationExpressionSyntax;
        return source.Type is not IArrayTypeSymbol && !isOnStack;
    }

    private static bool IsUnshared(IOperation container) =>
        container.WithoutImplicitConversions() is ILocalReferenceOperation local
        && Body.Of(local).IsUnshared(local.Local);

    /// <summary>Whether <paramref name="fresh"/> was made here, and the other cannot have been set from it.</summary>
    private static bool IsNewerThan(IOperation fresh, IOperation other)
    {
        if (fresh is not ILocalReferenceOperation { Local: var local })
        {
            return false;
        }

        var body = Body.Of(fresh);
        if (body.IsUnshared(local))
        {
            return true;
        }

        if (!body.IsFresh(local) || other.Variable() is not { } variable)
        {
            return false;
        }

        bool isOwnParameter = variable is IParameterSymbol
            && variable.ContainingSymbol.IsSameAs(local.ContainingSymbol);
        return body.IsFresh(variable) || (isOwnParameter && body.IsNeverReassigned(variable));
    }
}
