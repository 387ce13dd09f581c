namespace Headroom.Analyzers.Semantics;

/// <summary>Tells whether a name may bind to another declaration in another configuration.</summary>
internal static class ConditionalRivals
{
    /// <param name="symbol">What the name binds to in this configuration.</param>
    public static bool Exist(ISymbol symbol, SyntaxNode use, RuleContext context, Reliance reliance)
    {
        var hidden = context.Project.HiddenCode;
        string name = (use as SimpleNameSyntax)?.Identifier.ValueText ?? symbol.Name;
        if (NeedsImport(symbol, use) && hidden.HasImports && HasImportedRival(symbol, name, use, context))
        {
            return true;
        }

        var (namesakes, imports) = (hidden.ConditionalDeclarationsOf(name), ImportsThatBring(symbol, use, hidden));
        if (!namesakes.Any() && !imports.Any())
        {
            return false;
        }

        var rivals = namesakes.Where(other => CouldTake(other, symbol, use, context)).Concat(imports)
            .Where(other => other.IsVisibleAt(use) && other.ComesAndGoes(BuildCondition.At(use)))
            .Where(other => reliance == Reliance.Meanings || !OnlyAddsTo(symbol, other))
            .ToList();
        return rivals.Count > 0 && !IsOnlyCandidate(symbol, rivals, context);
    }

    /// <summary>Whether a subclass of a collection hides, in some builds, a member that a fix may call.</summary>
    public static bool ShadowCollection(ISymbol symbol, RuleContext context) =>
        symbol is INamedTypeSymbol type
        && type.WithBaseTypes().OfType<INamedTypeSymbol>().Where(KnownApis.IsSelfContained)
            .SelectMany(collection => collection.MemberNames)
            .Any(name => AreMembersOf(type, name, context));

    /// <summary>Whether a type or one of its bases has a member of that name in only some builds.</summary>
    public static bool AreMembersOf(ITypeSymbol type, string name, RuleContext context) =>
        context.Project.HiddenCode.ConditionalDeclarationsOf(name)
            .Where(other => other.Kind == DeclarationKind.Member)
            .Any(member => type.WithBaseTypes().Any(level => Holds(level, member)));

    /// <summary>
    /// Whether this is an operator, an indexer or a part that this build has, of a type that every build has. A hidden
    /// part may bring a base class, whose members would take other names.
    /// </summary>
    private static bool OnlyAddsTo(ISymbol symbol, ConditionalDeclaration other) =>
        other is { Kind: DeclarationKind.Type } and ({ IsUnnamedMember: true } or { IsHidden: false })
        && symbol is INamedTypeSymbol { ContainingType: null } type
        && Holds(type, other with { TypeName = other.TypeName ?? other.Name })
        && IsInEveryBuild(type);

    private static bool IsInEveryBuild(ISymbol symbol) =>
        symbol.Locations.Any(place => place.IsInSource && Branch.At(place.SourceTree!, place.SourceSpan.Start) is null);

    /// <summary>A configuration that lacks the one declaration of a name cannot compile the use at all.</summary>
    private static bool IsOnlyCandidate(ISymbol symbol, List<ConditionalDeclaration> rivals, RuleContext context) =>
        rivals.Count == 1
        && rivals[0] is { IsHidden: false, Kind: DeclarationKind.Member or DeclarationKind.Type }
        && context.Compilation.GetSymbolsWithName(symbol.Name, SymbolFilter.TypeAndMember, context.Cancellation)
            .SequenceEqual([symbol.OriginalDefinition], SymbolEqualityComparer.Default)
        && !HasConditionalPartsOnly(symbol, rivals[0]);

    /// <summary>The rival is then not the type, but an operator or a base list that the type may lack.</summary>
    private static bool HasConditionalPartsOnly(ISymbol symbol, ConditionalDeclaration rival) =>
        rival.Kind == DeclarationKind.Type && IsInEveryBuild(symbol);

    private static bool CouldTake(ConditionalDeclaration other, ISymbol symbol, SyntaxNode use, RuleContext context) =>
        other.Kind switch
        {
            DeclarationKind.Import => false,
            DeclarationKind.Local => !IsQualified(use),
            DeclarationKind.Alias => !IsQualified(use) && symbol is INamespaceOrTypeSymbol,
            DeclarationKind.Type => symbol is INamespaceOrTypeSymbol && MayBeInScope(other, symbol, use, context),

            // An instance member wins over any extension.
            DeclarationKind.Extension => symbol.IsExtension() && MayBeInScope(other, symbol, use, context),
            DeclarationKind.Member =>
                symbol is not (ILocalSymbol or IParameterSymbol { ContainingSymbol.Name: not ".ctor" })
                && TakesArguments(other, use)
                && SearchedTypes(symbol, use, context).Any(type => Holds(type, other)),
            _ => true,
        };

    private static bool MayBeInScope(
        ConditionalDeclaration other, ISymbol symbol, SyntaxNode use, RuleContext context) =>
        ExtensionScopes.For(context).MayReach(other, symbol, use, context.ModelOf(use.SyntaxTree))
        || SearchedTypes(symbol, use, context).Any(type => Holds(type, other));

    private static bool Holds(ITypeSymbol type, ConditionalDeclaration member) =>
        type.Name == member.TypeName
        && (type.ContainingNamespace?.IsGlobalNamespace != false
            ? member.Namespace == ""
            : type.IsInNamespace(member.Namespace!));

    private static bool IsQualified(SyntaxNode use) => use is SimpleNameSyntax name && name.WithQualifier() != name;

    private static bool TakesArguments(ConditionalDeclaration member, SyntaxNode use)
    {
        if (use is not SimpleNameSyntax name || name.WithQualifier().Parent is not InvocationExpressionSyntax call)
        {
            return true;
        }

        int count = call.ArgumentList.Arguments.Count;
        return count >= member.Arguments.Least && count <= member.Arguments.Most;
    }

    /// <summary>The types in which the compiler looks a member up.</summary>
    private static IEnumerable<ITypeSymbol> SearchedTypes(ISymbol symbol, SyntaxNode use, RuleContext context)
    {
        var model = context.ModelOf(use.SyntaxTree);
        var starts = Receiver(use) is { } receiver
            ? [model.GetTypeInfo(receiver, context.Cancellation).Type]
            : use.Ancestors().OfType<TypeDeclarationSyntax>()
                .Select(type => (ITypeSymbol?)model.GetDeclaredSymbol(type));
        foreach (var start in starts.Append(symbol.ContainingType))
        {
            for (var type = start; type is not null; type = type.BaseType)
            {
                yield return type;
            }
        }
    }

    private static ExpressionSyntax? Receiver(SyntaxNode use) => use.Parent switch
    {
        MemberAccessExpressionSyntax access when access.Name == use => access.Expression,
        MemberBindingExpressionSyntax => use.FirstAncestorOrSelf<ConditionalAccessExpressionSyntax>()?.Expression,
        _ => null,
    };

    private static bool NeedsImport(ISymbol symbol, SyntaxNode use) =>
        use.Parent is not QualifiedNameSyntax
        && (symbol.IsExtension() || (!IsQualified(use) && (symbol is INamedTypeSymbol || symbol.IsStatic)));

    private static bool HasImportedRival(ISymbol symbol, string name, SyntaxNode use, RuleContext context) =>
        ExtensionScopes.For(context).BroughtByHiddenImports(name, use).Any(other =>
            other.IsExtension() == symbol.IsExtension() && !other.ContainingSymbol.IsSameAs(symbol.ContainingSymbol));

    /// <summary>The conditional <c>using</c> lines without which the name would mean something else.</summary>
    private static IEnumerable<ConditionalDeclaration> ImportsThatBring(
        ISymbol symbol, SyntaxNode use, HiddenCode hidden)
    {
        if (!NeedsImport(symbol, use) || !hidden.HasImports)
        {
            return [];
        }

        return new ISymbol?[] { symbol.ContainingNamespace, symbol.ContainingType }
            .OfType<ISymbol>()
            .SelectMany(holder => hidden.ConditionalDeclarationsOf(holder.Name))
            .Where(import => import is { Kind: DeclarationKind.Import, IsHidden: false });
    }
}
