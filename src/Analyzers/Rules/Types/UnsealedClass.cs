namespace Headroom.Analyzers.Rules.Types;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class UnsealedClassAnalyzer() : SymbolAnalyzer(Catalog.UnsealedClass, SymbolKind.NamedType)
{
    protected override Finding? Match(ISymbol symbol, RuleContext context) => UnsealedClass.Match((INamedTypeSymbol)symbol, context);
}

/// <summary>A class that no other assembly can derive from, and that this one neither derives from nor needs to be open.</summary>
internal sealed record UnsealedClass(TypeDeclarationSyntax Declaration)
    : Finding(Declaration.Identifier.GetLocation(), $"Seal '{Declaration.Identifier.ValueText}', so that its casts, calls and array stores need no check for a subclass")
{
    /// <summary>Where Castle's proxies, and so those of Moq, NSubstitute, FakeItEasy and Entity Framework, are built.</summary>
    private const string ProxyAssembly = "DynamicProxyGenAssembly2";

    public static UnsealedClass? Match(INamedTypeSymbol type, RuleContext context)
    {
        if (type is not { TypeKind: TypeKind.Class, IsSealed: false, IsAbstract: false, IsStatic: false, IsImplicitlyDeclared: false, IsComImport: false })
        {
            return null;
        }

        var nest = Containers(type).ToList();
        var confiner = nest.Find(level => level.DeclaredAccessibility == Accessibility.Private)?.ContainingType ?? nest.Find(level => level.IsFileLocal);
        if (confiner is null && !nest.Any(level => level.DeclaredAccessibility is Accessibility.Internal or Accessibility.ProtectedAndInternal))
        {
            return null;
        }

        var parts = type.DeclaringSyntaxReferences.Select(part => part.GetSyntax(context.Cancellation)).ToList();
        if (!parts.All(part => part is TypeDeclarationSyntax && !part.ContainsDiagnostics) || MainPart(parts, context) is not { } declaration
            || (confiner is null && IsOpenToFriends(declaration, context))
            || InvitesSubclasses(type, parts) || HasNoInstances(type))
        {
            return null;
        }

        var uses = confiner is null
            ? context.Project.Shared(static project => new OpenUses(project.Compilation, project.Compilation.SyntaxTrees))
            : OpenUses.In(context.Project, confiner);
        return uses.Include(type, context.Cancellation) ? null : new(declaration);
    }

    private static IEnumerable<INamedTypeSymbol> Containers(INamedTypeSymbol type)
    {
        for (var level = type; level is not null; level = level.ContainingType)
        {
            yield return level;
        }
    }

    /// <summary>The part that already carries the modifiers, among those that no generator wrote.</summary>
    private static TypeDeclarationSyntax? MainPart(List<SyntaxNode> parts, RuleContext context) =>
        parts.Count == 1 ? (TypeDeclarationSyntax)parts[0] : parts.Cast<TypeDeclarationSyntax>()
            .Where(part => !GeneratedCode.Fills(part.SyntaxTree, context) && !GeneratedCode.Hides(part.Identifier.GetLocation()))
            .OrderByDescending(part => part.Modifiers.Count)
            .ThenBy(part => part.SyntaxTree.FilePath.Length)
            .ThenBy(part => part.SyntaxTree.FilePath, StringComparer.Ordinal)
            .FirstOrDefault();

    private static bool IsOpenToFriends(SyntaxNode declaration, RuleContext context) =>
        context.Project.Friends is { Length: > 0 } friends
        && (friends.Contains(ProxyAssembly) || !context.Settings.IgnoresInternalsVisibleTo(declaration.SyntaxTree));

    private static bool InvitesSubclasses(INamedTypeSymbol type, List<SyntaxNode> parts)
    {
        for (var ancestor = type.BaseType; ancestor is not null; ancestor = ancestor.BaseType)
        {
            if (ancestor.TypeKind == TypeKind.Error || ancestor.Is("System.Reflection.DispatchProxy"))
            {
                return true;
            }
        }

        return type.GetMembers().Any(member => !member.IsImplicitlyDeclared && !member.IsOverride && member is not IMethodSymbol { MethodKind: MethodKind.Destructor }
                && (member.IsVirtual || member.DeclaredAccessibility is Accessibility.Protected or Accessibility.ProtectedOrInternal or Accessibility.ProtectedAndInternal))
            || parts.SelectMany(Directives.DisabledWords).Any(word => word is "virtual" or "protected");
    }

    /// <summary>A holder of static members, such as <c>Program</c>, gains nothing.</summary>
    private static bool HasNoInstances(INamedTypeSymbol type)
    {
        var members = type.GetMembers().Where(member => !member.IsImplicitlyDeclared && member is not (ITypeSymbol or IMethodSymbol { MethodKind: MethodKind.Constructor })).ToList();
        return type is { BaseType.SpecialType: SpecialType.System_Object, Interfaces.IsEmpty: true } && members.Count > 0
            && members.All(member => member.IsStatic && !type.IsSameAs((member as IFieldSymbol)?.Type ?? (member as IPropertySymbol)?.Type ?? (member as IMethodSymbol)?.ReturnType));
    }
}
