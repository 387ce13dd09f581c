namespace Headroom.Analyzers.Rules.Regexes;

/// <summary>A call whose <c>Match</c> objects are only tested, counted or asked for their positions.</summary>
/// <param name="Method">What to call instead, with the same arguments.</param>
internal sealed record UnusedMatch(RegexCall Call, string Method) : Finding(
    Call.Name!.GetLocation(),
    Method,
    Call.Method.Name == "Count" ? "stops at the first match" : "builds no Match objects")
{
    /// <summary>The local that holds the result, if any.</summary>
    public IVariableDeclaratorOperation? Local { get; init; }

    /// <summary>Whether the call moves to the one use of <see cref="Local"/>, which else holds the answer.</summary>
    public bool IsInlined { get; init; }

    /// <summary>What is asked of the call, or at each use of the local. Empty for a loop.</summary>
    public IReadOnlyList<MatchQuery> Queries { get; init; } = [];

    /// <summary>The loop over the matches, if that is their use.</summary>
    public IForEachLoopOperation? Loop { get; init; }

    /// <summary>Whether the loop needs a null check, since a null string would pass as an empty span.</summary>
    public bool ChecksNull { get; init; }
}
