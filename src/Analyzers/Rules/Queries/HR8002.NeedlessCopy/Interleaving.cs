namespace Headroom.Analyzers.Rules.Queries;

/// <summary>
/// With a copy, a query runs to its end before its reader starts. Without one they take turns, item by item.
/// </summary>
internal static class Interleaving
{
    /// <summary>The finding, with a reason for review if the turns may show. Null if the copy is meant.</summary>
    /// <param name="mayStop">Whether the reader may leave some items unread.</param>
    public static NeedlessCopy? Judge(NeedlessCopy copy, Query query, Effects reader, bool mayStop, RuleContext context)
    {
        var work = query.Effects;
        if (!work.IsPure || query.ChangedBy(reader.WithoutUnknownCode(_ => true), context) is not null)
        {
            return null;
        }

        // A collection that other code may change is copied for that very reason, but hardly an array.
        if (query.ItemsChangedBy(reader, context) is not null && !(query.IsLazy && query.Kind == SourceKind.Array))
        {
            return null;
        }

        if (query.ChangedBy(reader, context) is { } change)
        {
            return copy with { ReviewReason = $"{change.Quote()} may change what the query reads" };
        }

        return !work.MayThrow || (!mayStop && ThrowsAlike(work, reader, copy.Call))
            ? copy
            : copy with { ReviewReason = $"{work.Throwers[0].Quote()} may throw later, or not at all" };
    }

    /// <summary>Whether an exception of the query leaves no trace of the items that were read before it.</summary>
    private static bool ThrowsAlike(Effects query, Effects reader, IOperation site)
    {
        bool isSameType = reader.Throws() switch
        {
            Thrown.Nothing => true,
            Thrown.NullReference => query.Throws() == Thrown.NullReference,
            _ => false,
        };
        return isSameType
            && (reader.Writes.Count == 0 || site.Nearest(OperationKind.Try) is null)
            && reader.Writes.All(DiesWithTheCall);
    }

    private static bool DiesWithTheCall(Access write)
    {
        var body = Body.Of(write.Operation);
        return write.Kind == AccessKind.Variable
            ? !body.IsCaptured(write.Symbol!) && !body.IsAddressTaken(write.Symbol!)
            : write.Container.Variable() is { } collection && body.IsUnshared(collection);
    }
}
