using System.Collections.Concurrent;

namespace Headroom.Analyzers.Semantics;

/// <summary>Keeps the answers of <see cref="Fields"/> for one project, since each takes a search.</summary>
internal sealed class FieldIndex(ProjectContext project)
{
    private readonly ConcurrentDictionary<ISymbol, IdentifierNameSyntax[]> _stores = NewCache<IdentifierNameSyntax[]>();
    private readonly ConcurrentDictionary<ISymbol, bool> _isOpen = NewCache<bool>();
    private readonly ConcurrentDictionary<ISymbol, bool> _hasHiddenUses = NewCache<bool>();
    private readonly ConcurrentDictionary<ISymbol, EarlyReads> _earlyReads = NewCache<EarlyReads>();

    /// <summary>The index of the project that declares a member. Null if that is not in source.</summary>
    public static FieldIndex? Of(ISymbol member) =>
        member.ContainingAssembly is ISourceAssemblySymbol assembly ? Of(assembly.Compilation) : null;

    public static FieldIndex Of(Compilation compilation) =>
        ProjectContext.Of(compilation).Shared(static project => new FieldIndex(project));

    public IdentifierNameSyntax[] StoresOf(ISymbol member, Func<ISymbol, IdentifierNameSyntax[]> find) =>
        _stores.GetOrAdd(member.OriginalDefinition, find);

    /// <summary>Whether a serializer or this project's reflection may reach the member.</summary>
    public bool IsOpenToReflection(ISymbol member) => _isOpen.GetOrAdd(
        member.OriginalDefinition,
        key => (IsOwn(key) && Attributes.MayExpose(key)) || (!key.IsFramework() && project.Reflection.Include(key)));

    /// <summary>The part of <see cref="Fields.HasHiddenUses"/> that depends on the project.</summary>
    public bool HasHiddenUses(ISymbol member) => _hasHiddenUses.GetOrAdd(
        member.OriginalDefinition, key => HasOtherUsers(key) || IsInPartlyHiddenCode(key) || IsOpenToReflection(key));

    /// <inheritdoc cref="EarlyReads.Include"/>
    public bool MayBeReadEarly(IFieldSymbol field) => _earlyReads
        .GetOrAdd(field.OriginalDefinition.ContainingType, type => new((INamedTypeSymbol)type, project.Compilation))
        .Include(field);

    /// <summary>Whether another configuration may show the member to more code, or add a part to its type.</summary>
    private bool HasOtherUsers(ISymbol member) =>
        project.HiddenCode.MayChangeModifiersOf(member)
        || member.ContainingType.WithContainingTypes().Any(project.HiddenCode.MayHavePartOf);

    private bool IsInPartlyHiddenCode(ISymbol member)
    {
        var declaration = member.DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax();
        return Fields.Parts(member).Any(part => project.PartlyHiddenCode.In(part, declaration)
            .Any(branch => Names.In(part)[member.Name].Any(mention => branch.Contains(mention.Span))));
    }

    private bool IsOwn(ISymbol member) => member.ContainingAssembly.IsSameAs(project.Compilation.Assembly);

    private static ConcurrentDictionary<ISymbol, T> NewCache<T>() => new(SymbolEqualityComparer.Default);
}
