namespace Headroom.Analyzers.Rules.Runtime;

/// <summary>Judges the project's own JSON converters.</summary>
internal static class CustomConverters
{
    private const string BaseType = "System.Text.Json.Serialization.JsonConverter`1";

    /// <summary>Whether one instance serves as well as many.</summary>
    public static bool IsStateless(INamedTypeSymbol converter, SyntaxNode site, RuleContext context) =>
        converter.WithBaseTypes().Any(type => type.Is(BaseType))
        && OwnTypes(converter).All(type => type.IsFullyVisible(site, context) && type.GetMembers().All(IsStateless));

    /// <summary>Whether it reads its options, with which it may serialise any type or look up some state.</summary>
    public static bool UsesOptions(INamedTypeSymbol converter) =>
        OwnTypes(converter).SelectMany(type => type.GetMembers().OfType<IMethodSymbol>())
            .SelectMany(method => method.Parameters)
            .Where(parameter => parameter.Type.Is(JsonOptionsPerCall.OptionsType))
            .Any(parameter => parameter.ContainingSymbol.DeclaringSyntaxReferences.Any(method =>
                Names.In(method.GetSyntax())[parameter.Name].Any()));

    private static IEnumerable<ITypeSymbol> OwnTypes(INamedTypeSymbol converter) =>
        converter.WithBaseTypes().TakeWhile(type => !type.IsFramework());

    /// <summary>The serialiser asks <c>CanConvert</c> and <c>HandleNull</c> once, and remembers the answers.</summary>
    private static bool IsStateless(ISymbol member) => member switch
    {
        IMethodSymbol { MethodKind: MethodKind.Constructor or MethodKind.StaticConstructor } =>
            member.IsImplicitlyDeclared,
        IMethodSymbol { IsOverride: true, AssociatedSymbol: null } =>
            member.Name is "Read" or "Write" or "ReadAsPropertyName" or "WriteAsPropertyName",
        IPropertySymbol { IsOverride: true } => member.DeclaringSyntaxReferences[0].GetSyntax()
            is PropertyDeclarationSyntax { ExpressionBody.Expression: LiteralExpressionSyntax },
        IFieldSymbol or IEventSymbol => member.IsStatic,
        _ => true,
    };
}
