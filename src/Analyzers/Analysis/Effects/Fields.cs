using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Analysis;

/// <summary>Where a type's source mentions its own fields, found by name so that only those places have to be bound.</summary>
internal static class Fields
{
    private static readonly string[] Reflectors = ["GetField", "GetRuntimeField", "GetDeclaredField", "GetMember"];
    private static readonly ConditionalWeakTable<SimpleNameSyntax[], IdentifierNameSyntax[]> Written = new();
    private static readonly ConditionalWeakTable<Names, HashSet<string>> Reflected = new();

    /// <summary>Every simple name in the type, nested types included, that is spelled like <paramref name="member"/>.</summary>
    public static IEnumerable<IdentifierNameSyntax> Mentions(ISymbol member) => Parts(member).SelectMany(part => part[member.Name]).OfType<IdentifierNameSyntax>();

    /// <summary>The mentions that are stored to, or taken by reference.</summary>
    public static IEnumerable<IdentifierNameSyntax> Stores(ISymbol member) =>
        Parts(member).SelectMany(part => Written.GetValue(part[member.Name], static names => [.. names.OfType<IdentifierNameSyntax>().Where(name => Members.IsWriteTarget(Place(name), out _))]));

    /// <summary>Whether code under an inactive <c>#if</c> has the name, so that <see cref="Mentions"/> may be incomplete.</summary>
    public static bool IsInDisabledCode(ISymbol member) => Parts(member).Any(part => part.Disabled.Contains(member.Name));

    /// <summary>Whether the type looks the member up by name, with <c>GetField</c> or its kin.</summary>
    public static bool IsReflectedOn(ISymbol member) => Parts(member).Any(part => Reflected.GetValue(part, WordsInLookups).Contains(member.Name));

    /// <summary>The use of <paramref name="field"/> at one of its mentions, or null if the name means something else there. It binds a whole member.</summary>
    public static IFieldReferenceOperation? Bind(IFieldSymbol field, SimpleNameSyntax name, SemanticModel model, CancellationToken cancellation) =>
        model.GetOperation(Place(name), cancellation) is IFieldReferenceOperation use && use.Field.OriginalDefinition.IsSameAs(field) ? use : null;

    /// <summary>The name with its qualifier, if it has one.</summary>
    public static ExpressionSyntax Place(SimpleNameSyntax name) =>
        name.Parent is MemberBindingExpressionSyntax || (name.Parent is MemberAccessExpressionSyntax access && access.Name == name) ? (ExpressionSyntax)name.Parent : name;

    /// <summary>The initialiser of a field of a class that nothing else sets, or null.</summary>
    public static ExpressionSyntax? OnlyValue(IFieldSymbol field) =>
        (field.IsReadOnly || field.DeclaredAccessibility == Accessibility.Private) && (field.IsStatic || field.ContainingType.IsReferenceType)
        && field.DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax() is VariableDeclaratorSyntax { Initializer.Value: var value }
        && !Stores(field).Any() && !IsInDisabledCode(field)
            ? value
            : null;

    /// <summary>Whether this is a field that always holds the object that its initialiser makes.</summary>
    public static bool IsAlwaysNew(IOperation value) =>
        value is IFieldReferenceOperation { Field: var field, Instance: null or IInstanceReferenceOperation }
        && field.ContainingAssembly.IsSameAs(value.SemanticModel?.Compilation.Assembly)
        && OnlyValue(field) is BaseObjectCreationExpressionSyntax or CollectionExpressionSyntax;

    private static HashSet<string> WordsInLookups(Names part) =>
        [.. Reflectors.SelectMany(method => part[method]).Select(name => Place(name).Parent).OfType<InvocationExpressionSyntax>().SelectMany(WordsIn)];

    private static IEnumerable<string> WordsIn(InvocationExpressionSyntax lookup) => lookup.ArgumentList.DescendantTokens().Select(token => token.ValueText);

    private static IEnumerable<Names> Parts(ISymbol member) => member.ContainingType.DeclaringSyntaxReferences.Select(part => Names.In(part.GetSyntax()));
}
