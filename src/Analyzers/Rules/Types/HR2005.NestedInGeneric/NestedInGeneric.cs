namespace Headroom.Analyzers.Rules.Types;

/// <summary>A private type that is generic only because of where it is declared.</summary>
/// <param name="Outermost">The generic type after which it is to be declared.</param>
/// <param name="Name">The name that it will have there.</param>
/// <param name="Mentions">The names that stand for it, those in documentation included.</param>
internal sealed record NestedInGeneric(
    INamedTypeSymbol Type,
    BaseTypeDeclarationSyntax Declaration,
    TypeDeclarationSyntax Outermost,
    string Name,
    List<SimpleNameSyntax> Mentions)
    : Finding(Declaration.Identifier.GetLocation(), Type.Name, Type.ContainingType.Name)
{
    /// <summary>Rules of other packages that allow one type in a file.</summary>
    private static readonly string[] OneTypeRules = ["SA1402", "MA0048"];

    public bool IsRenamed => Name != Type.Name;

    public bool StaysPrivate => Outermost.Parent is TypeDeclarationSyntax;

    public override IEnumerable<SyntaxTree> OtherEditedFiles =>
        IsRenamed ? Mentions.Select(mention => mention.SyntaxTree).Distinct() : [];

    public static NestedInGeneric? Match(INamedTypeSymbol type, RuleContext context)
    {
        if (type is not { DeclaredAccessibility: Accessibility.Private, ContainingType.Arity: > 0, IsStatic: false }
            || type.TypeKind is not (TypeKind.Class or TypeKind.Struct or TypeKind.Enum))
        {
            return null;
        }

        // The runtime makes exact code for type arguments that are structs.
        var left = type.ContainingType.WithContainingTypes().TakeWhile(outer => outer.IsGenericType).ToList();
        if (left.SelectMany(outer => outer.TypeParameters).All(parameter => parameter.IsValueType))
        {
            return null;
        }

        if (MovableDeclaration(type, left.Count) is not var (declaration, outermost)
            || context.Project.HiddenCode.MayChangeModifiersOf(type)
            || NestedTypeNames.UseOuterTypes(declaration, type, left, context))
        {
            return null;
        }

        // Such state is most likely meant to exist once for each type argument.
        if (TypeIdentity.StaticState(type).Any(member => member is not IFieldSymbol { IsReadOnly: true }))
        {
            return null;
        }

        if (NestedTypeNames.MentionsOf(type, context) is not { } mentions
            || NestedTypeNames.FreeName(type, context) is not { } name)
        {
            return null;
        }

        // A new name would have to change comments.
        if (name != type.Name && mentions.Exists(mention => mention.IsPartOfStructuredTrivia()))
        {
            return null;
        }

        var move = new NestedInGeneric(type, declaration, outermost, name, mentions);
        return move with
        {
            ReviewReason = move.BuildObstacle(context) ?? move.BehaviourObstacle(context),
            Payoff = mentions.Exists(mention => NeedsLookup(mention, type)) ? Payoff.Clear : Payoff.AddsCode,
        };
    }

    private static (BaseTypeDeclarationSyntax, TypeDeclarationSyntax)? MovableDeclaration(
        INamedTypeSymbol type, int levels)
    {
        if (type.DeclaringSyntaxReferences is not { Length: 1 } parts
            || parts[0].GetSyntax() is not BaseTypeDeclarationSyntax declaration
            || declaration.Modifiers.Any(word => word.Kind() is SyntaxKind.PartialKeyword or SyntaxKind.NewKeyword))
        {
            return null;
        }

        var around = declaration.Ancestors().OfType<TypeDeclarationSyntax>().Take(levels).ToList();
        var outermost = around.Last();
        if (outermost.ContainsDiagnostics || around.Exists(outer => outer.Modifiers.Any(SyntaxKind.UnsafeKeyword)))
        {
            return null;
        }

        // Hidden code may use a type parameter, and the new place must be compiled whenever the old one is.
        bool isWhole = !Directives.HideCode(declaration, declaration.Span)
            && !Attributes.MayBeHidden(declaration)
            && Directives.AreWholeIn(declaration, declaration.Span)
            && Directives.AreBalanced(outermost, declaration.SpanStart, outermost.Span.End);
        return isWhole ? (declaration, outermost) : null;
    }

    /// <summary>Shared code looks a type up to make an object or an array of it, or to use a list of it.</summary>
    private static bool NeedsLookup(SimpleNameSyntax mention, INamedTypeSymbol type) =>
        type.IsReferenceType || mention.Ancestors().Any(outer => outer is TypeArgumentListSyntax or ArrayTypeSyntax);

    private static bool ChangesWarnings(SyntaxTrivia trivia) =>
        trivia.Kind() is SyntaxKind.PragmaWarningDirectiveTrivia or SyntaxKind.NullableDirectiveTrivia;

    private string? BuildObstacle(RuleContext context)
    {
        var passed = TextSpan.FromBounds(Declaration.SpanStart, Outermost.Span.End);
        if (Directives.TriviaNearDirectives(Outermost, passed).Any(ChangesWarnings))
        {
            return "it would move past a #pragma or #nullable";
        }

        return !StaysPrivate && Array.Find(OneTypeRules, id => context.WarnsOf(id, Declaration.SyntaxTree)) is { } rule
            ? $"{rule} would ask for a file of its own"
            : null;
    }

    private string? BehaviourObstacle(RuleContext context)
    {
        if (TypeIdentity.StaticState(Type).FirstOrDefault() is { } state)
        {
            return $"all type arguments would share '{state.Name}'";
        }

        if (!Type.GetAttributes().All(IsInert) || Type.BaseType is { SpecialType: SpecialType.None })
        {
            return "an attribute or its base class may depend on its full name";
        }

        if (IsRenamed && (Type.IsRecord || Mentions.Exists(IsInNameOf)))
        {
            return $"the program may show its name, which becomes '{Name}'";
        }

        if (Type.ContainingType.WithContainingTypes()
            .Any(outer => context.Project.Reflection.MayFind(NewMember.TypeIn(outer), Type.Name)))
        {
            return "reflection may find it by where it is declared";
        }

        // The type parameter of a local function is one symbol only within one semantic model.
        return new TypeIdentity(context with { Models = context.Models ?? [] }).Exposure(Type, Type.ContainingType);
    }

    private static bool IsInert(AttributeData attribute) =>
        Attributes.IsInert(attribute)
        || attribute.AttributeClass.Is("System.FlagsAttribute")
        || attribute.AttributeClass.Is("System.Runtime.InteropServices.StructLayoutAttribute");

    private static bool IsInNameOf(SimpleNameSyntax mention) =>
        mention.Parent is ArgumentSyntax { Parent.Parent: InvocationExpressionSyntax };
}
