namespace Headroom.Analyzers.Analysis;

internal static class Constructors
{
    /// <summary>Whether this is the default or primary constructor of a type whose initialisers are all literals and plain names.</summary>
    public static bool OnlyStores(IMethodSymbol constructor)
    {
        var type = constructor.ContainingType;
        return type is { BaseType.SpecialType: SpecialType.System_Object or SpecialType.System_ValueType, StaticConstructors.IsEmpty: true, DeclaringSyntaxReferences.Length: 1 }
            && type.DeclaringSyntaxReferences[0].GetSyntax() is TypeDeclarationSyntax { ContainsDirectives: false } declaration
            && (constructor.IsImplicitlyDeclared || constructor.DeclaringSyntaxReferences.Any(part => part.GetSyntax() == declaration))
            && declaration.Members.SelectMany(Initializers).All(initializer => initializer?.Value switch
            {
                null or LiteralExpressionSyntax => true,
                IdentifierNameSyntax name => constructor.Parameters.Any(parameter => parameter.Name == name.Identifier.ValueText),
                _ => false,
            });
    }

    private static IEnumerable<EqualsValueClauseSyntax?> Initializers(MemberDeclarationSyntax member) => member switch
    {
        BaseFieldDeclarationSyntax field => field.Declaration.Variables.Select(variable => variable.Initializer),
        PropertyDeclarationSyntax property => [property.Initializer],
        _ => [],
    };
}
