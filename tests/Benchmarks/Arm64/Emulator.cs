using Headroom.Benchmarks.Results;

namespace Headroom.Benchmarks.Arm64;

/// <summary>The <c>emulate</c> command: runs the Arm64 runtime under qemu-user. It never takes a time.</summary>
internal static class Emulator
{
    private const string Qemu = "qemu-aarch64";

    /// <param name="record">
    /// Whether to count instructions and store them, with the code sizes, for the pairs that agree.
    /// </param>
    public static List<Outcome> Run(List<Pair> pairs, bool record)
    {
        Host host = CreateHost(counts: record);
        Inspection emulated = Inspector.Inspect(host, pairs, record ? Inspector.WithCounts : Inspector.WithChecks);
        IEnumerable<Pair> unsupported = pairs.Where(pair => emulated.Of(pair).Any(seen => seen.Result is null));
        Inspection native = Inspector.Inspect(Host.Current, unsupported);
        if (record)
        {
            string version = Host.Execute([Qemu, "--version"], []).Split(' ', '\n')[2];
            IEnumerable<PairEvidence> evidence = pairs
                .Where(pair => Agreement.Failure(emulated.Of(pair), native.Of(pair)) is null)
                .Select(pair => Evidence(pair, emulated, $"Neoverse N1 emulated by QEMU {version}"));
            new Store(Repository.Current.Measurements).Merge(host.Architecture, host.Runtime, evidence);
        }

        return Agreement.Judge(host, pairs, emulated, native);
    }

    private static Host CreateHost(bool counts)
    {
        string libraries =
            Path.Combine(Repository.Current.Artifacts, "arm64-libraries", "usr", "lib", "aarch64-linux-gnu");
        if (!Directory.Exists(libraries))
        {
            throw new BenchmarkException(
                "Run tests/Benchmarks/arm64.sh, which installs the emulator and the Arm64 libraries first.");
        }

        string[] plugin = counts ? ["-plugin", BuildPlugin()] : [];
        string[] command =
        [
            Qemu, "-cpu", "neoverse-n1", "-L", "/usr/aarch64-linux-gnu", "-E", $"LD_LIBRARY_PATH={libraries}",

            // The emulator does not see writes to code that go through a second mapping.
            "-E", "DOTNET_EnableWriteXorExecute=0",
            .. plugin, Host.Publish(Host.Net10, "linux-arm64"),
        ];
        return new(Host.Arm64, Host.Net10, command);
    }

    private static string BuildPlugin()
    {
        string source = Path.Combine(Repository.Current.Project, "Arm64", "count.c");
        string library = Path.Combine(Repository.Current.Artifacts, "count.so");
        Host.Execute(["cc", "-O2", "-shared", "-fPIC", "-o", library, source], []);
        return library;
    }

    private static PairEvidence Evidence(Pair pair, Inspection inspection, string processor)
    {
        InstructionCount? Executed(Variant variant, int size) =>
            inspection.Of(pair).Single(seen => seen.Variant == variant && seen.Size == size).Executed;

        IEnumerable<CaseEvidence> cases = pair.Sizes
            .Select(size => new CaseEvidence(size, Executed(Variant.After, size)!, Executed(Variant.Before, size)));
        return new(pair.Id, Origin.Now(pair, processor, inspection), inspection.CodeBytes(pair), [.. cases]);
    }
}
