using System.Runtime.InteropServices;

namespace Headroom.Analyzers.Rules.Runtime;

internal static class BlittableStructs
{
    /// <summary>A struct with errors can hold itself.</summary>
    private const int MaxFields = 1000;

    /// <summary>Whether marshalling the type does nothing but copy its bytes.</summary>
    public static bool IsCopiedAsItIs(ITypeSymbol type, SyntaxNode site, RuleContext context)
    {
        // Marshalling rejects an enum at the top, and runs the constructors of the outermost struct.
        if (type is not INamedTypeSymbol { TypeKind: TypeKind.Struct } outermost
            || outermost.Constructors.Any(RunsFirst))
        {
            return false;
        }

        var pending = new Stack<ITypeSymbol>([type]);
        for (int count = 0; pending.Count > 0; count++)
        {
            var part = pending.Pop();
            if (IsPlainData(part))
            {
                continue;
            }

            var fields = part.GetMembers().OfType<IFieldSymbol>().Where(field => !field.IsStatic).ToList();
            if (count > MaxFields || !HasPlainLayout(part, fields) || !part.IsFullyVisible(site, context))
            {
                return false;
            }

            fields.ForEach(field => pending.Push(ElementType(field)));
        }

        return true;
    }

    private static bool RunsFirst(IMethodSymbol constructor) =>
        constructor.Parameters.IsEmpty && !constructor.IsImplicitlyDeclared && !constructor.IsFramework();

    private static bool IsPlainData(ITypeSymbol type) =>
        type.IsInteger()
        || type.IsFloatingPoint()
        || type.TypeKind is TypeKind.Enum or TypeKind.Pointer or TypeKind.FunctionPointer
        || type.Is("System.Guid");

    private static bool HasPlainLayout(ITypeSymbol type, List<IFieldSymbol> fields)
    {
        if (type is not INamedTypeSymbol { TypeKind: TypeKind.Struct, IsGenericType: false } || fields.Count == 0)
        {
            return false;
        }

        // An event, or a parameter that a member captures, is a field that the symbol does not list.
        if (type.GetMembers().Any(member => member is IEventSymbol { IsStatic: false })
            || type.DeclaringSyntaxReferences.Any(HasPrimaryConstructor))
        {
            return false;
        }

        return !type.GetAttributes().Any(IsAutoLayout)
            && !fields.Exists(field => field.HasAttribute(typeof(MarshalAsAttribute).FullName));
    }

    private static bool HasPrimaryConstructor(SyntaxReference part) =>
        part.GetSyntax() is StructDeclarationSyntax { ParameterList: not null };

    private static bool IsAutoLayout(AttributeData attribute) =>
        attribute.AttributeClass.Is(typeof(StructLayoutAttribute).FullName)
        && attribute.ConstructorArguments.FirstOrDefault().Value is (int)LayoutKind.Auto or (short)LayoutKind.Auto;

    private static ITypeSymbol ElementType(IFieldSymbol field) =>
        field is { IsFixedSizeBuffer: true, Type: IPointerTypeSymbol buffer } ? buffer.PointedAtType : field.Type;
}
