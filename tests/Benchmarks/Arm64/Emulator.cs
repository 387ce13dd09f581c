using Headroom.Benchmarks.Results;

namespace Headroom.Benchmarks.Arm64;

/// <summary>The <c>emulate</c> command: runs the Arm64 runtime under qemu-user. It never takes a time.</summary>
internal static class Emulator
{
    private const string Qemu = "qemu-aarch64";

    /// <param name="record">Whether to count instructions and store them, with the code sizes, for the pairs that agree.</param>
    public static List<Outcome> Run(List<Pair> pairs, bool record)
    {
        string libraries = Path.Combine(Repository.Current.Artifacts, "arm64-libraries", "usr", "lib", "aarch64-linux-gnu");
        if (!Directory.Exists(libraries))
        {
            throw new BenchmarkException("Run tests/Benchmarks/arm64.sh, which installs the emulator and the Arm64 libraries first.");
        }

        string[] plugin = record ? ["-plugin", BuildPlugin()] : [];
        var host = new Host(Host.Arm64, Host.Net10,
        [
            Qemu, "-cpu", "neoverse-n1", "-L", "/usr/aarch64-linux-gnu", "-E", $"LD_LIBRARY_PATH={libraries}",

            // The emulator does not see writes to code that go through a second mapping.
            "-E", "DOTNET_EnableWriteXorExecute=0",
            .. plugin, Host.Publish(Host.Net10, "linux-arm64"),
        ]);
        Inspection emulated = Inspector.Inspect(host, pairs, record ? Inspector.WithCounts : Inspector.WithChecks);
        Inspection native = Inspector.Inspect(Host.Current, pairs.Where(pair => emulated.Of(pair).Any(observation => observation.Result is null)));
        if (record)
        {
            string processor = $"Neoverse N1 emulated by QEMU {Host.Execute([Qemu, "--version"], []).Split(' ', '\n')[2]}";
            new Store(Repository.Current.Measurements).Merge(
                host.Architecture,
                host.Runtime,
                pairs.Where(pair => Agreement.Failure(emulated.Of(pair), native.Of(pair)) is null).Select(pair => Evidence(pair, emulated, processor)));
        }

        return Agreement.Judge(host, pairs, emulated, native);
    }

    private static string BuildPlugin()
    {
        string library = Path.Combine(Repository.Current.Artifacts, "count.so");
        Host.Execute(["cc", "-O2", "-shared", "-fPIC", "-o", library, Path.Combine(Repository.Current.Project, "Arm64", "count.c")], []);
        return library;
    }

    private static PairEvidence Evidence(Pair pair, Inspection inspection, string processor)
    {
        InstructionCount? Executed(Variant variant, int size) =>
            inspection.Of(pair).Single(observation => observation.Variant == variant && observation.Size == size).Executed;
        return new(
            pair.Id,
            Origin.Now(pair, processor, inspection),
            new(inspection.CodeBytes(pair, Variant.Before), inspection.CodeBytes(pair, Variant.After)),
            [.. pair.Sizes.Select(size => new CaseEvidence(size, Executed(Variant.After, size)!, Executed(Variant.Before, size)))]);
    }
}
