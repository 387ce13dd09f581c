namespace Headroom.Analyzers.Rules.Collections;

/// <summary>A lookup that only decides whether to add or remove, which the collection can decide by itself.</summary>
/// <param name="Action">The guarded call, or the guarded store to the indexer.</param>
/// <param name="Method">What does both jobs: <c>Add</c>, <c>Remove</c>, <c>TryAdd</c>, or null for the indexer.</param>
internal sealed record RedundantGuard(IInvocationOperation Guard, Entry Entry, IOperation Action, string? Method)
    : Finding(Guard.Syntax.GetLocation(), Method ?? "the indexer")
{
    /// <summary>The value for <c>TryAdd</c>.</summary>
    public IOperation? Value { get; init; }

    /// <summary>The <c>out</c> argument of <c>TryGetValue</c>, which <c>Remove</c> takes over.</summary>
    public SyntaxNode? Output { get; init; }

    /// <summary>The guard with the negations around it, which the call replaces.</summary>
    public IOperation Test { get; init; } = Guard;

    /// <summary>Whether the action runs when <see cref="Test"/> is false.</summary>
    public bool IsNegated { get; init; }

    /// <summary>The <c>if</c> whose condition ends in <see cref="Test"/>. Null if that holds the action too.</summary>
    public IConditionalOperation? Branch { get; init; }

    /// <summary>The statement that holds the action.</summary>
    public IOperation? Statement { get; init; }
}
