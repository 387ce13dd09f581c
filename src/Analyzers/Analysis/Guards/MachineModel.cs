using System.Collections.Concurrent;
using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Analysis;

/// <summary>
/// The processors that code may meet. For each instruction set there is the poorest one that has it and the richest one
/// that lacks it, in a 32-bit and a 64-bit process. The framework's class hierarchy says which set implies which.
/// </summary>
internal sealed class MachineModel
{
    /// <summary>.NET turns these on together or not at all, which the hierarchy does not show.</summary>
    private static readonly string[] Avx512 =
        ["X86.Avx512F", "X86.Avx512F.VL", "X86.Avx512BW", "X86.Avx512BW.VL", "X86.Avx512CD", "X86.Avx512CD.VL", "X86.Avx512DQ", "X86.Avx512DQ.VL", "X86.Fma"];

    private readonly Dictionary<string, Machines> _having = [];
    private readonly ConcurrentDictionary<INamedTypeSymbol, Machines> _bySymbol = new(SymbolEqualityComparer.Default);
    private readonly HashSet<string> _names = [];
    private readonly Machines _x86, _arm, _with128Bits;

    public MachineModel(Compilation compilation)
    {
        var implied = new Dictionary<string, HashSet<string>>();
        foreach (var set in InstructionSets(compilation))
        {
            Implied(set, implied);
            _names.Add(set.ContainingType?.Name ?? set.Name);
        }

        // The first machine has no set at all. Each has two bits: one for a 32-bit process, and then one for a 64-bit process.
        var (owners, count) = (new Dictionary<string, List<int>>(), 1);
        foreach (var family in implied.Keys.GroupBy(key => key.Substring(0, key.IndexOf('.'))))
        {
            string[] sets = [.. family];
            X64 = family.Key == "X86" ? Machines.Of([(2 * count) + 1]) : X64;
            Arm64 = family.Key == "Arm" ? Machines.Of([(2 * count) + 1]) : Arm64;
            AddMachine(family.Key, sets);
            foreach (string set in sets)
            {
                AddMachine(family.Key, [.. implied[set]]);
                AddMachine(family.Key, Array.FindAll(sets, other => !implied[other].Contains(set)));
            }
        }

        foreach (string key in owners.Keys)
        {
            _having[key] = Machines.Of(owners[key]);
        }

        var bits = new List<int>(Enumerable.Range(0, 2 * count));
        (All, Bits64) = (Machines.Of(bits), Machines.Of(bits.FindAll(bit => bit % 2 == 1)));
        (_x86, _arm, _with128Bits) = (Having("X86"), Having("Arm"), Having("X86.Sse2") | Having("Arm.AdvSimd") | Having("Wasm.PackedSimd"));

        void AddMachine(string family, string[] sets)
        {
            for (int i = 0; sets.Length > 0 && i <= sets.Length; i++)
            {
                string key = i < sets.Length ? sets[i] : family;
                var having = owners.TryGetValue(key, out var known) ? known : owners[key] = [];
                having.Add(2 * count);
                having.Add((2 * count) + 1);
            }

            count++;
        }
    }

    public Machines All { get; }

    public Machines Bits64 { get; }

    /// <summary>One x64 machine with every instruction set.</summary>
    public Machines X64 { get; } = Machines.None;

    /// <summary>One Arm64 machine with every instruction set.</summary>
    public Machines Arm64 { get; } = Machines.None;

    [MethodImpl(Operations.Hot)]
    public static bool IsInstructionSet(INamedTypeSymbol? type) =>
        type is { IsAbstract: true, TypeKind: TypeKind.Class, ContainingNamespace: { Name: "X86" or "Arm" or "Wasm", ContainingNamespace.Name: "Intrinsics" } } && type.IsFramework();

    /// <summary>Whether this is the name of an instruction set's class, such as <c>Sse2</c>.</summary>
    public bool IsSetName(string word) => _names.Contains(word);

    /// <summary>The longest name of an instruction set within an identifier such as <c>mixSse41</c>, or null.</summary>
    public string? SetNameIn(string identifier) =>
        _names.Where(name => name.Length > 2 && identifier.IndexOf(name, StringComparison.OrdinalIgnoreCase) >= 0).OrderByDescending(name => name.Length).FirstOrDefault();

    /// <summary>The machines with a family (<c>X86</c>) or a set (<c>X86.Sse2</c>).</summary>
    public Machines Having(string key) => _having.TryGetValue(key, out var machines) ? machines : Machines.None;

    public Machines Having(INamedTypeSymbol set) =>
        _bySymbol.TryGetValue(set, out var known) ? known : _bySymbol[set] = Is64BitPart(set) ? Having(set.ContainingType) & Bits64 : Having(KeyOf(set));

    /// <summary>The machines on which <c>IsHardwareAccelerated</c> of the named vector class is true.</summary>
    public Machines Accelerating(string vectorClass) => vectorClass switch
    {
        "Vector64" => Having("Arm.AdvSimd"),
        "Vector256" => Having("X86.Avx2"),
        "Vector512" => Having("X86.Avx512F"),
        _ => _with128Bits,
    };

    /// <summary>The machine of the other architecture if these are all x86 or all Arm, and otherwise none.</summary>
    public Machines LeftOutBy(Machines machines) =>
        machines.IsEmpty ? Machines.None : machines.IsWithin(_x86) ? Arm64 : machines.IsWithin(_arm) ? X64 : Machines.None;

    private static bool Is64BitPart(INamedTypeSymbol set) => set is { Name: "X64" or "Arm64", ContainingType: not null };

    private static string KeyOf(INamedTypeSymbol set) => $"{(set.ContainingType is { } outer ? KeyOf(outer) : set.ContainingNamespace.Name)}.{set.Name}";

    private static IEnumerable<INamedTypeSymbol> InstructionSets(Compilation compilation)
    {
        IEnumerable<INamespaceSymbol> homes = [compilation.GlobalNamespace];
        foreach (string name in new[] { "System", "Runtime", "Intrinsics" })
        {
            homes = homes.SelectMany(home => home.GetMembers(name).OfType<INamespaceSymbol>());
        }

        return homes.SelectMany(home => home.GetNamespaceMembers())
            .SelectMany(family => family.GetTypeMembers())
            .SelectMany(set => set.GetTypeMembers().Add(set))
            .Where(set => IsInstructionSet(set) && !Is64BitPart(set));
    }

    private static HashSet<string> Implied(INamedTypeSymbol set, Dictionary<string, HashSet<string>> known)
    {
        string key = KeyOf(set);
        if (known.TryGetValue(key, out var keys))
        {
            return keys;
        }

        known[key] = keys = [key];
        foreach (var other in Array.FindAll([set.BaseType, set.ContainingType], IsInstructionSet))
        {
            keys.UnionWith(Implied(other!, known));
        }

        if (set.Name is "Avx512F" or "Avx10v1")
        {
            keys.UnionWith(Avx512);
        }

        return keys;
    }
}
