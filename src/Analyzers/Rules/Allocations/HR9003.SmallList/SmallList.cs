namespace Headroom.Analyzers.Rules.Allocations;

/// <summary>A local list that never holds more than a few items, and that a span and a counter can replace.</summary>
/// <remarks>It starts before the finding of HR9004 for the same list, so that this better fix goes first.</remarks>
/// <param name="Capacity">The most items that it can hold.</param>
internal sealed record SmallList(NewCollection Creation, RetypableLocal Local, List<ListUse> Uses, int Capacity)
    : Finding(Local.Declaration.GetLocation(), Local.Symbol.Name, $"{Capacity}")
{
    public ITypeSymbol ItemType => Creation.Type.TypeArguments[0];

    /// <summary>Where the items go, unless the list is returned.</summary>
    public ListBuffer? Buffer { get; init; }

    /// <summary>The private method that returns the list. Its callers provide the buffers.</summary>
    public ReturnedList? Returned { get; init; }

    public IEnumerable<ListUse> AllUses => Uses.Concat(Returned?.Callers.SelectMany(caller => caller.Uses) ?? []);

    public override IEnumerable<string> ExtensionCalls =>
        AllUses.Select(use => use.ExtensionCall).OfType<string>().Distinct();
}
