namespace Headroom.Analyzers.Rules.Collections;

/// <summary>Checks that a guarded call may move up to its guard, past the statements that come before it.</summary>
internal static class Hoisting
{
    /// <summary>The finding, with a reason for review if it needs one. Null if the call cannot move.</summary>
    public static RedundantGuard? Check(RedundantGuard found, List<IOperation> earlier, List<IOperation> replacedReads)
    {
        var watch = new EntryWatch(found.Entry);
        string? reason = found.ReviewReason;
        foreach (var statement in earlier)
        {
            var effects = found.Entry.OtherEffects(statement);
            var state = watch.Of(statement);
            if (state.IsStale || MayNotFallThrough(statement, effects))
            {
                return null;
            }

            if (UsesCollection(statement, effects, found.Entry, replacedReads)
                || Feeds(statement, effects, found.Value))
            {
                return null;
            }

            reason ??= state.ReviewReason ?? ReviewReason(statement, effects, found);
        }

        return found with { ReviewReason = reason };
    }

    private static bool MayNotFallThrough(IOperation statement, Effects effects) =>
        statement is ILabeledOperation or ILocalFunctionOperation or ILoopOperation
        || effects.Jumps.Count > 0
        || effects.Suspensions.Count > 0;

    private static bool UsesCollection(
        IOperation statement, Effects effects, Entry entry, List<IOperation> replacedReads) =>
        statement.HasBelow(step => entry.IsIndexer(step) && !replacedReads.Contains(step))
        || effects.Reads.Any(read => Expressions.AreSame(read.Container, entry.Collection));

    /// <summary>Whether the statement changes or declares something that the added value reads.</summary>
    private static bool Feeds(IOperation statement, Effects effects, IOperation? value) =>
        value is not null && (effects.Changing(value) is not null || value.Has(step => IsDeclaredIn(statement, step)));

    private static bool IsDeclaredIn(IOperation statement, IOperation use) =>
        use is ILocalReferenceOperation { Local.Locations: { IsEmpty: false } places }
        && statement.Syntax.Span.Contains(places[0].SourceSpan);

    private static string? ReviewReason(IOperation statement, Effects effects, RedundantGuard found)
    {
        if (found.Entry.IsSeenBy(effects))
        {
            return $"{statement.Quote()} may look at the collection before it changes";
        }

        return EntryFailures.AfterLookup(effects, found.Entry, found.Guard) is { } step
            ? $"{step.Quote()} may throw before the collection changes"
            : null;
    }
}
