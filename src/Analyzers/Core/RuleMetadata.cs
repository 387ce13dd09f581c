using System.Reflection;
using System.Text.RegularExpressions;

namespace Headroom.Analyzers.Core;

/// <summary>
/// The most that a rule's proven findings are by default. A site's <see cref="Payoff"/> may lower it.
/// </summary>
internal enum RuleLevel
{
    Warning,
    Suggestion,

    /// <summary>No finding of the rule is proven.</summary>
    Review,
}

/// <summary>
/// All that is known about a rule besides its code. It stands beside the matcher, and the README's table and the
/// package's build files are generated from it.
/// </summary>
internal sealed record RuleMetadata(string Id, string Title)
{
    /// <summary>Null unless the package was packed with a <c>RepositoryUrl</c>.</summary>
    private static readonly string? RepositoryUrl = typeof(RuleMetadata).Assembly
        .GetCustomAttributes<AssemblyMetadataAttribute>()
        .FirstOrDefault(attribute => attribute.Key == "RepositoryUrl")?.Value;

    /// <summary>What to do, with no final stop. A finding's arguments fill <c>{0}</c>, <c>{1}</c> and so on.</summary>
    public required string Message { get; init; }

    /// <summary>Why the reported code is slow, in a sentence or two.</summary>
    public required string Description { get; init; }

    public RuleLevel Level { get; init; }

    /// <summary>The SDK rules that report the same code.</summary>
    public string[] SdkTwins { get; init; } = [];

    /// <remarks>
    /// A rule that only suggests is still declared as a warning, and reports at a lower severity. A plain
    /// <c>dotnet format</c> runs only analyzers that are declared as warnings, so it would otherwise skip what
    /// <c>HeadroomMode=all</c> warns about.
    /// </remarks>
    public DiagnosticDescriptor Descriptor => field ??= new(
        Id,
        Title,
        messageFormat: $"{Message}{{{ArgumentCount}}}",
        category: "Performance",
        Level == RuleLevel.Review ? DiagnosticSeverity.Info : DiagnosticSeverity.Warning,
        isEnabledByDefault: true,
        Description,
        HelpLink(Id, RepositoryUrl));

    /// <summary>The descriptor's format has one more, for <see cref="Finding.Note"/>.</summary>
    private int ArgumentCount =>
        Regex.Matches(Message, @"\{\d\}").Cast<Match>().Select(hole => hole.Value).Distinct().Count();

    public static string? HelpLink(string id) => HelpLink(id, RepositoryUrl);

    public static string? HelpLink(string id, string? repositoryUrl) =>
        string.IsNullOrEmpty(repositoryUrl)
            ? null
            : $"{Regex.Replace(repositoryUrl, @"(\.git)?/*$", "")}/blob/HEAD/docs/rules/{id}.md";
}
