using System.Reflection;

namespace Headroom.Analyzers.Rules.Collections;

/// <summary>How a project compares and hashes one of its structs.</summary>
internal sealed class KeyUses(INamedTypeSymbol type, RuleContext context)
{
    private static readonly string[] Tables = ["Dictionary", "HashSet", "ConcurrentDictionary"];

    private static readonly string[] Searches =
        ["Contains", "IndexOf", "Distinct", "Except", "Intersect", "Union", "ToHashSet"];

    private static readonly string[] Groupings = ["GroupBy", "ToDictionary", "ToLookup", "DistinctBy", "CountBy"];

    /// <summary>What lists its keys in the order of their hash codes.</summary>
    private static readonly string[] HashOrdered =
    [
        "AsParallel", "ConcurrentDictionary", "Hashtable", "ImmutableDictionary", "ImmutableHashSet",
        "ToFrozenDictionary", "ToFrozenSet", "ToImmutableDictionary", "ToImmutableHashSet",
    ];

    private List<Names> FilesWithName => field ??=
    [
        .. Names.In(context.Compilation, type.Name, context.Cancellation)
            .Select(name => Names.In(name.SyntaxTree.GetRoot(context.Cancellation)))
            .Distinct(),
    ];

    /// <summary>Whether it is a key or is searched for, and no comparer of the project's takes over.</summary>
    public bool UseDefaultEquality() =>
        (HasArgument(Tables, index: 0) || HasArgument(Searches, index: 0) || HasArgument(Groupings, index: 1))
        && !HasArgument(["IEqualityComparer"], index: 0);

    /// <summary>How the program may see the values of its hash codes, or null.</summary>
    public string? HashDependence()
    {
        if (Array.Find(HashOrdered, name => FilesWithName.Exists(file => file.Search(name).Any())) is { } table)
        {
            return $"other hash codes may change the order in '{table}'";
        }

        bool isRead = Names.In(context.Compilation, nameof(GetHashCode), context.Cancellation).Any(MayReadItsHash);
        return isRead || context.Project.HiddenCode.Mentions(type.Name)
            ? "the program may read its hash codes, which change"
            : null;
    }

    /// <summary>How the program may see that the struct has gained <c>IEquatable</c>, or null.</summary>
    public string? InterfaceTest()
    {
        const string Interface = nameof(IEquatable<>);
        bool isTested = context.Project.Reflection.MayFind(new(type, MemberTypes.TypeInfo), Interface)
            || Names.In(context.Compilation, Interface, context.Cancellation).Any(MayTestItsInterface)
            || context.Project.HiddenCode.UsesOutsideHeaders(Interface);
        return isTested ? $"the program may test whether it is '{Interface}'" : null;
    }

    private bool HasArgument(string[] generics, int index) =>
        FilesWithName.SelectMany(file => generics.SelectMany(file.Search))
            .Select(name => context.ModelOf(name.SyntaxTree).GetSymbolInfo(name, context.Cancellation).Symbol)
            .Any(symbol => symbol?.IsFramework() == true && IsTheType(ArgumentsOf(symbol).ElementAtOrDefault(index)));

    private static ImmutableArray<ITypeSymbol> ArgumentsOf(ISymbol generic) => generic switch
    {
        IMethodSymbol { IsGenericMethod: true } method => method.TypeArguments,
        _ => (generic as INamedTypeSymbol ?? generic.ContainingType)?.TypeArguments
            ?? ImmutableArray<ITypeSymbol>.Empty,
    };

    private bool IsTheType(ITypeSymbol? other) => type.IsSameAs(other?.OriginalDefinition);

    /// <summary>A base list or a constraint asks nothing at run time.</summary>
    private bool MayTestItsInterface(SimpleNameSyntax name) =>
        name.WithQualifier().Parent is not (BaseTypeSyntax or TypeConstraintSyntax)
        && context.ModelOf(name.SyntaxTree).GetSymbolInfo(name, context.Cancellation).Symbol is INamedTypeSymbol found
        && (found.IsUnboundGenericType || found.TypeArguments.Any(to => to is ITypeParameterSymbol || IsTheType(to)));

    /// <summary>A hash code that goes into another is not read until that one is.</summary>
    private bool MayReadItsHash(SimpleNameSyntax name)
    {
        if (name.FirstAncestorOrSelf<MethodDeclarationSyntax>()?.Identifier.ValueText == nameof(GetHashCode))
        {
            return false;
        }

        Names.Meaning(name, context.ModelOf(name.SyntaxTree), out var use);
        var hashed = (use as IInvocationOperation)?.Instance?.Type;
        return hashed is null || !hashed.WithoutNullable().IsSimple();
    }
}
