namespace Headroom.Analyzers.Rules.Types;

/// <summary>
/// Finds code that can tell a type's full name, or its copies for different type arguments apart. None can while every
/// value keeps its static type, and no generic code that is given the type looks at it or keeps state for it.
/// </summary>
internal sealed class TypeIdentity(RuleContext context)
{
    private static readonly string[] BlindNamespaces =
    [
        "System.Collections.Concurrent", "System.Collections.Frozen", "System.Collections.Generic",
        "System.Collections.Immutable", "System.Collections.ObjectModel", "System.Threading.Tasks",
    ];

    private static readonly string[] BlindTypes =
    [
        "Action", "Array", "ArraySegment", "CollectionsMarshal", "Comparison", "Converter", "Enumerable", "Func",
        "HashCode", "IComparable", "IEquatable", "IGrouping", "ILookup", "Interlocked", "IOrderedEnumerable", "Lazy",
        "Memory", "MemoryExtensions", "Nullable", "Predicate", "ReadOnlyMemory", "ReadOnlySpan", "Span", "Tuple",
        "ValueTuple", "Volatile",
    ];

    private readonly HashSet<ISymbol> _followed = new(SymbolEqualityComparer.Default);

    /// <summary>The static fields, events and constructors that the source declares in a type, at any depth.</summary>
    public static IEnumerable<ISymbol> StaticState(INamedTypeSymbol type)
    {
        Operations.GuardStack();
        return type.GetMembers()
            .Where(member => member is IFieldSymbol { IsConst: false } or IEventSymbol
                or IMethodSymbol { MethodKind: MethodKind.StaticConstructor, IsImplicitlyDeclared: false })
            .Where(member => member.IsStatic)
            .Concat(type.GetTypeMembers().SelectMany(StaticState));
    }

    /// <summary>How the code of <paramref name="scope"/> may show what a type or type parameter is, or null.</summary>
    public string? Exposure(ITypeSymbol subject, ISymbol scope)
    {
        Operations.GuardStack();
        var parts = scope.DeclaringSyntaxReferences.Select(part => part.GetSyntax()).ToList();
        if (parts.Exists(part => HasHiddenCode(part, scope)))
        {
            return $"'{scope.Name}' has code that only another configuration compiles";
        }

        var values = new TypedValues(subject);
        return parts.SelectMany(part => Exposures(values, part)).FirstOrDefault(reason => reason is not null);
    }

    private static bool IsBlind(ISymbol generic) =>
        generic.IsFramework()
        && (generic as INamedTypeSymbol ?? generic.ContainingType) is var type
        && (BlindTypes.Contains(type.Name) || BlindNamespaces.Any(type.IsInNamespace));

    /// <summary>Each type parameter of a type or method and of those around it, with its argument.</summary>
    private static IEnumerable<(ITypeParameterSymbol Parameter, ITypeSymbol Argument)> Instantiations(ISymbol? symbol)
    {
        Operations.GuardStack();
        var own = symbol switch
        {
            IMethodSymbol method => method.TypeParameters.Zip(method.TypeArguments, Pair),
            INamedTypeSymbol type => type.TypeParameters.Zip(type.TypeArguments, Pair),
            _ => [],
        };
        return symbol?.ContainingType is { } outer ? own.Concat(Instantiations(outer)) : own;

        static (ITypeParameterSymbol, ITypeSymbol) Pair(ITypeParameterSymbol parameter, ITypeSymbol argument) =>
            (parameter.OriginalDefinition, argument);
    }

    private bool HasHiddenCode(SyntaxNode part, ISymbol scope) =>
        Directives.HideCode(part, part.Span)
        || (part is MemberDeclarationSyntax member
            && member.Modifiers.Any(SyntaxKind.PartialKeyword)
            && context.Project.HiddenCode.Mentions(scope.Name));

    private IEnumerable<string?> Exposures(TypedValues values, SyntaxNode part)
    {
        var model = context.ModelOf(part.SyntaxTree);
        foreach (var name in part.DescendantNodes().OfType<GenericNameSyntax>())
        {
            yield return InGenericCode(values, model.GetSymbolInfo(name, context.Cancellation).Symbol);
        }

        foreach (var root in new Declarations(model, part.Span.OverlapsWith, context.Cancellation).ExecutableRoots())
        {
            yield return Body.Of(root).HasErrors ? "the code has errors" : Configurations.ReviewReason(root, context);
            foreach (var step in root.DescendantsAndSelf())
            {
                yield return values.AreExposedBy(step)
                    ? $"{step.Quote()} may show its type, which gets another full name"
                    : InGenericCode(values, step.Callee());
            }
        }
    }

    private string? InGenericCode(TypedValues values, ISymbol? used) => Instantiations(used)
        .Where(pair => !IsBlind(pair.Parameter.ContainingSymbol) && values.AreIn(pair.Argument))
        .Select(pair => pair.Parameter)
        .Where(_followed.Add)
        .Select(Follow)
        .FirstOrDefault(reason => reason is not null);

    private string? Follow(ITypeParameterSymbol parameter)
    {
        var generic = parameter.ContainingSymbol;
        bool isOwn = generic.ContainingAssembly.IsSameAs(context.Compilation.Assembly);
        bool mayBeOverridden = generic is IMethodSymbol and ({ IsVirtual: true } or { IsAbstract: true }
            or { IsOverride: true });
        if (!isOwn || mayBeOverridden)
        {
            return $"'{generic.Name}' may depend on its full name";
        }

        return generic is INamedTypeSymbol type && StaticState(type).Any()
            ? $"'{generic.Name}' keeps static state for each type argument"
            : Exposure(parameter, generic);
    }
}
