namespace Headroom.Analyzers.Semantics;

/// <summary>
/// The CPUs that code may meet. For each instruction set there is the poorest CPU that has it and the richest that
/// lacks it, in a 32-bit and in a 64-bit process. One more has no set at all.
/// </summary>
internal sealed class CpuModel
{
    private readonly Dictionary<string, CpuSet> _having = [];
    private readonly HashSet<string> _setNames = [];
    private int _count;

    public CpuModel(Compilation compilation)
    {
        var sets = InstructionSets.In(compilation).ToList();
        _setNames.UnionWith(sets.Select(set => (set.ContainingType ?? set).Name));
        Add(architecture: null, keys: []);
        X64 = AddArchitecture("X86", sets);
        Arm64 = AddArchitecture("Arm", sets);
        AddArchitecture("Wasm", sets);
    }

    public CpuSet All { get; private set; }

    public CpuSet In64BitProcess { get; private set; }

    /// <summary>One x64 CPU with every instruction set.</summary>
    public CpuSet X64 { get; }

    /// <summary>One Arm64 CPU with every instruction set.</summary>
    public CpuSet Arm64 { get; }

    /// <summary>The CPUs on which <c>Vector128.IsHardwareAccelerated</c> is true.</summary>
    public CpuSet WithVector128 => Having("X86.Sse2") | Having("Arm.AdvSimd") | Having("Wasm.PackedSimd");

    /// <summary>Whether this is the name of an instruction set's class, such as <c>Sse2</c>.</summary>
    public bool IsSetName(string word) => _setNames.Contains(word);

    /// <summary>The longest name of an instruction set within an identifier such as <c>mixSse41</c>, or null.</summary>
    public string? SetNameIn(string identifier) => _setNames
        .Where(name => name.Length > 2 && identifier.IndexOf(name, StringComparison.OrdinalIgnoreCase) >= 0)
        .OrderByDescending(name => name.Length)
        .FirstOrDefault();

    /// <summary>The CPUs of an architecture (<c>X86</c>), or those with a set (<c>X86.Sse2</c>).</summary>
    public CpuSet Having(string key) => _having.TryGetValue(key, out var cpus) ? cpus : CpuSet.None;

    public CpuSet Having(INamedTypeSymbol set) =>
        InstructionSets.Is64BitPart(set)
            ? Having(set.ContainingType) & In64BitProcess
            : Having(InstructionSets.KeyOf(set));

    /// <summary>The CPUs on which <c>IsHardwareAccelerated</c> of the named vector class is true.</summary>
    public CpuSet Accelerating(string vectorClass) => vectorClass switch
    {
        "Vector64" => Having("Arm.AdvSimd"),
        "Vector256" => Having("X86.Avx2"),
        "Vector512" => Having("X86.Avx512F"),
        _ => WithVector128,
    };

    /// <summary>Whether these CPUs are all x86 or all Arm.</summary>
    public bool AreOneArchitecture(CpuSet cpus) => !OtherArchitecture(cpus).IsEmpty;

    /// <summary>
    /// <see cref="Arm64"/> if these CPUs are all x86, <see cref="X64"/> if they are all Arm, else none.
    /// </summary>
    public CpuSet OtherArchitecture(CpuSet cpus)
    {
        if (cpus.IsEmpty)
        {
            return CpuSet.None;
        }

        if (cpus.IsWithin(Having("X86")))
        {
            return Arm64;
        }

        return cpus.IsWithin(Having("Arm")) ? X64 : CpuSet.None;
    }

    /// <returns>The 64-bit CPU that has all of the architecture's sets.</returns>
    private CpuSet AddArchitecture(string architecture, List<INamedTypeSymbol> allSets)
    {
        var sets = allSets
            .Where(set => set.ContainingNamespace.Name == architecture)
            .Select(set => (Key: InstructionSets.KeyOf(set), Implied: InstructionSets.ImpliedBy(set)))
            .ToList();
        foreach (var (key, implied) in sets)
        {
            Add(architecture, implied);
            Add(architecture, [.. sets.Where(other => !other.Implied.Contains(key)).Select(other => other.Key)]);
        }

        var richest = Add(architecture, [.. sets.Select(set => set.Key)]);
        return sets.Count == 0 ? CpuSet.None : richest;
    }

    /// <returns>The new CPU in a 64-bit process.</returns>
    private CpuSet Add(string? architecture, HashSet<string> keys)
    {
        var in64Bits = CpuSet.Of(_count++);

        // The runtime has no intrinsics for Arm32, and turns on each Arm set together with its Arm64 part.
        var cpus = architecture == "Arm" ? in64Bits : in64Bits | CpuSet.Of(_count++);
        All |= cpus;
        In64BitProcess |= in64Bits;
        foreach (string key in keys.Count == 0 ? [] : keys.Append(architecture!))
        {
            _having[key] = Having(key) | cpus;
        }

        return in64Bits;
    }
}
