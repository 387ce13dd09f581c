namespace Headroom.Analyzers.Rules.Collections;

/// <summary>A statement that sets an entry, with the indexer or with <c>Add</c>.</summary>
internal sealed record Store(IOperation Statement, IOperation Value, bool IsAdd);
