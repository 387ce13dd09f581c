using System.Globalization;
using System.Text.RegularExpressions;

namespace Headroom.Analyzers.Core;

/// <summary>Says that a workload ran an assembly, so that whatever else the assembly has is cold.</summary>
internal sealed record Coverage(string Workload, string Assembly);

/// <param name="Member">Its documentation id.</param>
/// <param name="IsOnlyUsed">Whether the shares are those of a member that calls or uses it.</param>
internal sealed record HotEntry(string Workload, string Assembly, string Member, Shares Shares, bool IsOnlyUsed);

/// <summary>Says that a rule's fix made a member slower.</summary>
internal sealed record Loss(string Assembly, string Member, string Rule);

/// <summary>What <c>headroom.profile</c> holds. <c>docs/tune.md</c> has the format.</summary>
internal sealed record ProfileFile(Coverage[] Covers, HotEntry[] Hot, Loss[] Losses)
{
    public const string Name = "headroom.profile";

    private const int FormatVersion = 1;
    private const string Share = @"(?<share>\d{1,3}\.\d)";

    private static readonly Regex Header = new(@"^headroom profile (?<version>[1-9]\d{0,8})$", RegexOptions.ECMAScript);

    private static readonly Regex Entry = new(
        @"^((?<kind>covers) (?<workload>\S+)"
        + $@"|(?<kind>hot|used) (?<member>[MPEFT]:\S+) {Share} {Share} {Share} (?<workload>\S+)"
        + @"|(?<kind>lost) (?<member>[MPEFT]:\S+) (?<rule>HR\d{4})) (?<assembly>\S.*)$",
        RegexOptions.ECMAScript);

    public static ProfileFile Empty { get; } = new([], [], []);

    public static bool IsNewer(string text) => VersionOf(Lines(text)) > FormatVersion;

    /// <summary>Null if the text is damaged, or in a newer format.</summary>
    public static ProfileFile? Parse(string text)
    {
        string[] lines = Lines(text);
        var entries = lines.Skip(1).Select(line => Entry.Match(line)).ToList();
        if (VersionOf(lines) != FormatVersion || entries.Exists(entry => !entry.Success))
        {
            return null;
        }

        var byKind = entries.Select(entry => entry.Groups).ToLookup(entry => entry["kind"].Value);
        return new(
            [.. byKind["covers"].Select(entry => new Coverage(entry["workload"].Value, entry["assembly"].Value))],
            [.. byKind["hot"].Concat(byKind["used"]).Select(ReadHot)],
            [.. byKind["lost"].Select(ReadLoss)]);
    }

    public override string ToString()
    {
        var lines = Covers.Select(entry => $"covers {entry.Workload} {entry.Assembly}")
            .Concat(Hot.Select(Line))
            .Concat(Losses.Select(entry => $"lost {entry.Member} {entry.Rule} {entry.Assembly}"))
            .Distinct()
            .OrderBy(line => line, StringComparer.Ordinal);
        return $"headroom profile {FormatVersion}\n{string.Concat(lines.Select(line => $"{line}\n"))}";
    }

    private static string[] Lines(string text) => text.Split(['\r', '\n'], StringSplitOptions.RemoveEmptyEntries);

    private static int VersionOf(string[] lines) =>
        Header.Match(lines.FirstOrDefault() ?? "") is { Success: true } header
            ? int.Parse(header.Groups["version"].Value, CultureInfo.InvariantCulture)
            : 0;

    private static HotEntry ReadHot(GroupCollection entry)
    {
        var shares = new Shares(ShareAt(0), ShareAt(1), ShareAt(2));
        bool isOnlyUsed = entry["kind"].Value == "used";
        return new(entry["workload"].Value, entry["assembly"].Value, entry["member"].Value, shares, isOnlyUsed);

        double ShareAt(int index) => double.Parse(entry["share"].Captures[index].Value, CultureInfo.InvariantCulture);
    }

    private static Loss ReadLoss(GroupCollection entry) =>
        new(entry["assembly"].Value, entry["member"].Value, entry["rule"].Value);

    private static string Line(HotEntry entry)
    {
        var (time, allocation, exceptions) = entry.Shares;
        string shares = FormattableString.Invariant($"{time:0.0} {allocation:0.0} {exceptions:0.0}");
        return $"{(entry.IsOnlyUsed ? "used" : "hot")} {entry.Member} {shares} {entry.Workload} {entry.Assembly}";
    }
}
