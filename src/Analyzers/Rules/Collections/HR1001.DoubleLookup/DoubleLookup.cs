namespace Headroom.Analyzers.Rules.Collections;

/// <summary>A call of <c>ContainsKey</c>, and the uses of the indexer that look the same key up again.</summary>
internal sealed record DoubleLookup(InvocationExpressionSyntax Call, Entry Entry, List<IOperation> Reads)
    : Finding(Call.GetLocation(), Reads[0].Quote())
{
    /// <summary>Where a missing entry is set, so that the variable has to be set too.</summary>
    public Store? Seed { get; init; }

    /// <summary>Whether the next statement overwrites the seed unseen, so that only the variable needs it.</summary>
    public bool SeedIsOverwritten { get; init; }

    /// <summary>An <c>if</c> that would be left to set the variable to zero, as a failed call does anyway.</summary>
    public IfStatementSyntax? RedundantBranch { get; init; }

    /// <summary>The statement before which the variable must be declared, if the call cannot declare it.</summary>
    public SyntaxNode? DeclareBefore { get; init; }

    /// <summary>A declaration that only copies the first read, so that the call can set its variable.</summary>
    public LocalDeclarationStatementSyntax? Copy { get; init; }

    /// <summary>A statement that removes the entry once it is read. <c>Remove(key, out value)</c> does both.</summary>
    public SyntaxNode? Removal { get; init; }

    public override BuildSettings DependsOn => Entry.ValueType.IsValueType ? default : BuildSettings.Nullable;
}
