namespace Headroom.Analyzers.Core;

/// <summary>What a proven fix costs and risks, which decides whether it is a warning or a suggestion.</summary>
public enum Payoff
{
    /// <summary>It is about as short as the old code and cannot lose, or has earned its lines by measurement.</summary>
    Clear,

    /// <summary>It adds a guard, a fallback, a helper or a vector loop, but cannot lose.</summary>
    AddsCode,

    /// <summary>It loses at some sizes, which the source does not show.</summary>
    CanLose,
}

/// <summary>How much about the names in its member a proof takes from the configuration that it sees.</summary>
internal enum Reliance
{
    /// <summary>Their declarations, values, accessors and operators.</summary>
    Meanings,

    /// <summary>Only which members and types they name, and the headers of those. The fix keeps every use.</summary>
    Headers,
}

/// <summary>What a matcher found at one site. Each rule derives a record that holds what its rewriter needs.</summary>
/// <param name="Location">Where the squiggle goes. No two findings of a rule start at the same place.</param>
/// <param name="MessageArguments">What fills the holes in <see cref="RuleMetadata.Message"/>.</param>
internal abstract record Finding(Location Location, params string[] MessageArguments)
{
    /// <summary>What stands in the way of an automatic fix, such as "'Refresh()' may change the entry".</summary>
    public string? ReviewReason { get; init; }

    /// <summary>Whether the rewriter can handle this finding. If not, it needs a <see cref="ReviewReason"/>.</summary>
    public virtual bool HasRewrite { get; init; } = true;

    /// <summary>Whether this is a crash, which stays a warning even when it cannot be fixed automatically.</summary>
    public bool IsDefect { get; init; }

    public Payoff Payoff { get; init; }

    /// <summary>From what size a fix that can lose pays, such as "16 elements".</summary>
    public string? BreakEven { get; init; }

    /// <summary>Whether another target sees less of its member, and so may not find it. That target decides.</summary>
    public bool IsLeftToOtherTarget { get; init; }

    /// <summary>For a finding on a declaration, the code that its proof rests on and that its fix may change.</summary>
    public virtual IEnumerable<IOperation> AffectedCode => [];

    /// <summary>The methods that the fix calls as extensions, which one of the project's own might take over.</summary>
    public virtual IEnumerable<string> ExtensionCalls => [];

    /// <summary>The members that the fix adds, which the project's own reflection might find.</summary>
    public virtual IEnumerable<NewMember> NewMembers => [];

    /// <summary>The files that the fix may edit besides the finding's own.</summary>
    public virtual IEnumerable<SyntaxTree> OtherEditedFiles => [];

    /// <summary>The project settings by which the fix chose its text.</summary>
    public virtual BuildSettings DependsOn { get; init; }

    public virtual Reliance Reliance => Reliance.Meanings;

    public bool IsProven => ReviewReason is null && HasRewrite;

    /// <summary>
    /// What follows the rule's message. It is for people: tools read <see cref="FindingProperties"/>.
    /// </summary>
    public string Note => (ReviewReason, BreakEven) switch
    {
        (not null, _) when IsDefect => $": {ReviewReason}",
        (not null, _) => $" (needs review: {ReviewReason})",
        (_, not null) => $" (pays from about {BreakEven})",
        _ => "",
    };
}
