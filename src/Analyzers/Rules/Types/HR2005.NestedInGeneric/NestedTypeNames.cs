namespace Headroom.Analyzers.Rules.Types;

/// <summary>What the names in and of a nested type would mean outside the types around it.</summary>
internal static class NestedTypeNames
{
    /// <summary>Whether the declaration names a type parameter or a member of the types that it would leave.</summary>
    public static bool UseOuterTypes(
        SyntaxNode declaration, INamedTypeSymbol type, List<INamedTypeSymbol> left, RuleContext context)
    {
        var model = context.ModelOf(declaration.SyntaxTree);
        var owners = left.SelectMany(outer => outer.WithBaseTypes())
            .Where(owner => owner.SpecialType is not (SpecialType.System_Object or SpecialType.System_ValueType))
            .ToList();
        return NamesIn(declaration).Any(name =>
            model.GetSymbolInfo(name, context.Cancellation) is var meaning
            && (meaning.Symbol is { } symbol ? IsOuter(symbol) : meaning.CandidateSymbols.Any(IsOuter)));

        bool IsOuter(ISymbol symbol) =>
            !type.IsSameAs(symbol.OriginalDefinition)
            && owners.Exists(owner => owner.OriginalDefinition.IsSameAs(symbol.ContainingType?.OriginalDefinition));
    }

    /// <summary>
    /// Null if one has a qualifier, which may pick the copy of other type arguments, or if other builds may have more.
    /// </summary>
    public static List<SimpleNameSyntax>? MentionsOf(INamedTypeSymbol type, RuleContext context)
    {
        var mentions = Parts(type.ContainingType).SelectMany(NamesIn)
            .Where(name => name.Identifier.ValueText == type.Name && Means(name))
            .ToList();
        return mentions.Exists(IsQualified) || Shadowing.MayHideUseOf(type, context) ? null : mentions;

        bool Means(SimpleNameSyntax name) =>
            type.IsSameAs(Names.Definition(name, context.ModelOf(name.SyntaxTree), context.Cancellation));
    }

    /// <summary>
    /// The type's own name, or else that with the outer type's before it, if no other code can mean something by it.
    /// </summary>
    public static string? FreeName(INamedTypeSymbol type, RuleContext context)
    {
        // The source of a friend assembly cannot be searched, and a short name may well be in it.
        if (context.Project.Friends.Length == 0 && IsFree(type.Name, type, context))
        {
            return type.Name;
        }

        string longer = type.ContainingType.Name + type.Name;
        bool isFree = IsFree(longer, type, context) && !IsUsed(longer, context);
        return isFree && !context.Project.HiddenCode.Mentions(type.Name) ? longer : null;
    }

    /// <summary>Whether the name stands anywhere in the project, in any configuration.</summary>
    private static bool IsUsed(string name, RuleContext context) =>
        UsesOf(name, context).Any() || context.Project.HiddenCode.Mentions(name);

    private static bool IsFree(string name, INamedTypeSymbol type, RuleContext context)
    {
        var outer = type.ContainingType;
        var parts = Parts(outer).ToList();
        if (context.Project.HiddenCode.Mentions(name)
            || UsesOf(name, context).Any(use => !IsQualified(use) && !use.Ancestors().Any(parts.Contains)))
        {
            return false;
        }

        var members = outer.WithContainingTypes().SelectMany(level => level.WithBaseTypes())
            .SelectMany(level => level.GetMembers(name));
        var inReferences = context.Compilation.GetCompilationNamespace(type.ContainingNamespace)?.GetMembers(name);
        return members
            .Concat(inReferences ?? [])
            .Concat(context.Compilation.GetSymbolsWithName(name, SymbolFilter.Type, context.Cancellation))
            .All(other => type.IsSameAs(other.OriginalDefinition));
    }

    private static IEnumerable<SimpleNameSyntax> UsesOf(string name, RuleContext context) =>
        Names.In(context.Compilation, name, context.Cancellation);

    private static IEnumerable<SyntaxNode> Parts(INamedTypeSymbol type) =>
        type.DeclaringSyntaxReferences.Select(part => part.GetSyntax());

    private static IEnumerable<SimpleNameSyntax> NamesIn(SyntaxNode node) =>
        node.DescendantNodes(descendIntoTrivia: true).OfType<SimpleNameSyntax>();

    private static bool IsQualified(SimpleNameSyntax name) =>
        name.WithQualifier() != name
        || (name.Parent is QualifiedNameSyntax qualified && qualified.Right == name)
        || name.Parent?.Parent is QualifiedCrefSyntax;
}
