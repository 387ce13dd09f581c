using System.Reflection;
using System.Runtime.CompilerServices;
using System.Text.Json;
using Headroom.Benchmarks.Arm64;

namespace Headroom.Benchmarks;

/// <summary>
/// Runs pairs without timing them, in a worker whose JIT optimises every method at once, for their results and their
/// code.
/// </summary>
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
            string name = $"{host.Name} {group.Key}".Trim().Replace(' ', '-');
            string stem = Path.Combine(Repository.Current.Artifacts, name);

            // The checks run once, with the pairs that ask for no variables.
            IEnumerable<string> ownFlags = flags.Where(flag => flag != WithChecks || group.Key == "");
            string[] arguments = [Command, stem + ".json", .. ownFlags, .. group.Select(pair => pair.Id)];
            JitLog log = JitLog.Record(
                stem + ".asm",
                variables => host.Run(arguments, group.Key, ["DOTNET_TieredCompilation=0", .. variables]));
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
            RunStaticConstructors(pair.Namespace(variant));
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
            string? text = cause is PlatformNotSupportedException ? null : $"{cause.GetType().Name}: {cause.Message}";
            return new(pair.Id, variant, size, Result: null, text);
        }
    }

    /// <summary>
    /// Tiered code is optimised after its statics are set, and folds the readonly ones. This gives untiered code the
    /// same start.
    /// </summary>
    private static void RunStaticConstructors(string variantNamespace)
    {
        foreach (Type type in typeof(Pair).Assembly.GetTypes())
        {
            if (type.Namespace == variantNamespace && !type.IsGenericTypeDefinition)
            {
                RuntimeHelpers.RunClassConstructor(type.TypeHandle);
            }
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
