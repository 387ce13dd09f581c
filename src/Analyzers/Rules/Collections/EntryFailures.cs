namespace Headroom.Analyzers.Rules.Collections;

/// <summary>Finds the steps that may throw near a lookup, across which no entry may be added or removed.</summary>
internal static class EntryFailures
{
    /// <summary>The first step that may throw although the lookup has completed, or null.</summary>
    public static IOperation? AfterLookup(Effects effects, Entry entry, IOperation lookup) =>
        effects.Throwers.FirstOrDefault(step => !IsSafe(step, entry, lookup) && !NeedsOnlyTheKey(step, entry));

    /// <summary>The first step that may throw something that the lookup would not, if it ran first. Or null.</summary>
    public static IOperation? BeforeLookup(Effects effects, Entry entry, IOperation lookup) =>
        effects.Throwers.FirstOrDefault(step => !IsSafe(step, entry, lookup));

    /// <summary>Whether the collection or the key may be null, or may throw when it is evaluated.</summary>
    public static bool LookupMayThrow(Entry entry, IOperation lookup) =>
        Effects.Of([entry.Collection, entry.Key]).MayThrow
        || !Nullness.IsNotNull(entry.Collection, lookup)
        || !Nullness.IsNotNull(entry.Key, lookup);

    private static bool IsSafe(IOperation step, Entry entry, IOperation lookup)
    {
        // The collection and the key are evaluated first, so the same step there would already have thrown.
        var evaluated = entry.Key.PartsThatAlwaysRun().Concat(entry.Collection.PartsThatAlwaysRun()).ToList();
        if (evaluated.Exists(part => Expressions.AreSame(part, step)))
        {
            return true;
        }

        if (NullableReceiver(step) is not { } receiver)
        {
            return false;
        }

        // A null collection fails in the same way at either place.
        var dereferenced = evaluated.Select(NullableReceiver).Append(entry.Collection);
        return dereferenced.Any(other => Expressions.AreSame(other, receiver)) || Nullness.IsNotNull(receiver, lookup);
    }

    /// <summary>A dictionary rejects a null key.</summary>
    private static bool NeedsOnlyTheKey(IOperation step, Entry entry) =>
        entry is { IsDictionary: true, MayBeView: false } && Expressions.AreSame(NullableReceiver(step), entry.Key);

    /// <summary>The receiver of a step that fails only if that is null.</summary>
    private static IOperation? NullableReceiver(IOperation step) => step switch
    {
        IFieldReferenceOperation field => field.Instance,
        IPropertyReferenceOperation { Property.Name: "Count" or "Length" } size when IsPlain(size.Instance?.Type) =>
            size.Instance,
        IPropertyReferenceOperation property when Members.BackingField(property) is not null => property.Instance,
        IInvocationOperation { TargetMethod.Name: "Add" or "Enqueue" or "Push", Arguments.Length: 1 } call
            when IsPlain(call.TargetMethod.ContainingType) => call.Instance,
        _ => null,
    };

    /// <summary>The <c>Length</c> of a multidimensional array may overflow.</summary>
    private static bool IsPlain(ITypeSymbol? type) =>
        type is IArrayTypeSymbol { Rank: 1 }
        || type.IsString()
        || (type is INamedTypeSymbol named && KnownApis.IsSelfContained(named));
}
