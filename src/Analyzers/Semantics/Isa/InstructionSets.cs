namespace Headroom.Analyzers.Semantics;

/// <summary>Reads the framework's classes of intrinsics. Their hierarchy says which set implies which.</summary>
/// <remarks>A set is known by a key such as <c>X86.Sse2</c>, whose first word is its architecture.</remarks>
internal static class InstructionSets
{
    private static readonly string[] Architectures = ["X86", "Arm", "Wasm"];

    /// <summary>.NET turns these on together or not at all, which the hierarchy does not show.</summary>
    private static readonly string[] Avx512 =
    [
        "X86.Avx512F", "X86.Avx512F.VL", "X86.Avx512BW", "X86.Avx512BW.VL",
        "X86.Avx512CD", "X86.Avx512CD.VL", "X86.Avx512DQ", "X86.Avx512DQ.VL", "X86.Fma",
    ];

    public static bool Include(INamedTypeSymbol? type) =>
        type is { IsAbstract: true, TypeKind: TypeKind.Class, ContainingNamespace: { } home }
        && Architectures.Contains(home.Name)
        && home.ContainingNamespace.Name == "Intrinsics"
        && type.IsFramework();

    /// <summary>Whether this is a nested class such as <c>Sse2.X64</c>, which needs a 64-bit process.</summary>
    public static bool Is64BitPart(INamedTypeSymbol set) => set is { Name: "X64" or "Arm64", ContainingType: not null };

    public static string KeyOf(INamedTypeSymbol set) =>
        $"{(set.ContainingType is { } outer ? KeyOf(outer) : set.ContainingNamespace.Name)}.{set.Name}";

    /// <summary>All sets that the compilation's framework has, without their 64-bit parts.</summary>
    public static IEnumerable<INamedTypeSymbol> In(Compilation compilation)
    {
        IEnumerable<INamespaceSymbol> homes = [compilation.GlobalNamespace];
        foreach (string name in new[] { "System", "Runtime", "Intrinsics" })
        {
            homes = homes.SelectMany(home => home.GetMembers(name).OfType<INamespaceSymbol>());
        }

        return homes.SelectMany(home => home.GetNamespaceMembers())
            .SelectMany(architecture => architecture.GetTypeMembers())
            .SelectMany(set => set.GetTypeMembers().Add(set))
            .Where(set => Include(set) && !Is64BitPart(set));
    }

    /// <summary>The keys of the set itself and of all that a CPU with it has too.</summary>
    public static HashSet<string> ImpliedBy(INamedTypeSymbol set)
    {
        HashSet<string> keys = [KeyOf(set)];
        foreach (var other in new[] { set.BaseType, set.ContainingType }.Where(Include))
        {
            keys.UnionWith(ImpliedBy(other!));
        }

        if (set.Name is "Avx512F" or "Avx10v1")
        {
            keys.UnionWith(Avx512);
        }

        return keys;
    }
}
