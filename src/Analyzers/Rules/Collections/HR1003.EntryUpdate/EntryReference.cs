namespace Headroom.Analyzers.Rules.Collections;

/// <summary>Code that keeps its branches, and reaches the entry through a <c>ref</c> local.</summary>
/// <param name="Seed">The store that a missing key is sure to reach. <c>TryAdd</c> needs none.</param>
/// <param name="Indexers">The uses of the indexer, outside the seed's target, that the local replaces.</param>
internal sealed record EntryReference(Lookup Lookup, Store? Seed, List<IOperation> Indexers) : EntryUpdate(Lookup)
{
    /// <summary>Whether the variable of <c>TryGetValue</c> can itself be the reference.</summary>
    public bool ReusesOutput { get; init; }

    /// <summary>The statements that store that variable to the entry, which are then left with nothing to do.</summary>
    public List<IOperation> RedundantStores { get; init; } = [];

    public override BuildSettings DependsOn => Lookup.Entry.ValueType.IsValueType ? default : BuildSettings.Nullable;

    public static EntryReference? Match(Lookup lookup, RuleContext context)
    {
        var (call, entry, statement) = lookup;
        if (statement.Syntax is not StatementSyntax || Body.Of(call).HasGoto || !call.AllowsRefLocal(context))
        {
            return null;
        }

        var code = GuardedCode.Of(call, entry, tracksComparisons: false);
        if (MissingKeyPath.Of(lookup, code) is not { } path || path.CanSeeNewEntry())
        {
            return null;
        }

        var watch = new EntryWatch(entry, isByReference: true);
        var uses = FindUses(lookup, watch);
        var safe = uses.Where(read => read.ReviewReason is null && CanBeReference(read.Use, watch))
            .Select(read => read.Use)
            .ToList();
        var indexers = safe.FindAll(use => use is IPropertyReferenceOperation && use != path.SeedTarget);

        // A lookup that only guards a store is for HR1002.
        if (indexers.Count == 0 && lookup.Output.Variable() is null && lookup.Method != Lookup.GetValueOrDefault)
        {
            return null;
        }

        if (path.Seed is { } seed && !watch.Of(seed.Value).IsProven)
        {
            return null;
        }

        // A present key may reach the seed too. The reference must still be good then, and Add must still throw.
        if (path.IsSharedWithPresentKey && !safe.Contains(path.SeedTarget!))
        {
            return null;
        }

        var found = new EntryReference(lookup, path.Seed, indexers) { ReviewReason = path.ReviewReason() };
        return new OutputReuse(found, code).Apply(uses.ConvertAll(read => read.Use), safe);
    }

    /// <summary>The uses of the indexer and of the lookup's output, up to where the entry plainly changes.</summary>
    private static List<EntryRead> FindUses(Lookup lookup, EntryWatch watch)
    {
        List<IOperation> regions = [lookup.Statement, .. LookupSite.Following(lookup.Statement)];
        var output = lookup.Output.Variable();
        var scan = new ReadScan(watch, lookup.Call, regions, IsUse);
        scan.Scan(regions, default);
        return scan.Found;

        bool IsUse(IOperation step) =>
            lookup.Entry.IsIndexer(step) || (output is not null && output.IsSameAs(step.Variable()));
    }

    private static bool CanBeReference(IOperation use, EntryWatch watch)
    {
        // The indexer gives a copy, and the local would give the entry itself.
        if (!Places.IsStoredTo(use))
        {
            return !StructUses.MayChange(use)
                && use.Parent is not IArgumentOperation { Parameter.RefKind: not RefKind.None };
        }

        return use.Parent switch
        {
            // On a variable, C# 14 prefers an instance operator to the static one that an indexer gets.
            ICompoundAssignmentOperation or IIncrementOrDecrementOperation
                when !HasOnlyFrameworkOperators(use) => false,
            IAssignmentOperation or IIncrementOrDecrementOperation or IDeclarationExpressionOperation =>
                watch.Of(use.Parent).IsProven,
            _ => false,
        };
    }

    private static bool HasOnlyFrameworkOperators(IOperation target) =>
        target.Type.WithoutNullable() is { } type
        && (type.IsSimple() || type.IsFramework())
        && target.Parent.Callee()?.IsFramework() != false;
}
