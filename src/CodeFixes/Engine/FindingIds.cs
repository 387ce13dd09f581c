using System.Security.Cryptography;
using System.Text;

namespace Headroom.CodeFixes.Engine;

/// <summary>Makes the ids of one file's findings from what they are, and not from where they are.</summary>
internal sealed class FindingIds
{
    private const int HashBytes = 6;

    private readonly Dictionary<string, int> _seen = [];

    /// <summary>Call it for findings in order: those with the same code in one member are told apart by that.</summary>
    public string Next(Match match, string member)
    {
        var code = match.Target.Root.TokensIn(match.Span).Select(token => token.Text);
        string file = $"{match.Target.Model.Compilation.AssemblyName}/{match.Target.Document.Name}";
        byte[] content = Encoding.UTF8.GetBytes($"{file}\n{member}\n{string.Join(" ", code)}");
        using var hash = SHA256.Create();
        string digits = BitConverter.ToString(hash.ComputeHash(content), 0, HashBytes).Replace("-", "");
        string id = $"{match.Rule.Id}-{digits.ToLowerInvariant()}";
        int count = _seen[id] = _seen.GetOrAdd(id, () => 0) + 1;
        return count == 1 ? id : $"{id}-{count}";
    }
}
