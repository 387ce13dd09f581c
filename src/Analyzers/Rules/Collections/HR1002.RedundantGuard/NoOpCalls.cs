namespace Headroom.Analyzers.Rules.Collections;

/// <summary>Tells whether an <c>Add</c> or <c>Remove</c> that has nothing to do really does nothing.</summary>
internal static class NoOpCalls
{
    private const string Generic = "System.Collections.Generic";

    private static readonly string[] Unaffected =
    [
        $"{Generic}.Dictionary`2", $"{Generic}.OrderedDictionary`2", $"{Generic}.SortedList`2",
        $"{Generic}.HashSet`1", $"{Generic}.List`1", $"{Generic}.LinkedList`1",
    ];

    public static Freshness Check(Entry entry, IOperation guard)
    {
        var type = entry.Class;
        if (Unaffected.Any(type.Is))
        {
            return default;
        }

        // Any other may be read-only or raise events, which a reviewer could not rule out from this code either.
        if (!type.Is($"{Generic}.SortedSet`1") && !type.Is($"{Generic}.SortedDictionary`2"))
        {
            return Freshness.Stale;
        }

        return MayBeEnumerated(entry, guard)
            ? new($"a {type.Name} ends its enumerations even when the call changes nothing")
            : default;
    }

    /// <summary>False if the collection is made here, and is used only by key until the guard's last run.</summary>
    private static bool MayBeEnumerated(Entry entry, IOperation guard)
    {
        var body = Body.Of(guard);
        if (entry.Collection is not ILocalReferenceOperation { Local: var local }
            || body.OnlyValue(local)?.WithoutImplicitConversions() is not IObjectCreationOperation)
        {
            return true;
        }

        int end = (guard.Ancestors().LastOrDefault(outer => outer is ILoopOperation) ?? guard).Syntax.Span.End;
        return body.IsCaptured(local)
            || body.HasGoto
            || body.References(local).Any(use => use.Syntax.SpanStart < end && !IsUsedByKey(use, entry));
    }

    /// <summary><c>GetViewBetween</c> takes a key too, and gives a view of the set.</summary>
    private static bool IsUsedByKey(IOperation use, Entry entry) =>
        use.Parent is IPropertyReferenceOperation { Property.Name: "Count" or "Min" or "Max" }
        || (Entry.Of(use.Parent) is not null && !entry.Type.IsSameAs(use.Parent!.Type));
}
