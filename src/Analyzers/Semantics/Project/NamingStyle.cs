using System.Text.RegularExpressions;

namespace Headroom.Analyzers.Semantics;

/// <summary>A <c>dotnet_naming_style</c> of an <c>.editorconfig</c>.</summary>
internal sealed record NamingStyle(string Capitalization, string Prefix = "", string Suffix = "", string Separator = "")
{
    /// <summary>Turns a name in camel or Pascal case into one of this style.</summary>
    public string Apply(string name)
    {
        var words = Regex.Split(name, @"(?<=[\p{Ll}\d])(?=\p{Lu})").Select(Capitalize);
        return Prefix + string.Join(Separator, words) + Suffix;
    }

    public bool Accepts(string name)
    {
        // A prefix that the style does not ask for is a fault too.
        var match = Regex.Match(name, $"^{Regex.Escape(Prefix)}(?![mst]?_)(.+){Regex.Escape(Suffix)}$");
        string rest = match.Groups[1].Value;
        string[] words = Separator == "" ? [rest] : rest.Split([Separator], StringSplitOptions.RemoveEmptyEntries);
        return match.Success && words.Select(Capitalize).SequenceEqual(words);
    }

    private string Capitalize(string word, int index) => Capitalization switch
    {
        "all_upper" => word.ToUpperInvariant(),
        "all_lower" => word.ToLowerInvariant(),
        "camel_case" when index == 0 => char.ToLowerInvariant(word[0]) + word.Substring(1),
        "first_word_upper" when index > 0 => char.ToLowerInvariant(word[0]) + word.Substring(1),
        _ => char.ToUpperInvariant(word[0]) + word.Substring(1),
    };
}
