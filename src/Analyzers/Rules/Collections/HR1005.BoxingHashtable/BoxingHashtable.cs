namespace Headroom.Analyzers.Rules.Collections;

/// <summary>A private <c>Hashtable</c> whose keys or values all have one value type.</summary>
internal sealed record BoxingHashtable(
    VariableDeclaratorSyntax Variable, ITypeSymbol Key, ITypeSymbol Value, TableUses Uses)
    : Finding(Variable.Identifier.GetLocation(), ShortName(Key), ShortName(Value))
{
    public override IEnumerable<SyntaxTree> OtherEditedFiles =>
        Uses.Creations.Concat<SyntaxNode>(Uses.EntryTypes).Concat(Uses.ContainsCalls)
            .Concat(Uses.Reads.Select(read => read.Syntax))
            .Select(node => node.SyntaxTree);

    public static BoxingHashtable? Match(IFieldSymbol field, RuleContext context)
    {
        if (field is not { DeclaredAccessibility: Accessibility.Private, IsImplicitlyDeclared: false }
            || !field.Type.Is(TableUses.Hashtable))
        {
            return null;
        }

        if (field.DeclaringSyntaxReferences[0].GetSyntax(context.Cancellation) is not VariableDeclaratorSyntax variable
            || TableUses.Of(field, variable, context) is not { Values.Count: > 0 } uses)
        {
            return null;
        }

        var key = CommonType(uses.Keys) ?? context.Compilation.ObjectType;
        var value = CommonType(uses.Values) ?? context.Compilation.ObjectType;
        if (!key.IsValueType && !value.IsValueType)
        {
            return null;
        }

        bool ownsItsType = variable.Parent is VariableDeclarationSyntax { Variables.Count: 1 };
        return new(variable, key, value, uses)
        {
            ReviewReason =
                "a Dictionary throws for a missing key, has another order, and cannot be read during a write",
            HasRewrite = ownsItsType && !Fields.HasHiddenUses(field) && CanRewrite(uses, context),
        };
    }

    /// <summary>A read may become a call of <c>TryGetValue</c>.</summary>
    private static bool CanRewrite(TableUses uses, RuleContext context) =>
        !uses.HasNoEquivalent
        && uses.Reads.All(read => LookupSite.MayDeclareOutVariable(read.Syntax, context) && !read.IsInExpressionTree());

    /// <summary>The one type of all the values, if the field can name it.</summary>
    /// <param name="types">A null stands for the null constant.</param>
    private static ITypeSymbol? CommonType(List<ITypeSymbol?> types)
    {
        var distinct = types.OfType<ITypeSymbol>().Distinct<ITypeSymbol>(SymbolEqualityComparer.Default).ToList();
        if (distinct.Count != 1 || !IsInScope(distinct[0]))
        {
            return null;
        }

        var type = distinct[0];
        if (!type.IsReferenceType && types.Contains(null))
        {
            return null;
        }

        return type.IsValueType ? type : type.WithNullableAnnotation(NullableAnnotation.NotAnnotated);
    }

    private static bool IsInScope(ITypeSymbol type) => type.WithComponents().All(part => part switch
    {
        ITypeParameterSymbol parameter => parameter.TypeParameterKind == TypeParameterKind.Type,
        _ => part is IArrayTypeSymbol or INamedTypeSymbol { IsAnonymousType: false, TypeKind: not TypeKind.Error },
    });

    private static string ShortName(ITypeSymbol type) =>
        type.ToDisplayString(SymbolDisplayFormat.MinimallyQualifiedFormat);
}
