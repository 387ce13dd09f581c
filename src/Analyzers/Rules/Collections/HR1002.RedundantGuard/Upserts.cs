namespace Headroom.Analyzers.Rules.Collections;

/// <summary>Matches <c>if (map.ContainsKey(k)) map[k] = v; else map.Add(k, v);</c>.</summary>
internal static class Upserts
{
    /// <summary>The store to the indexer, which is all that the statement needs. Null for any other shape.</summary>
    public static Store? StoreOf(IInvocationOperation guard, Entry entry)
    {
        var (test, isNegated) = LookupSite.WithNegations(guard);
        if (guard.TargetMethod.Name != "ContainsKey"
            || test.Parent is not IConditionalOperation { Syntax: IfStatementSyntax } branch)
        {
            return null;
        }

        var present = OnlyStore(isNegated ? branch.WhenFalse : branch.WhenTrue, entry);
        var missing = OnlyStore(isNegated ? branch.WhenTrue : branch.WhenFalse, entry);
        return present is { IsAdd: false } && Expressions.AreSame(present.Value, missing?.Value) ? present : null;
    }

    public static RedundantGuard? Match(IInvocationOperation guard, Entry entry)
    {
        if (StoreOf(guard, entry) is not { } store
            || new EntryWatch(entry).Of(store.Value) is not { IsStale: false } state)
        {
            return null;
        }

        return new(guard, entry, Entry.Action(store.Statement)!, Method: null)
        {
            Branch = (IConditionalOperation)LookupSite.WithNegations(guard).Test.Parent!,
            Statement = store.Statement,
            ReviewReason = state.ReviewReason ?? OrderProblem(store.Value, guard, entry),
        };
    }

    private static Store? OnlyStore(IOperation? branch, Entry entry) =>
        branch.Statements() is { Length: 1 } statements ? entry.AsStore(statements[0]) : null;

    /// <summary>The indexer evaluates its value before it rejects a null dictionary or key.</summary>
    private static string? OrderProblem(IOperation value, IOperation guard, Entry entry)
    {
        var effects = Effects.Of(value);
        bool isUnnoticed = effects.IsPure && EntryFailures.BeforeLookup(effects, entry, guard) is null;
        return isUnnoticed || !EntryFailures.LookupMayThrow(entry, guard)
            ? null
            : $"{value.Quote()} would run before the lookup, which may throw";
    }
}
