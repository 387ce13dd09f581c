namespace Headroom.Analyzers.Rules.Regexes;

/// <summary>A private <c>static readonly</c> string that holds a pattern and could as well be <c>const</c>.</summary>
/// <param name="Modifiers">Where the words <c>static readonly</c> stand.</param>
internal sealed record PatternField(string Name, string Pattern, TextSpan Modifiers)
{
    public bool IsNamedLikeConstant => char.IsUpper(Name[0]);

    public static PatternField? Of(IOperation argument, RuleContext context)
    {
        if (argument is not IFieldReferenceOperation { Field: { IsStatic: true, IsReadOnly: true } field }
            || ValueFlow.UsesOf(field, argument.SemanticModel!) is not { } uses)
        {
            return null;
        }

        // Other code could tell a constant apart: it may fold a test on it, or take its address.
        if (field.DeclaredAccessibility != Accessibility.Private || !uses.All(IsPatternArgument))
        {
            return null;
        }

        // Reading a constant no longer runs the type's other initialisers.
        if (!uses.All(use => IsInInitializerOf(field.ContainingType, use))
            && !StaticInitialization.IsInert(field.ContainingType, context))
        {
            return null;
        }

        var model = argument.SemanticModel!;
        if (Fields.OnlyValue(field.OriginalDefinition) is not { } value || value.SyntaxTree != model.SyntaxTree)
        {
            return null;
        }

        if (model.GetOperation(value) is not { ConstantValue.Value: string pattern } constant
            || Configurations.Varies(constant, context))
        {
            return null;
        }

        return ModifiersOf(value.FirstAncestorOrSelf<FieldDeclarationSyntax>()!) is { } modifiers
            ? new(field.Name, pattern, modifiers)
            : null;
    }

    private static bool IsPatternArgument(IOperation use) => RegexCall.Of(use.Parent?.Parent)?.Pattern == use;

    private static bool IsInInitializerOf(INamedTypeSymbol type, IOperation use) =>
        use.Owner() is IFieldSymbol { IsStatic: true } field && field.ContainingType.IsSameAs(type);

    /// <summary>Null if changing the two words would touch another field, an attribute or a directive.</summary>
    private static TextSpan? ModifiersOf(FieldDeclarationSyntax declaration)
    {
        if (declaration is not { Declaration.Variables.Count: 1, AttributeLists.Count: 0 }
            || Directives.AreInside(declaration))
        {
            return null;
        }

        var first = declaration.Modifiers.First(modifier => modifier.IsKind(SyntaxKind.StaticKeyword));
        var second = first.GetNextToken();
        return second.IsKind(SyntaxKind.ReadOnlyKeyword) ? TextSpan.FromBounds(first.SpanStart, second.Span.End) : null;
    }
}
