namespace Headroom.Analyzers.Semantics;

/// <summary>Tells which static fields of a type can be read before their initializers have set them.</summary>
internal sealed class EarlyReads(INamedTypeSymbol type, Compilation compilation)
{
    /// <summary>The first initializer in each part of the type that may read a later field.</summary>
    private readonly List<ExpressionSyntax> _firstReaders =
    [
        .. StaticInitialization.Initializers(type)
            .GroupBy(value => value.FirstAncestorOrSelf<TypeDeclarationSyntax>())
            .SelectMany(part => part.Where(value => MayReadLaterField(value, type, compilation)).Take(1)),
    ];

    /// <summary>Whether code that may read the field runs before its initializer has ended.</summary>
    public bool Include(IFieldSymbol field)
    {
        var variable = field.DeclaringSyntaxReferences[0].GetSyntax();
        if (variable.FirstAncestorOrSelf<TypeDeclarationSyntax>() is not { } part)
        {
            return true;
        }

        // The parts of a type run their initializers in no fixed order.
        return _firstReaders.Exists(reader => !part.Contains(reader) || reader.SpanStart < variable.Span.End)
            || (part.ContainsDirectives && part.Members.TakeWhile(IsNotLater).Any(MayHideInitializer));

        bool IsNotLater(MemberDeclarationSyntax member) => member.SpanStart <= variable.SpanStart;
    }

    /// <summary>Whether hidden code in a field, or just before any member, may be part of an initializer.</summary>
    private static bool MayHideInitializer(MemberDeclarationSyntax member) =>
        (member is FieldDeclarationSyntax or PropertyDeclarationSyntax { Initializer: not null }
            && Directives.HideCode(member, member.Span))
        || member.GetLeadingTrivia().Any(trivia =>
            trivia.IsKind(SyntaxKind.DisabledTextTrivia) && Directives.WordsIn(trivia.ToString()).Contains("static"));

    private static bool MayReadLaterField(ExpressionSyntax value, INamedTypeSymbol type, Compilation compilation)
    {
#pragma warning disable RS1030 // The parts of a type lie in any files.
        var model = compilation.GetSemanticModel(value.SyntaxTree);
#pragma warning restore RS1030
        return model.GetOperation(value.Parent!) is not { } initializer
            || Configurations.Varies(initializer, RuleContext.Of(model))
            || initializer.Descendants().Any(step => !step.ConstantValue.HasValue && MayReadLaterField(step, type));
    }

    private static bool MayReadLaterField(IOperation step, INamedTypeSymbol type) => step.Callee() switch
    {
        IFieldSymbol field when type.IsSameAs(field.ContainingType) => !IsDeclaredBefore(field, step.Syntax),
        { } member => !member.IsFramework() && !IsPlainConstructor(member),
        null => step.Type?.TypeKind == TypeKind.Dynamic || IsOwnCollection(step),
    };

    private static bool IsDeclaredBefore(IFieldSymbol field, SyntaxNode use) =>
        field.DeclaringSyntaxReferences.Any(declaration =>
            declaration.SyntaxTree == use.SyntaxTree && declaration.Span.End <= use.SpanStart);

    private static bool IsPlainConstructor(ISymbol member) =>
        member is IMethodSymbol { MethodKind: MethodKind.Constructor } constructor
        && Constructors.OnlyStores(constructor);

    private static bool IsOwnCollection(IOperation step) =>
        step is { Syntax: CollectionExpressionSyntax, Type: INamedTypeSymbol type } && !type.IsFramework();
}
