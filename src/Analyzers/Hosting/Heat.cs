namespace Headroom.Analyzers.Hosting;

/// <summary>What a profile says of the place of one finding. The default stands for no profile.</summary>
/// <param name="Entry">Null unless the finding is in hot code.</param>
/// <param name="HasLost">Whether its fix was measured to make the workload slower.</param>
internal readonly record struct Heat(HotEntry? Entry, bool IsCold, bool HasLost)
{
    /// <summary>What follows the finding's message.</summary>
    public string Note => Entry switch
    {
        _ when HasLost => " [measured to be slower]",
        { IsOnlyUsed: true } => $" [hot: used by code with about {Entry.Shares}]",
        not null => $" [hot: about {Entry.Shares}]",
        null => "",
    };

    public static Heat Of(Finding finding, string rule, RuleContext context)
    {
        var profile = context.Project.Profile;
        if (!profile.CoversProject || finding.Location.SourceTree is not { } tree)
        {
            return default;
        }

        string member = context.ModelOf(tree).MemberAt(finding.Location.SourceSpan.Start).MemberId();
        var entry = profile.HeatOf(member);
        return new(entry, IsCold: entry is null, profile.HasLost(rule, member));
    }
}
