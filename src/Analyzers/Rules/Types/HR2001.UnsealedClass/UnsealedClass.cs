namespace Headroom.Analyzers.Rules.Types;

/// <summary>A class that no other assembly can derive from, and that this one does not need to be open.</summary>
internal sealed record UnsealedClass(TypeDeclarationSyntax Declaration)
    : Finding(Declaration.Identifier.GetLocation(), Declaration.Identifier.ValueText)
{
    /// <summary>Where Castle builds the proxies of Moq, NSubstitute, FakeItEasy and Entity Framework.</summary>
    private const string ProxyAssembly = "DynamicProxyGenAssembly2";

    private const string DispatchProxy = "System.Reflection.DispatchProxy";

    /// <summary>Attributes that are not inert, but whose readers do not ask whether a class is sealed.</summary>
    private static readonly string[] IndifferentAttributes =
    [
        "System.SerializableAttribute",
        "System.Runtime.InteropServices.StructLayoutAttribute",
        "System.Runtime.Serialization.DataContractAttribute",
    ];

    public static UnsealedClass? Match(INamedTypeSymbol type, RuleContext context)
    {
        if (type is not { TypeKind: TypeKind.Class, IsSealed: false, IsAbstract: false, IsStatic: false })
        {
            return null;
        }

        var parts = type.DeclaringSyntaxReferences.Select(part => part.GetSyntax(context.Cancellation)).ToList();
        if (MainPart(parts, context) is not { } declaration)
        {
            return null;
        }

        var scope = ConfiningType(type);
        if (scope is null && IsVisibleOutside(type, declaration.SyntaxTree, context))
        {
            return null;
        }

        if (HasOnlyStaticMembers(type)
            || InvitesSubclasses(type, parts, context)
            || HasAttributeThatMayMind(type, parts))
        {
            return null;
        }

        // Another configuration may make it public, give it other interfaces, or use it in code that is hidden here.
        if (context.Project.HiddenCode.MayChangeModifiersOf(type)
            || Configurations.Varies(type, declaration, context)
            || Shadowing.MayHideUseOf(type, context)
            || ClassesInHiddenCode.Include(type, declaration, context))
        {
            return null;
        }

        return SealingBlockers.Exist(type, scope, context) ? null : new(declaration);
    }

    /// <summary>The part that already carries the modifiers, among those that no generator wrote.</summary>
    private static TypeDeclarationSyntax? MainPart(List<SyntaxNode> parts, RuleContext context)
    {
        if (parts.Exists(part => part is not TypeDeclarationSyntax || part.ContainsDiagnostics))
        {
            return null;
        }

        return parts.Cast<TypeDeclarationSyntax>()
            .Where(part => !GeneratedCode.Fills(part.SyntaxTree, context))
            .Where(part => !GeneratedCode.Hides(part.Identifier.GetLocation()))
            .OrderByDescending(part => part.Modifiers.Count)
            .ThenBy(part => part.SyntaxTree.FilePath.Length)
            .ThenBy(part => part.SyntaxTree.FilePath, StringComparer.Ordinal)
            .FirstOrDefault();
    }

    /// <summary>The type in whose files alone a private or file-local class can be used. Null for any other.</summary>
    private static INamedTypeSymbol? ConfiningType(INamedTypeSymbol type)
    {
        var levels = type.WithContainingTypes().ToList();
        return levels.Find(level => level.DeclaredAccessibility == Accessibility.Private)?.ContainingType
            ?? levels.Find(level => level.IsFileLocal);
    }

    private static bool IsVisibleOutside(INamedTypeSymbol type, SyntaxTree file, RuleContext context)
    {
        if (!type.WithContainingTypes().Any(IsInternal) || context.Project.Friends.Contains(ProxyAssembly))
        {
            return true;
        }

        bool mayHaveFriends = context.Project.Friends.Length > 0
            || context.Project.HiddenCode.Mentions("InternalsVisibleTo")
            || context.Project.HiddenCode.Mentions("InternalsVisibleToAttribute");
        return mayHaveFriends && !context.Settings.IgnoresInternalsVisibleTo(file);

        static bool IsInternal(INamedTypeSymbol level) =>
            level.DeclaredAccessibility is Accessibility.Internal or Accessibility.ProtectedAndInternal;
    }

    private static bool InvitesSubclasses(INamedTypeSymbol type, List<SyntaxNode> parts, RuleContext context)
    {
        // The runtime derives from a DispatchProxy, and a base class that does not bind may be one.
        if (type.WithBaseTypes().Any(level => level.TypeKind == TypeKind.Error || level.Is(DispatchProxy)))
        {
            return true;
        }

        // The compiler objects to a new virtual or protected member in a sealed class.
        var hiddenWords = parts.SelectMany(part =>
            Directives.DisabledWords(part).Concat(context.Project.PartlyHiddenCode.WordsIn(part, subject: part)));
        return type.GetMembers().Any(IsForSubclasses) || hiddenWords.Any(word => word is "virtual" or "protected");
    }

    private static bool IsForSubclasses(ISymbol member) => member switch
    {
        { IsImplicitlyDeclared: true } or { IsOverride: true } => false,
        IMethodSymbol { MethodKind: MethodKind.Destructor } => false,
        { IsVirtual: true } => true,
        _ => member.DeclaredAccessibility
            is Accessibility.Protected or Accessibility.ProtectedOrInternal or Accessibility.ProtectedAndInternal,
    };

    /// <summary>System.Text.Json, for one, rejects <c>[JsonDerivedType]</c> on a sealed class.</summary>
    private static bool HasAttributeThatMayMind(INamedTypeSymbol type, List<SyntaxNode> parts) =>
        type.GetAttributes().Any(one => !Attributes.IsInert(one) && !IndifferentAttributes.Any(one.AttributeClass.Is))
        || parts.Cast<MemberDeclarationSyntax>().Any(Attributes.MayBeHidden);

    /// <summary>A holder of static members, such as <c>Program</c>, gains nothing.</summary>
    private static bool HasOnlyStaticMembers(INamedTypeSymbol type)
    {
        if (type is not { BaseType.SpecialType: SpecialType.System_Object, Interfaces.IsEmpty: true })
        {
            return false;
        }

        var members = type.GetMembers()
            .Where(member => !member.IsImplicitlyDeclared)
            .Where(member => member is not (ITypeSymbol or IMethodSymbol { MethodKind: MethodKind.Constructor }))
            .ToList();
        return members.Count > 0 && members.TrueForAll(member => member.IsStatic && !type.IsSameAs(ResultOf(member)));

        static ITypeSymbol? ResultOf(ISymbol member) => member switch
        {
            IFieldSymbol field => field.Type,
            IPropertySymbol property => property.Type,
            _ => (member as IMethodSymbol)?.ReturnType,
        };
    }
}
