namespace Headroom.Analyzers.Semantics;

/// <summary>A call of one of the framework's extension methods, as a fix may write it.</summary>
/// <param name="Method">The overload, reduced for the receiver.</param>
internal sealed record ExtensionCall(ITypeSymbol Receiver, IMethodSymbol Method)
{
    private const string SpanHost = "System.MemoryExtensions";
    private const string Intrinsics = "System.Runtime.Intrinsics";

    /// <summary>The types whose extension methods fixes call.</summary>
    private static readonly string[] Hosts =
    [
        SpanHost, "System.Linq.Enumerable", "System.Collections.Generic.CollectionExtensions",
        $"{Intrinsics}.Vector64", $"{Intrinsics}.Vector128", $"{Intrinsics}.Vector256",
    ];

    private static readonly SpecialType[] Lanes =
    [
        SpecialType.System_SByte, SpecialType.System_Byte, SpecialType.System_Int16, SpecialType.System_UInt16,
        SpecialType.System_Int32, SpecialType.System_UInt32, SpecialType.System_Int64, SpecialType.System_UInt64,
        SpecialType.System_Single, SpecialType.System_Double,
    ];

    public static bool IsMeantByFixes(ISymbol extension) => Hosts.Any(host => extension.ContainingType.Is(host));

    /// <summary>Each overload of that name, on each receiver that a fix could make from the values at a site.</summary>
    public static List<ExtensionCall> Possible(string name, IOperation site, Compilation compilation)
    {
        var overloads = Hosts.SelectMany(host => compilation.GetTypesByMetadataName(host).Where(type => type.Is(host)))
            .SelectMany(host => Extensions.In(host, name))
            .OfType<IMethodSymbol>()
            .ToList();

        // A name that both spans and LINQ have, such as Count, is meant for spans.
        if (overloads.Exists(overload => overload.ContainingType.Is(SpanHost)))
        {
            overloads.RemoveAll(overload => overload.ContainingType.Is("System.Linq.Enumerable"));
        }

        var values = site.DescendantsAndSelf()
            .Select(operation => operation.Type)
            .OfType<ITypeSymbol>()
            .Distinct<ITypeSymbol>(SymbolEqualityComparer.Default)
            .ToList();
        return
        [
            .. from overload in overloads
               from receiver in Receivers(overload.Parameters[0].Type, values, compilation)
               where !HasInstanceTwin(receiver, overload)
               let reduced = overload.ReduceExtensionMethod(receiver)
               where reduced is not null
               select new ExtensionCall(receiver, reduced),
        ];
    }

    /// <summary>Whether another extension could take this call. The arguments are known only by their types.</summary>
    public bool MayGoTo(ISymbol rival, Compilation compilation)
    {
        if (rival is not IMethodSymbol method)
        {
            return true;
        }

        if (method.ReduceExtensionMethod(Receiver) is not { } reduced)
        {
            return false;
        }

        int least = Method.Parameters.Count(parameter => !parameter.IsOptional);
        return Enumerable.Range(least, Method.Parameters.Length - least + 1).Any(TakesFirst);

        bool TakesFirst(int count) =>
            Extensions.Takes(reduced, count)
            && Method.Parameters.Take(count).Zip(reduced.Parameters, MayFit).All(fits => fits);

        bool MayFit(IParameterSymbol meant, IParameterSymbol other) =>
            other.IsParams
            || IsOpen(meant.Type)
            || IsOpen(other.Type)
            || compilation.ClassifyCommonConversion(meant.Type, other.Type).Exists
            || compilation.ClassifyCommonConversion(other.Type, meant.Type).Exists;
    }

    private static IEnumerable<ITypeSymbol> Receivers(
        ITypeSymbol wanted, List<ITypeSymbol> values, Compilation compilation)
    {
        if (wanted is not INamedTypeSymbol { Arity: 1, IsValueType: true, OriginalDefinition: var definition })
        {
            return values;
        }

        if (definition.IsInNamespace(Intrinsics))
        {
            return Lanes.Select(lane => definition.Construct(compilation.GetSpecialType(lane)));
        }

        var sources = definition.Is("System.Span`1") ? values.Where(type => !IsReadOnly(type)) : values;
        var elements = sources.Select(type => ElementOf(type, compilation)).OfType<ITypeSymbol>();
        return definition.IsSpan() ? elements.Select(element => definition.Construct(element)) : values;

        static bool IsReadOnly(ITypeSymbol type) => type.IsString() || type.Is("System.ReadOnlySpan`1");
    }

    private static ITypeSymbol? ElementOf(ITypeSymbol type, Compilation compilation) => type switch
    {
        { SpecialType: SpecialType.System_String } => compilation.GetSpecialType(SpecialType.System_Char),
        IArrayTypeSymbol array => array.ElementType,
        IPointerTypeSymbol pointer => pointer.PointedAtType,
        INamedTypeSymbol { Arity: 1 } collection => collection.TypeArguments[0],
        _ => null,
    };

    /// <summary>An instance method that takes as many arguments wins over any extension.</summary>
    private static bool HasInstanceTwin(ITypeSymbol receiver, IMethodSymbol extension) =>
        receiver.IsFramework()
        && receiver.GetMembers(extension.Name).OfType<IMethodSymbol>()
            .Any(method => !method.IsStatic && method.Parameters.Length == extension.Parameters.Length - 1);

    /// <summary>Whether a type holds a type parameter that the arguments have yet to decide.</summary>
    private static bool IsOpen(ITypeSymbol type) => type switch
    {
        ITypeParameterSymbol parameter => parameter.TypeParameterKind == TypeParameterKind.Method,
        IArrayTypeSymbol array => IsOpen(array.ElementType),
        INamedTypeSymbol named => named.TypeArguments.Any(IsOpen),
        _ => false,
    };
}
