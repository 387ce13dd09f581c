using System.Collections.Concurrent;

namespace Headroom.Analyzers.Semantics;

/// <summary>
/// Decides whether it matters when a type is initialised. An initialiser is inert if it gives the same value whenever
/// it runs, changes nothing else and calls none of the user's code.
/// </summary>
internal sealed class StaticInitialization
{
    /// <summary>Framework members that read no changing state and write only the object that they belong to.</summary>
    private static readonly (string Type, string Member)[] InertMembers =
    [
        ("System.Object", ".ctor"),
        ("System.String", "Empty"),
        ("System.String", "ToCharArray"),
        ("System.Array", "Empty"),
        ("System.Lazy`1", ".ctor"),
        ("System.StringComparer", "Ordinal"),
        ("System.StringComparer", "OrdinalIgnoreCase"),
        ("System.Buffers.SearchValues", "Create"),
        ("System.Collections.Concurrent.ConcurrentDictionary`2", ".ctor"),
        ("System.Collections.Generic.Dictionary`2", ".ctor"),
        ("System.Collections.Generic.HashSet`1", ".ctor"),
        ("System.Collections.Generic.HashSet`1", "Add"),
        ("System.Collections.Generic.ICollection`1", "Add"),
        ("System.Collections.Generic.List`1", ".ctor"),
        ("System.Collections.Generic.List`1", "Add"),
        ("System.Globalization.CultureInfo", "InvariantCulture"),
        ("System.Text.Encoding", "ASCII"),
        ("System.Text.Encoding", "UTF8"),
        ("System.Threading.Lock", ".ctor"),
    ];

    /// <summary>Framework types whose members only hold settings.</summary>
    private static readonly string[] SettingsTypes =
    [
        "System.Text.Encodings.Web.JavaScriptEncoder",
        "System.Text.Json.JsonNamingPolicy",
        "System.Text.Json.JsonSerializerOptions",
        "System.Text.Json.Serialization.JsonStringEnumConverter",
        "System.Text.Unicode.UnicodeRanges",
    ];

    private readonly ConcurrentDictionary<INamedTypeSymbol, bool> _known = new(SymbolEqualityComparer.Default);

    /// <summary>Whether no program can tell when the type's static fields are set, in any configuration.</summary>
    public static bool IsInert(INamedTypeSymbol type, RuleContext context) =>
        context.Project.Shared(static _ => new StaticInitialization())._known
            .GetOrAdd(type, _ => Parts(type).All(part => IsInert(part, context)));

    public static bool IsInert(IOperation value)
    {
        Operations.GuardStack();
        if (value.ConstantValue.HasValue || value is IAnonymousFunctionOperation)
        {
            return true;
        }

        return IsInertStep(value) && value.ChildOperations.All(IsInert);
    }

    /// <summary>The values that the static fields and properties in all parts of a type start with.</summary>
    public static IEnumerable<ExpressionSyntax> Initializers(INamedTypeSymbol type) =>
        Parts(type).SelectMany(Initializers).Select(initializer => initializer.Value);

    private static IEnumerable<TypeDeclarationSyntax> Parts(INamedTypeSymbol type) =>
        type.DeclaringSyntaxReferences.Select(part => part.GetSyntax()).OfType<TypeDeclarationSyntax>();

    private static IEnumerable<MemberDeclarationSyntax> StaticMembers(TypeDeclarationSyntax part) =>
        part.Members.Where(member => member.Modifiers.Any(SyntaxKind.StaticKeyword));

    private static IEnumerable<EqualsValueClauseSyntax> Initializers(TypeDeclarationSyntax part) =>
        StaticMembers(part)
            .SelectMany(member => member is BaseFieldDeclarationSyntax field
                ? field.Declaration.Variables.Select(variable => variable.Initializer)
                : [(member as PropertyDeclarationSyntax)?.Initializer])
            .OfType<EqualsValueClauseSyntax>();

    private static bool IsInert(TypeDeclarationSyntax part, RuleContext context)
    {
        if (StaticMembers(part).Any(member => member is ConstructorDeclarationSyntax))
        {
            return false;
        }

        if (MayHaveHiddenInitializers(part, context))
        {
            return false;
        }

        // A [ThreadStatic] field is initialised only for the thread that comes first.
        if (Initializers(part).Any(initializer => MemberOf(initializer).AttributeLists.Any()))
        {
            return false;
        }

        var model = context.ModelOf(part.SyntaxTree);
        return Initializers(part).All(clause =>
            model.GetOperation(clause, context.Cancellation) is ISymbolInitializerOperation initializer
            && IsInert(initializer.Value)
            && !Configurations.Varies(initializer.Value, context));
    }

    private static bool MayHaveHiddenInitializers(TypeDeclarationSyntax part, RuleContext context)
    {
        bool isPartial = part.Modifiers.Any(SyntaxKind.PartialKeyword);
        return (isPartial && context.Project.HiddenCode.Declares(part.Identifier.ValueText))
            || Directives.DisabledTextMentions(part, "static")
            || Initializers(part).Select(MemberOf).Any(member => Directives.HideCode(member, member.Span));
    }

    private static MemberDeclarationSyntax MemberOf(EqualsValueClauseSyntax initializer) =>
        initializer.FirstAncestorOrSelf<MemberDeclarationSyntax>()!;

    private static bool IsInertStep(IOperation step)
    {
        if (step.Callee() is { } callee)
        {
            return IsInertMember(callee);
        }

        // The Roslyn that we build against has no operation for a collection expression.
        if (step.Syntax is CollectionExpressionSyntax)
        {
            return step.Type is null or IArrayTypeSymbol || step.Type.IsSpan() || step.Type.IsFramework();
        }

        return step.Kind is OperationKind.Argument or OperationKind.ArrayCreation or OperationKind.ArrayInitializer
            or OperationKind.Conversion or OperationKind.DefaultValue or OperationKind.DelegateCreation
            or OperationKind.InstanceReference or OperationKind.ObjectOrCollectionInitializer
            or OperationKind.SimpleAssignment or OperationKind.Tuple or OperationKind.TypeOf;
    }

    private static bool IsInertMember(ISymbol member) =>
        InertMembers.Any(known => member.Is(known.Type, known.Member))
        || SettingsTypes.Any(member.ContainingType.Is)
        || (member.Name == WellKnownMemberNames.ImplicitConversionName && member.ContainingType.IsSpan())
        || member.Is("System.String", WellKnownMemberNames.ImplicitConversionName);
}
