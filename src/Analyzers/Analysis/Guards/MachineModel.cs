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
        [.. new[] { "F", "BW", "CD", "DQ" }.SelectMany(part => new[] { $"X86.Avx512{part}", $"X86.Avx512{part}.VL" }), "X86.Fma"];

    private readonly Dictionary<string, Machines> _having = [];
    private readonly HashSet<string> _names = [];

    public MachineModel(Compilation compilation)
    {
        var implied = new Dictionary<string, HashSet<string>>();
        foreach (var set in InstructionSets(compilation))
        {
            implied[KeyOf(set)] = Implied(set);
            _names.Add(set.ContainingType?.Name ?? set.Name);
        }

        List<HashSet<string>> machines = [[]];
        var richest = new Dictionary<string, Machines>();
        foreach (var family in implied.GroupBy(set => set.Key.Split('.')[0]))
        {
            richest[family.Key] = Machines.Only(2 * machines.Count + 1);
            machines.Add([.. family.Select(set => set.Key)]);
            machines.AddRange(family.Select(set => set.Value));
            machines.AddRange(family.Select(lacked => new HashSet<string>(family.Where(set => !set.Value.Contains(lacked.Key)).Select(set => set.Key))));
        }

        for (int i = 0; i < machines.Count; i++)
        {
            var both = Machines.Only(2 * i) | Machines.Only(2 * i + 1);
            All |= both;
            Bits64 |= Machines.Only(2 * i + 1);
            foreach (string key in machines[i].Concat(machines[i].Take(1).Select(first => first.Split('.')[0])))
            {
                _having[key] = Having(key) | both;
            }
        }

        X64 = richest.TryGetValue("X86", out var x64) ? x64 : Machines.None;
        Arm64 = richest.TryGetValue("Arm", out var arm64) ? arm64 : Machines.None;
    }

    public Machines All { get; } = Machines.None;

    public Machines Bits64 { get; } = Machines.None;

    /// <summary>One x64 machine with every instruction set.</summary>
    public Machines X64 { get; }

    /// <summary>One Arm64 machine with every instruction set.</summary>
    public Machines Arm64 { get; }

    [MethodImpl(Operations.Hot)]
    public static bool IsInstructionSet(INamedTypeSymbol? type) =>
        type is { TypeKind: TypeKind.Class, ContainingNamespace: { Name: "X86" or "Arm" or "Wasm", ContainingNamespace.Name: "Intrinsics" } } && type.IsFramework();

    /// <summary>Whether this is the name of an instruction set's class, such as <c>Sse2</c>.</summary>
    public bool IsSetName(string word) => _names.Contains(word);

    /// <summary>The longest name of an instruction set within an identifier such as <c>mixSse41</c>, or null.</summary>
    public string? SetNameIn(string identifier) =>
        _names.Where(name => name.Length > 2 && identifier.IndexOf(name, StringComparison.OrdinalIgnoreCase) >= 0).OrderByDescending(name => name.Length).FirstOrDefault();

    /// <summary>The machines with a family (<c>X86</c>) or a set (<c>X86.Sse2</c>).</summary>
    public Machines Having(string key) => _having.TryGetValue(key, out var machines) ? machines : Machines.None;

    public Machines Having(INamedTypeSymbol set) => Is64BitPart(set) ? Having(set.ContainingType) & Bits64 : Having(KeyOf(set));

    /// <summary>The machines on which <c>IsHardwareAccelerated</c> of the named vector class is true.</summary>
    public Machines Accelerating(string vectorClass) => vectorClass switch
    {
        "Vector64" => Having("Arm.AdvSimd"),
        "Vector256" => Having("X86.Avx2"),
        "Vector512" => Having("X86.Avx512F"),
        _ => Having("X86.Sse2") | Having("Arm.AdvSimd") | Having("Wasm.PackedSimd"),
    };

    /// <summary>The machine of the other architecture if these are all x86 or all Arm, and otherwise none.</summary>
    public Machines LeftOutBy(Machines machines) =>
        machines.IsEmpty ? Machines.None : machines.IsWithin(Having("X86")) ? Arm64 : machines.IsWithin(Having("Arm")) ? X64 : Machines.None;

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

    private static HashSet<string> Implied(INamedTypeSymbol set)
    {
        HashSet<string> keys = [KeyOf(set)];
        foreach (var other in new[] { set.BaseType, set.ContainingType }.Where(IsInstructionSet))
        {
            keys.UnionWith(Implied(other!));
        }

        if (set.Name is "Avx512F" or "Avx10v1")
        {
            keys.UnionWith(Avx512);
        }

        return keys;
    }
}
