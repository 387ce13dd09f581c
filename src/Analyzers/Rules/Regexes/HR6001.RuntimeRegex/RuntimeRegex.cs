using System.Text.RegularExpressions;

namespace Headroom.Analyzers.Rules.Regexes;

/// <summary>A <c>new Regex</c>, or a static call, whose pattern and options are known at compile time.</summary>
internal sealed record RuntimeRegex(
    RegexCall Call, string Pattern, PatternNode Tree, RegexOptions Options, MemberHome Home)
    : Finding(Call.Name?.GetLocation() ?? Call.Operation.Syntax.GetFirstToken().GetLocation())
{
    /// <summary>The field that holds the pattern and has to become a constant, if any.</summary>
    public PatternField? Field { get; init; }

    public MatchTimeout? Timeout { get; init; }

    public override IEnumerable<NewMember> NewMembers => [NewMember.MethodOf(Home.Type)];

    /// <summary>Whether <c>Compiled</c>, which the generator ignores, can go.</summary>
    public bool DropsCompiled =>
        Options.HasFlag(RegexOptions.Compiled) && !FixedValues.NamesConstant(Call.Options!) && !MayReadOptionsBack;

    private bool MayReadOptionsBack =>
        Call.IsCreation && ValueFlow.Ends(Call.Operation, throughFields: true)?.All(IsSearchedWith) != true;

    private static bool IsSearchedWith(IOperation regex) => RegexCall.Of(regex.Parent) is not null;
}
