namespace Headroom.Analyzers.Rules.Strings;

/// <summary>Weighs concatenation against the builder, on the longest path through the code.</summary>
/// <param name="runs">What each new expression joins.</param>
/// <param name="scope">The code that holds them all.</param>
/// <param name="capacity">The builder's first capacity, if it is given one.</param>
internal sealed class BuilderCost(List<BuilderUse> runs, IOperation scope, IOperation? capacity)
{
    public const int MostAppends = 10;

    /// <summary>A builder makes three objects, so two strings cannot cost more.</summary>
    private const int MostCopiesThatCannotLose = 2;

    private const int MostCopies = 5;

    /// <summary>A builder that is given a capacity seldom has to grow, and wins sooner.</summary>
    private const int MostCopiesWithCapacity = 3;

    private const int MostAllocatingParts = 2;
    private const int DefaultCapacity = 16;

    public bool IsWorthReplacing =>
        runs.Exists(run => run.Parts.Count > 0)
        && Greatest(run => run.Appends) <= MostAppends
        && Greatest(run => run.Parts.Count(part => part.Allocates)) <= MostAllocatingParts
        && Copies <= CopyLimit;

    /// <summary>Null if the fix cannot lose. Several copies pay only against a builder that has to grow.</summary>
    public string? BreakEven =>
        Copies > MostCopiesThatCannotLose
            ? $"{2 * Math.Max(capacity.IntegerConstant() ?? 0, DefaultCapacity)} characters"
            : null;

    /// <summary>How often the text so far is copied into a new string. Literals at the start need none.</summary>
    private int Copies => Greatest(run => run.Parts.Count == 0 || IsConstantStart(run) ? 0 : 1);

    private int CopyLimit => capacity switch
    {
        null => MostCopies,
        { ConstantValue.HasValue: true } => MostCopiesWithCapacity,
        _ => MostCopiesThatCannotLose,
    };

    /// <summary>The greatest total weight of the runs on one path through <paramref name="code"/>.</summary>
    private static int Greatest(IEnumerable<BuilderUse> within, IOperation code, Func<BuilderUse, int> weight)
    {
        Operations.GuardStack();
        var totals = within
            .GroupBy(run => run.End.Ancestors().Prepend(run.End).FirstOrDefault(outer => outer.Parent == code))
            .Select(part =>
                part.Key is null || part.Count() == 1 ? part.Sum(weight) : Greatest(part, part.Key, weight));
        return code is IConditionalOperation or ISwitchOperation ? totals.Max() : totals.Sum();
    }

    private int Greatest(Func<BuilderUse, int> weight) => Greatest(runs, scope, weight);

    private bool IsConstantStart(BuilderUse run) =>
        run == runs[0] && run.Parts.TrueForAll(part => part.Kind == PartKind.Literal);
}
