namespace Headroom.Analyzers.Hosting;

/// <summary>The parts of the contract that hold for every rule alike, so that no matcher has to repeat them.</summary>
internal static class CommonChecks
{
    /// <summary>The finding as it is to be reported, or null if it is not.</summary>
    /// <param name="site">The matched operation, or null for a finding on a declaration.</param>
    public static Finding? Apply(Finding finding, IOperation? site, RuleContext context)
    {
        var tree = finding.Location.SourceTree!;
        if (!context.Project.OtherBuilds.Owns(tree))
        {
            return null;
        }

        if (finding.HasRewrite && Obstacle(finding, site, context) is { } obstacle)
        {
            finding = finding with { HasRewrite = false, ReviewReason = obstacle };
        }

        if (finding.IsProven && ReviewReason(finding, site, context) is { } reason)
        {
            finding = finding with { ReviewReason = reason };
        }

        if (site is not null && !finding.IsDefect && HasPartlyHiddenCode(site, context))
        {
            finding = finding with { IsLeftToOtherTarget = true };
        }

        return finding.IsProven || finding.IsDefect || context.Settings.ReportsUnproven(tree) ? finding : null;
    }

    /// <summary>Why there can be no fix, not even one to review.</summary>
    private static string? Obstacle(Finding finding, IOperation? site, RuleContext context) =>
        Encodings.Problem(finding, context)
        ?? finding.ExtensionCalls
            .Select(name => site is null ? null : Extensions.ReviewReason(name, site, context))
            .FirstOrDefault(reason => reason is not null);

    private static string? ReviewReason(Finding finding, IOperation? site, RuleContext context)
    {
        if (finding.NewMembers.FirstOrDefault(member => context.Project.Reflection.MayFind(member)) is { } added)
        {
            return $"reflection may find the member that the fix adds to '{added.Owner.Name}'";
        }

        if (site is null)
        {
            return finding.AffectedCode.Select(ReasonIn).FirstOrDefault(reason => reason is not null);
        }

        if (CallerInfo.MayShowLinesAround(site))
        {
            return "a callee gets a line number through CallerLineNumber";
        }

        return ReasonIn(site)
            ?? VaryingSettings.ReviewReason(finding, site, context)
            ?? NullableWarnings.ReviewReason(site, context);

        string? ReasonIn(IOperation code) => QuotedArguments.MayShowFixOf(code)
            ? "a callee gets this code's text through CallerArgumentExpression"
            : Configurations.ReviewReason(code, context, finding.Reliance);
    }

    private static bool HasPartlyHiddenCode(IOperation site, RuleContext context) =>
        site.Root().Syntax is var member
        && context.Project.PartlyHiddenCode.In(member, site.Syntax).Any(member.Span.OverlapsWith);
}
