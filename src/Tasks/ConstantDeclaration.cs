using System.Text.RegularExpressions;

namespace Headroom.Tasks;

/// <summary>
/// A <c>const</c> or an enum in a referenced project, whose <c>#if</c> the compiler does not show. It is read as text,
/// as a task has no parser, so it may list names that it does not declare.
/// </summary>
internal sealed class ConstantDeclaration
{
    /// <summary>A literal or a comment, in which a semicolon or a brace ends nothing.</summary>
    private const string Quoted = @"""(?:\\.|[^""\\\n])*""|'(?:\\.|[^'\\\n])'|//.*";

    private static readonly Regex Declaration =
        new($@"//.*|(?<code>\bconst\s(?>{Quoted}|[^;])*|\benum\s(?>{Quoted}|[^}};])*)");

    private static readonly Regex Comment = new(@"(?<!\S)//.*");
    private static readonly Regex Directive = new(@"^[ \t]*#[ \t]*(if|endif)\b", RegexOptions.Multiline);
    private static readonly Regex Word = new(@"\b[^\W\d]\w*");
    private static readonly Regex AssignedWord = new(@"\b[^\W\d]\w*(?=\s*[=#])");

    private readonly string _text;
    private readonly bool _isConditional;

    private ConstantDeclaration(string text, bool isInBranch) =>
        (_text, _isConditional) = (text, isInBranch || Directive.IsMatch(text));

    private IEnumerable<string> Names => Find(_text.StartsWith("enum") ? Word : AssignedWord);

    public static List<ConstantDeclaration> In(ProjectOutline project) =>
        [.. project.Sources().SelectMany(file => In(Disk.Read(file), project.AlwaysCompiles(file)))];

    /// <summary>The names of the constants that may have another value in another build.</summary>
    public static SortedSet<string> Varying(List<ConstantDeclaration> all)
    {
        var names = new SortedSet<string>(StringComparer.Ordinal);
        var pending = new Stack<ConstantDeclaration>(all.Where(declaration => declaration._isConditional));
        if (pending.Count == 0)
        {
            return names;
        }

        // One constant may be made from another.
        var users = all.SelectMany(user => user.Find(Word), (user, word) => (user, word))
            .ToLookup(use => use.word, use => use.user);
        var seen = new HashSet<ConstantDeclaration>(pending);
        while (pending.Count > 0)
        {
            foreach (var user in pending.Pop().Names.Where(names.Add).SelectMany(name => users[name]).Where(seen.Add))
            {
                pending.Push(user);
            }
        }

        return names;
    }

    private static IEnumerable<ConstantDeclaration> In(string code, bool isAlwaysCompiled)
    {
        var directives = new Queue<Match>(Directive.Matches(code).Cast<Match>());
        int depth = isAlwaysCompiled ? 0 : 1;
        foreach (var found in Declaration.Matches(code).Cast<Match>().Where(found => found.Groups["code"].Success))
        {
            while (directives.Count > 0 && directives.Peek().Index < found.Index)
            {
                depth += directives.Dequeue().Groups[1].Value == "if" ? 1 : -1;
            }

            yield return new(Comment.Replace(found.Value, ""), isInBranch: depth > 0);
        }
    }

    private IEnumerable<string> Find(Regex word) => word.Matches(_text).Cast<Match>().Select(found => found.Value);
}
