using System.Reflection;
using Pairs;

namespace Headroom.Benchmarks;

internal enum Variant
{
    Before,
    After,
    ByHand,
}

/// <summary>
/// One piece of code before and after a fix. Each variant is a class named <c>Pairs.Group.Name.Variant.Workload</c>.
/// </summary>
/// <param name="Group">
/// A rule's id, or the name of a table in docs/guidance.md, for advice whose "after" is written by hand.
/// </param>
internal sealed record Pair(string Group, string Name, PairAttribute Info)
{
    public static IReadOnlyList<Pair> All { get; } =
    [
        .. from type in typeof(Pair).Assembly.GetTypes()
           where type.Name == "Workload"
           let parts = type.Namespace!.Split('.')
           where parts is ["Pairs", _, _, nameof(Variant.Before)]
           let info = type.GetCustomAttribute<PairAttribute>()
               ?? throw new BenchmarkException($"{type} needs a [Pair] attribute.")
           orderby parts[1], !info.Example, parts[2]
           select new Pair(parts[1], parts[2], info),
    ];

    public string Id => $"{Group}.{Name}";

    public bool HasRule => Group.StartsWith("HR", StringComparison.Ordinal);

    /// <summary>Only the loop and SIMD rules write code whose instructions depend on the architecture.</summary>
    public bool NeedsArm64Evidence => Group is ['H', 'R', '4' or '5', ..];

    /// <summary>The sizes to run at. A pair whose gain does not depend on size has the one size 0.</summary>
    public int[] Sizes => Info.Sizes is [] ? [0] : Info.Sizes;

    public Variant[] Variants =>
        TypeOf(Variant.ByHand) is null ? [Variant.Before, Variant.After] : Enum.GetValues<Variant>();

    /// <summary>
    /// The pairs of the given rules or ids, or of a family such as <c>HR4</c>; all pairs if there are no filters.
    /// </summary>
    public static List<Pair> Select(IReadOnlyList<string> filters)
    {
        if (filters.FirstOrDefault(filter => !All.Any(pair => pair.Matches(filter))) is { } unknown)
        {
            throw new BenchmarkException(
                $"No pair matches '{unknown}'. "
                + "Name a rule (HR1004), a family (HR4), a pair (HR1004.Numbers) or Guidance.");
        }

        return [.. All.Where(pair => filters.Count == 0 || filters.Any(pair.Matches))];
    }

    public string Namespace(Variant variant) => $"Pairs.{Id}.{variant}";

    public Workload Create(Variant variant, int size) => Workload.Create(
        TypeOf(variant)
            ?? throw new BenchmarkException(
                $"{Id} has no {Name}.{variant}.cs. See 'Add a pair' in docs/benchmarks.md."),
        Info.Sizes is [] ? [] : [size]);

    private bool Matches(string filter) =>
        Id.Equals(filter, StringComparison.OrdinalIgnoreCase)
        || Group.StartsWith(filter, StringComparison.OrdinalIgnoreCase);

    private Type? TypeOf(Variant variant) => typeof(Pair).Assembly.GetType($"{Namespace(variant)}.Workload");
}
