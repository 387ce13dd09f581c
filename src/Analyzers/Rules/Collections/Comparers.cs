namespace Headroom.Analyzers.Rules.Collections;

/// <summary>Finds out which comparer a dictionary or a set was made with.</summary>
internal static class Comparers
{
    /// <summary>Through how many locals and calls a collection is followed back.</summary>
    private const int MostSteps = 4;

    private static readonly string[] Factories = ["ToDictionary", "ToHashSet", "ToFrozenDictionary", "ToFrozenSet"];

    /// <summary>Whether each collection that a place may hold has the default comparer or an ordinal one.</summary>
    public static bool AreKnown(IOperation collection, RuleContext context) =>
        AreMadePlainly(ValuesOf(collection, context), MostSteps, context);

    private static bool AreMadePlainly(List<IOperation?> values, int steps, RuleContext context) =>
        steps > 0
        && values.Count > 0
        && values.TrueForAll(value => value is not null
            && (IsMadePlainly(value) || AreMadePlainly(SourcesOf(value, context), steps - 1, context))
            && !Configurations.Varies(value, context));

    /// <summary>What a local was given, or what one of the project's methods returns.</summary>
    private static List<IOperation?> SourcesOf(IOperation value, RuleContext context)
    {
        if (value is ILocalReferenceOperation)
        {
            return ValuesOf(value, context);
        }

        if (value is not IInvocationOperation { IsVirtual: false, TargetMethod.OriginalDefinition: var method }
            || !method.ContainingAssembly.IsSameAs(context.Compilation.Assembly)
            || method.DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax() is not MethodDeclarationSyntax code)
        {
            return [];
        }

        // Another configuration may have other returns.
        return !Directives.AreInside(code) && context.ModelOf(code.SyntaxTree).GetOperation(code) is { } body
            ? [.. body.Descendants().OfType<IReturnOperation>().Where(exit => method.IsSameAs(exit.Owner()))
                .Select(exit => exit.ReturnedValue)]
            : [];
    }

    private static List<IOperation?> ValuesOf(IOperation place, RuleContext context)
    {
        if (place is ILocalReferenceOperation { Local: var local })
        {
            return [Body.Of(place).OnlyValue(local)];
        }

        var member = place is IPropertyReferenceOperation property ? Members.BackingField(property) : place.Callee();
        if (member is not (IFieldSymbol or IPropertySymbol) || !IsSetOnlyByItsType(member.OriginalDefinition, context))
        {
            return [];
        }

        member = member.OriginalDefinition;
        var declaration = member.DeclaringSyntaxReferences[0].GetSyntax(context.Cancellation);
        var initializer = (declaration as VariableDeclaratorSyntax)?.Initializer
            ?? (declaration as PropertyDeclarationSyntax)?.Initializer;
        var stored = Fields.Stores(member)
            .Select(name => name.WithQualifier().Parent as AssignmentExpressionSyntax)
            .Select(store => store is null ? null : (Read(store) as IAssignmentOperation)?.Value);
        return initializer is null
            ? [.. stored]
            : [(Read(initializer) as ISymbolInitializerOperation)?.Value, .. stored];

        IOperation? Read(SyntaxNode code) => context.ModelOf(code.SyntaxTree).GetOperation(code, context.Cancellation);
    }

    private static bool IsSetOnlyByItsType(ISymbol member, RuleContext context) =>
        member is IFieldSymbol { IsReadOnly: true } or IPropertySymbol { SetMethod: null }
            or { DeclaredAccessibility: Accessibility.Private }
        && member.ContainingAssembly.IsSameAs(context.Compilation.Assembly)
        && member.DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax() is not (null or ParameterSyntax)
        && !Fields.HasHiddenUses(member);

    private static bool IsMadePlainly(IOperation value) => value.WithoutImplicitConversions() switch
    {
        IObjectCreationOperation creation => creation.Type!.IsFramework() && creation.Arguments.All(IsPlain),
        IInvocationOperation { TargetMethod: var method } call =>
            Factories.Contains(method.Name) && method.IsFramework() && call.Arguments.All(IsPlain),
        _ => NewCollection.Of(value) is { Value.Syntax: CollectionExpressionSyntax },
    };

    private static bool IsPlain(IArgumentOperation argument)
    {
        var comparer = argument.Value.WithoutImplicitConversions();
        return !argument.Parameter!.Type.Is("System.Collections.Generic.IEqualityComparer`1")
            || comparer.IsNullConstant()
            || comparer.Callee().Is("System.StringComparer", "Ordinal")
            || comparer.Callee().Is("System.StringComparer", "OrdinalIgnoreCase");
    }
}
