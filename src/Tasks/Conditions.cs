using System.Text.RegularExpressions;

namespace Headroom.Tasks;

/// <summary>Decides an MSBuild condition for all builds at once. Null means that it may go either way.</summary>
internal static class Conditions
{
    private static readonly Regex Or = new(@"\s+or\s+", RegexOptions.IgnoreCase);
    private static readonly Regex And = new(@"\s+and\s+", RegexOptions.IgnoreCase);
    private static readonly Regex Comparison = new(@"^\s*('[^']*'|\$\(\w+\))\s*([=!])=\s*('[^']*'|\w+)\s*$");
    private static readonly Regex Grouping = new(@"(^|[\s!])\(");
    private static readonly Regex Existence = new(@"^\s*Exists\s*\(|FileAbove\(", RegexOptions.IgnoreCase);

    /// <param name="filesExist">Whether to take a test for a file as passed, as an import that was found may.</param>
    public static bool? Decide(string? condition, PossibleProperties properties, bool filesExist = false)
    {
        if (string.IsNullOrWhiteSpace(condition))
        {
            return true;
        }

        if (Grouping.IsMatch(condition))
        {
            return null;
        }

        return Or.Split(condition).Aggregate((bool?)false, (any, terms) => any | All(terms));

        bool? All(string terms) => And.Split(terms).Aggregate((bool?)true, (all, term) => all & Term(term));

        bool? Term(string term) => filesExist && Existence.IsMatch(term) ? true : Compare(term, properties);
    }

    /// <summary>Whether the condition is <c>'$(Name)' == ''</c>.</summary>
    public static bool TestsForEmpty(string? condition, string name) =>
        string.Equals(condition?.Replace(" ", ""), $"'$({name})'==''", StringComparison.OrdinalIgnoreCase);

    /// <summary>The outcome that all builds have, or null.</summary>
    public static bool? Agreed(IEnumerable<bool> outcomes)
    {
        bool[] distinct = [.. outcomes.Distinct()];
        return distinct.Length == 1 ? distinct[0] : null;
    }

    private static bool? Compare(string term, PossibleProperties properties)
    {
        if (Comparison.Match(term) is not { Success: true } parts)
        {
            return null;
        }

        string[] left = properties.Expand(parts.Groups[1].Value.Trim('\''));
        string[] right = properties.Expand(parts.Groups[3].Value.Trim('\''));
        if (!left.Concat(right).All(PossibleProperties.IsKnown))
        {
            return null;
        }

        bool? areEqual = Agreed(left.SelectMany(a => right.Select(b => StringComparer.OrdinalIgnoreCase.Equals(a, b))));
        return parts.Groups[2].Value == "=" ? areEqual : !areEqual;
    }
}
