namespace Headroom.Analyzers.Rules.Strings;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class CultureSearchAnalyzer()
    : OperationAnalyzer(Metadata, OperationKind.Invocation, OperationKind.Binary)
{
    public static readonly RuleMetadata Metadata = new("HR3006", "Compare strings ordinally")
    {
        Message = "{0}{1}, which {2}",
        Description = "A comparison that follows the culture is much slower than one of characters, "
            + "and ToLower() before a comparison copies the string.",
        Level = RuleLevel.Review,
        SdkTwins = ["CA1310", "CA1862"],
    };

    protected override Finding? Match(IOperation operation, RuleContext context)
    {
        if (CharCase.Match(operation) is { } change)
        {
            return change;
        }

        if (SlowComparison.Of(operation, context) is not { } comparison || MemberHome.RunsOnce(operation))
        {
            return null;
        }

        // Like comparisons in one member take one decision, so only the first is reported.
        var alike = operation.Root().DescendantsAndSelf()
            .Select(other => SlowComparison.Of(other, context))
            .OfType<SlowComparison>()
            .Where(comparison.IsLike);
        if (alike.First().Site != comparison.Site)
        {
            return null;
        }

        return new CultureSearch([.. alike])
        {
            ReviewReason = comparison.Copies
                ? "a few letters change case differently"
                : "the culture may ignore or combine some characters",
        };
    }
}

/// <summary>The places in one member that follow the current culture in the same way.</summary>
internal abstract record CultureUse(Location Location, string Advice, int Count, string Gain)
    : Finding(Location, Advice, Count > 1 ? $" in these {Count} places" : "", Gain);

/// <summary>The comparisons of one kind in one member. The ordinal form may differ, so a person decides.</summary>
internal sealed record CultureSearch(List<SlowComparison> Comparisons) : CultureUse(
    Comparisons[0].Location,
    $"Compare with StringComparison.{Comparisons[0].Mode}",
    Comparisons.Count,
    Comparisons[0].Copies ? "makes no copy" : "skips the culture's rules");
