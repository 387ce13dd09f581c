using System.Text.RegularExpressions;

namespace Headroom.Tasks;

/// <summary>All the values that each MSBuild property may have, whatever the configuration and the platform.</summary>
internal sealed class PossibleProperties
{
    /// <summary>Stands for text that the project's files do not show, such as the result of a function.</summary>
    public const string Unknown = "\u0001";

    /// <summary>Stands for a value from the command line, in place of a default that the project gives.</summary>
    public const string Overridden = "\u0002";

    private const int MostValues = 64;

    private static readonly Regex Reference = new(@"\$\(((?>[^()]+|(?<open>\()|(?<-open>\)))*)(?(open)(?!))\)");
    private static readonly Regex FileAbove = new(@"GetPathOfFileAbove\(\s*['`]?([\w.-]+)", RegexOptions.IgnoreCase);

    private readonly Dictionary<string, string[]> _values = new(StringComparer.OrdinalIgnoreCase);

    /// <summary>The values that the project itself may give a property.</summary>
    public IEnumerable<string> this[string name] =>
        _values.TryGetValue(name, out string[] values) ? values.Where(value => !value.Contains(Overridden)) : [""];

    public static bool IsKnown(string value) => !value.Contains(Unknown) && !value.Contains(Overridden);

    public void Set(string name, string value) => _values[name] = [value];

    /// <param name="isSure">Whether every build makes this assignment.</param>
    public void Assign(string name, string text, bool isSure)
    {
        if (!_values.ContainsKey(name))
        {
            Set(name, "");
        }

        string[] values = Expand(text);
        _values[name] = isSure ? values : Limit(_values[name].Concat(values));
    }

    /// <summary>An assignment under the condition that the property is still empty.</summary>
    public void AssignDefault(string name, string text)
    {
        string[] earlier = _values.TryGetValue(name, out string[] values) ? values : [""];
        if (earlier.Contains(""))
        {
            _values[name] = Limit(earlier.Where(value => value != "").Concat(Expand(text)).Append(Overridden));
        }
    }

    public string[] Expand(string text)
    {
        string[] results = [""];
        int end = 0;
        foreach (Match reference in Reference.Matches(text))
        {
            string before = text.Substring(end, reference.Index - end);
            string[] values = ValuesOf(reference.Groups[1].Value);
            results = Limit(results.SelectMany(start => values.Select(value => start + before + value)));
            end = reference.Index + reference.Length;
        }

        return [.. results.Select(start => (start + text.Substring(end)).Trim())];
    }

    private static string[] Limit(IEnumerable<string> values)
    {
        string[] distinct = [.. values.Distinct()];
        return distinct.Length <= MostValues ? distinct : [.. distinct.Take(MostValues), Unknown];
    }

    private string[] ValuesOf(string expression)
    {
        if (_values.TryGetValue(expression.Trim(), out string[] values))
        {
            return values;
        }

        return FileAbove.Match(expression) is { Success: true } call ? [$"{Unknown}/{call.Groups[1]}"] : [Unknown];
    }
}
