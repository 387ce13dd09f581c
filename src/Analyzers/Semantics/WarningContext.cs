namespace Headroom.Analyzers.Semantics;

/// <summary>
/// Some code builds cleanly only where it stands: under a suppression, an attribute, a guard or <c>unchecked</c>. This
/// tells whether it can move to a new member of its type.
/// </summary>
internal static class WarningContext
{
    private const string CodeAnalysis = "System.Diagnostics.CodeAnalysis.";
    private const string Versioning = "System.Runtime.Versioning.";

    private static readonly string[] Suppressions =
        [CodeAnalysis + "SuppressMessageAttribute", CodeAnalysis + "UnconditionalSuppressMessageAttribute"];

    /// <summary>A use of a symbol with one of these warns, except in code that has the same attribute.</summary>
    private static readonly string[] Restrictions =
    [
        "System.ObsoleteAttribute",
        CodeAnalysis + "ExperimentalAttribute",
        CodeAnalysis + "RequiresAssemblyFilesAttribute",
        CodeAnalysis + "RequiresDynamicCodeAttribute",
        CodeAnalysis + "RequiresUnreferencedCodeAttribute",
        Versioning + "RequiresPreviewFeaturesAttribute",
    ];

    /// <summary>Code can be guarded against these in too many ways to tell.</summary>
    private static readonly string[] PlatformRestrictions =
    [
        Versioning + "ObsoletedOSPlatformAttribute",
        Versioning + "SupportedOSPlatformAttribute",
        Versioning + "UnsupportedOSPlatformAttribute",
    ];

    /// <summary>Why the code may not build cleanly outside the member of <paramref name="site"/>, or null.</summary>
    /// <param name="moved">Every operation that moves, at any depth.</param>
    public static string? ReviewReason(IOperation site, IEnumerable<IOperation> moved)
    {
        var owners = WithContainers(site.Owner()).ToList();
        if (IsUnderPragma(site.Syntax) || owners.Where(owner => owner is not ITypeSymbol).Any(HasSuppression))
        {
            return "the code would move out from under a suppression";
        }

        var parts = moved.ToList();
        if (site.Syntax.Ancestors().Any(IsUnchecked) && parts.Any(MayOverflow))
        {
            return "the code would move out of its unchecked context";
        }

        var used = parts.SelectMany(part => WithContainers(part.Callee())).ToList();
        bool isExempt = owners.Any(owner => Restrictions.Any(owner.HasAttribute)) || HasFeatureGuard(site);
        string[] lost = isExempt ? [.. PlatformRestrictions, .. Restrictions] : PlatformRestrictions;
        return used.Find(symbol => lost.Any(symbol.HasAttribute)) is { } restricted
            ? $"'{(restricted is IMethodSymbol ? restricted.ContainingType : restricted).Name}' may warn elsewhere"
            : null;
    }

    private static IEnumerable<ISymbol> WithContainers(ISymbol? symbol)
    {
        for (; symbol is not (null or INamespaceSymbol); symbol = symbol.ContainingSymbol)
        {
            yield return symbol;
            if (symbol is IMethodSymbol { AssociatedSymbol: { } property })
            {
                yield return property;
            }
        }
    }

    /// <summary>A global suppression names its member in <c>Target</c>.</summary>
    private static bool HasSuppression(ISymbol member) =>
        Suppressions.Any(member.HasAttribute)
        || member.ContainingAssembly.GetAttributes().SelectMany(attribute => attribute.NamedArguments).Any(argument =>
            argument is { Key: "Target", Value: { Kind: TypedConstantKind.Primitive, Value: string target } }
            && target.TrimStart('~') == member.GetDocumentationCommentId());

    /// <summary>Whether a warning is off at the site, but on at the start or at the end of its type.</summary>
    private static bool IsUnderPragma(SyntaxNode site)
    {
        var file = site.SyntaxTree.GetRoot();
        var type = site.FirstAncestorOrSelf<TypeDeclarationSyntax>() ?? file;
        var disabled = DisabledAt(site.SpanStart, file);
        return disabled.Count > 0 && !(StaysDisabledAt(type.SpanStart) && StaysDisabledAt(type.Span.End));

        bool StaysDisabledAt(int position) => disabled.IsSubsetOf(DisabledAt(position, file));
    }

    /// <summary>The ids that pragmas have turned off. An empty one stands for all.</summary>
    private static HashSet<string> DisabledAt(int position, SyntaxNode file)
    {
        var disabled = new HashSet<string>();
        var pragmas = FileBranches.Of(file.SyntaxTree).Directives.OfType<PragmaWarningDirectiveTriviaSyntax>();
        foreach (var pragma in pragmas.TakeWhile(pragma => pragma.SpanStart < position))
        {
            var ids = pragma.ErrorCodes.Select(id => id.ToString());
            if (pragma.DisableOrRestoreKeyword.IsKind(SyntaxKind.DisableKeyword))
            {
                disabled.UnionWith(ids.DefaultIfEmpty(""));
            }
            else
            {
                disabled.RemoveWhere(id => pragma.ErrorCodes.Count == 0 || ids.Contains(id));
            }
        }

        return disabled;
    }

    private static bool IsUnchecked(SyntaxNode node) =>
        node.Kind() is SyntaxKind.UncheckedStatement or SyntaxKind.UncheckedExpression;

    private static bool MayOverflow(IOperation part) =>
        part is IConversionOperation { IsImplicit: false }
        || (part is IBinaryOperation or IUnaryOperation && part.Type.IsInteger());

    /// <summary>The trimming analyzers accept a test of a property such as <c>IsDynamicCodeSupported</c>.</summary>
    private static bool HasFeatureGuard(IOperation site) =>
        Conditions.At(site).Any(fact => fact.Test.Has(part =>
            part.Callee() is IPropertySymbol { IsStatic: true, Type.SpecialType: SpecialType.System_Boolean }));
}
