using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text.Json;
using Headroom.Benchmarks.Arm64;
using Headroom.Benchmarks.Results;

namespace Headroom.Benchmarks;

/// <summary>What one variant did at one size.</summary>
/// <param name="Result">A digest of its results, or null if the processor lacks an instruction that it uses.</param>
/// <param name="Error">The exception, if it threw for any other reason.</param>
internal sealed record Observation(string Pair, Variant Variant, int Size, string? Result, string? Error = null, InstructionCount? Executed = null);

/// <summary>The verdict on a pair or a <see cref="CheckAttribute"/> method.</summary>
internal sealed record Outcome(string Name, string? Failure);

internal sealed record Inspection(string RuntimeVersion, List<Observation> Observations, List<Outcome> Checks)
{
    public Dictionary<string, JitLog> Code { get; init; } = [];

    public IEnumerable<Observation> Of(Pair pair) => Observations.Where(observation => observation.Pair == pair.Id);

    public int CodeBytes(Pair pair, Variant variant) => Code[pair.Id].CodeBytes(pair.Namespace(variant));
}

/// <summary>Runs pairs without timing them, in a worker whose JIT optimises every method at once, for their results and their code.</summary>
internal static class Inspector
{
    public const string Command = "inspect";
    public const string WithChecks = "--checks";
    public const string WithCounts = "--counts";

    public static Inspection Inspect(Host host, IEnumerable<Pair> pairs, params string[] flags)
    {
        var all = new Inspection("", [], []);
        foreach (IGrouping<string, Pair> group in pairs.GroupBy(host.EnvironmentOf))
        {
            string stem = Path.Combine(Repository.Current.Artifacts, $"{host.Name} {group.Key}".Trim().Replace(' ', '-'));
            string[] arguments = [Command, stem + ".json", .. flags.Where(flag => flag != WithChecks || group.Key == ""), .. group.Select(pair => pair.Id)];
            JitLog log = JitLog.Record(stem + ".asm", variables => host.Run(arguments, group.Key, ["DOTNET_TieredCompilation=0", .. variables]));
            Inspection part = JsonSerializer.Deserialize<Inspection>(File.ReadAllText(stem + ".json"))!;
            all = all with { RuntimeVersion = part.RuntimeVersion };
            all.Observations.AddRange(part.Observations);
            all.Checks.AddRange(part.Checks);
            foreach (Pair pair in group)
            {
                all.Code[pair.Id] = log;
            }
        }

        return all;
    }

    /// <summary>The worker's side. It passes over the pairs that its runtime does not have.</summary>
    public static void Work(string output, string[] arguments)
    {
        using InstructionCounter? counter = arguments.Contains(WithCounts) ? new() : null;
        var inspection = new Inspection(
            Environment.Version.ToString(),
            [.. Pair.All.Where(pair => arguments.Contains(pair.Id)).SelectMany(pair => Observe(pair, counter))],
            arguments.Contains(WithChecks) ? RunChecks() : []);
        File.WriteAllText(output, JsonSerializer.Serialize(inspection));
    }

    public static IEnumerable<Observation> Observe(Pair pair, InstructionCounter? counter = null) =>
        from variant in pair.Variants from size in pair.Sizes select Observe(pair, variant, size, counter);

    private static Observation Observe(Pair pair, Variant variant, int size, InstructionCounter? counter)
    {
        try
        {
            // Tiered code is optimised after its statics are set, and folds the readonly ones. This gives untiered code the same start.
            foreach (Type type in typeof(Pair).Assembly.GetTypes().Where(type => type.Namespace == pair.Namespace(variant) && !type.IsGenericTypeDefinition))
            {
                RuntimeHelpers.RunClassConstructor(type.TypeHandle);
            }

            Workload workload = pair.Create(variant, size);
            var digest = new Digest();

            // The second call sees what the first one cached or changed.
            for (int call = 0; call < 2; call++)
            {
                workload.Run(1);
                digest.Add(workload.Result);
            }

            return new(pair.Id, variant, size, digest.ToString(), Executed: counter?.Count(workload));
        }
        catch (Exception error)
        {
            Exception cause = error.GetBaseException();
            return new(pair.Id, variant, size, null, cause is PlatformNotSupportedException ? null : $"{cause.GetType().Name}: {cause.Message}");
        }
    }

    private static List<Outcome> RunChecks() =>
    [
        .. from type in typeof(Pair).Assembly.GetTypes()
           from method in type.GetMethods(BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic)
           where method.IsDefined(typeof(CheckAttribute))
           select new Outcome($"{type.Name}.{method.Name}", FailureOf(method)),
    ];

    private static string? FailureOf(MethodInfo check)
    {
        try
        {
            check.Invoke(null, null);
            return null;
        }
        catch (TargetInvocationException error)
        {
            return error.GetBaseException().Message;
        }
    }
}
