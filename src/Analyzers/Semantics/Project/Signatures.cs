namespace Headroom.Analyzers.Semantics;

/// <summary>The source that decides what a use of a symbol means: its type, its modifiers and its value.</summary>
internal static class Signatures
{
    /// <summary>Each part, as a node and the span of its children that count.</summary>
    public static IEnumerable<(SyntaxNode Container, TextSpan Span)> Of(ISymbol symbol, Reliance reliance)
    {
        var declarations = symbol.DeclaringSyntaxReferences.Select(reference => reference.GetSyntax());
        if (reliance == Reliance.Headers)
        {
            return declarations.Select(HeaderOf).OfType<(SyntaxNode, TextSpan)>();
        }

        var parts = declarations.Select(PartOf).OfType<(SyntaxNode, TextSpan)>();

        // What a constructor stores gives a field's length or shows that it is not null.
        return symbol is IFieldSymbol { IsConst: false } or IPropertySymbol { IsIndexer: false }
            ? parts.Concat(StoresInConstructors(symbol))
            : parts;
    }

    private static (SyntaxNode, TextSpan)? HeaderOf(SyntaxNode declaration) => declaration switch
    {
        PropertyDeclarationSyntax property => Header(property, property.Identifier.Span.End),
        _ => PartOf(declaration),
    };

    private static (SyntaxNode, TextSpan)? PartOf(SyntaxNode declaration) => declaration switch
    {
        VariableDeclaratorSyntax { Parent.Parent: BaseFieldDeclarationSyntax field } => WithHiddenAttributes(field),
        ParameterSyntax { Parent.Parent: TypeDeclarationSyntax } or DelegateDeclarationSyntax => Whole(declaration),

        // A member with no value of its own follows the one before it.
        EnumMemberDeclarationSyntax { EqualsValue: null } => Whole(declaration.Parent!),
        EnumMemberDeclarationSyntax => Whole(declaration),
        BaseTypeDeclarationSyntax { OpenBraceToken.RawKind: 0 } type => Header(type, type.Span.End),
        BaseTypeDeclarationSyntax type => Header(type, type.OpenBraceToken.SpanStart),
        PropertyDeclarationSyntax property => Header(property, property.Span.End),
        MethodDeclarationSyntax method when IsConditionalElsewhere(method) => WithHiddenAttributes(method),
        BaseMethodDeclarationSyntax method => Header(method, method.ParameterList.Span.End),
        _ => null,
    };

    private static (SyntaxNode, TextSpan) Whole(SyntaxNode node) => (node, node.Span);

    private static (SyntaxNode, TextSpan) Header(MemberDeclarationSyntax member, int end)
    {
        int start = member.ChildNodesAndTokens().First(part => !part.IsKind(SyntaxKind.AttributeList)).SpanStart;
        return (member, TextSpan.FromBounds(start, end));
    }

    private static (SyntaxNode, TextSpan) WithHiddenAttributes(MemberDeclarationSyntax member) =>
        (member, member.GetLeadingTrivia().Any(Directives.IsHiddenAttribute) ? member.FullSpan : member.Span);

    /// <summary>A call of a <c>[Conditional]</c> method may vanish, arguments and all.</summary>
    private static bool IsConditionalElsewhere(MethodDeclarationSyntax method) =>
        Directives.DisabledWords(method).Any(word => word is "Conditional" or "ConditionalAttribute");

    private static IEnumerable<(SyntaxNode, TextSpan)> StoresInConstructors(ISymbol member) =>
        Fields.StoresInConstructors(member)
            .Select(store => store.FirstAncestorOrSelf<AssignmentExpressionSyntax>())
            .OfType<SyntaxNode>()
            .Select(Whole);
}
