namespace Headroom.Analyzers.Rules.Collections;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class BoxingHashtableAnalyzer() : SymbolAnalyzer(Catalog.BoxingHashtable, SymbolKind.Field)
{
    protected override Finding? Match(ISymbol symbol, RuleContext context) => BoxingHashtable.Match((IFieldSymbol)symbol, context);
}

/// <summary>A private <c>Hashtable</c> whose keys or values all have one value type.</summary>
internal sealed record BoxingHashtable(VariableDeclaratorSyntax Variable, ITypeSymbol Key, ITypeSymbol Value, TableUses Uses)
    : Finding(Variable.Identifier.GetLocation(), $"Use a Dictionary<{Short(Key)}, {Short(Value)}>, which does not box")
{
    public static BoxingHashtable? Match(IFieldSymbol field, RuleContext context)
    {
        if (field is not { DeclaredAccessibility: Accessibility.Private, IsImplicitlyDeclared: false } || !field.Type.Is("System.Collections.Hashtable")
            || field.DeclaringSyntaxReferences[0].GetSyntax(context.Cancellation) is not VariableDeclaratorSyntax { Parent: VariableDeclarationSyntax declaration } variable
            || TableUses.Of(field, variable, context) is not { Values.Count: > 0 } uses)
        {
            return null;
        }

        var any = context.Compilation.ObjectType;
        ITypeSymbol Common(List<ITypeSymbol?> types) =>
            types.OfType<ITypeSymbol>().Distinct<ITypeSymbol>(SymbolEqualityComparer.Default).ToList() is { Count: 1 } only
            && (only[0].IsReferenceType || !types.Contains(null)) && IsInScope(only[0])
                ? only[0].WithNullableAnnotation(only[0].IsValueType ? only[0].NullableAnnotation : NullableAnnotation.NotAnnotated)
                : any;
        var (key, value) = (Common(uses.Keys), Common(uses.Values));
        return !key.IsValueType && !value.IsValueType ? null : new(variable, key, value, uses)
        {
            Doubt = "a Dictionary throws for a missing key, has another order, and cannot be read during a write",
            HasRewrite = !uses.HasNoEquivalent && declaration.Variables.Count == 1 && !Fields.IsInDisabledCode(field)
                && uses.Reads.TrueForAll(read => Calls.MayDeclareOutVariable(read.Syntax, context) && !read.IsInExpressionTree()),
        };
    }

    private static bool IsInScope(ITypeSymbol type)
    {
        Operations.GuardStack();
        return type switch
        {
            ITypeParameterSymbol parameter => parameter.TypeParameterKind == TypeParameterKind.Type,
            IArrayTypeSymbol array => IsInScope(array.ElementType),
            _ => type is INamedTypeSymbol { IsAnonymousType: false, TypeKind: not TypeKind.Error } named && named.TypeArguments.All(IsInScope),
        };
    }

    private static string Short(ITypeSymbol type) => type.ToDisplayString(SymbolDisplayFormat.MinimallyQualifiedFormat);
}
