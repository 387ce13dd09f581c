using System.Collections.Concurrent;
using Headroom.Analyzers.Rules.Regexes;

namespace Headroom.CodeFixes.Rules.Regexes;

/// <summary>Names a generated expression after what the user already calls it, or else after what it matches.</summary>
internal static class RegexNames
{
    private const int MaxDescriptionWords = 4;

    private static readonly string[] Verbs =
        ["Is", "Has", "Get", "Try", "Contains", "Find", "Parse", "Extract", "Create", "Build"];

    private static readonly string[] Fillers =
    [
        "Regex", "RegEx", "Regexp", "RegExp", "Pattern", "Expression", "Matches", "Match",
        "Rx", "Re", "Reg", "Rgx", "Exp", "Expr",
    ];

    private static readonly string[] Vague =
    [
        "Result", "Results", "Text", "Value", "Str", "Tmp", "Temp", "Input", "Output", "Parts", "Count",
        "Run", "Main", "ToString", "Equals", "Execute", "Invoke", "Process", "Handle",
    ];

    /// <summary>The names to try, the best first. There are enough that a second one rarely needs a number.</summary>
    public static IEnumerable<string> For(RuntimeRegex found)
    {
        var call = found.Call;
        string? holder = Stem(HolderOf(call.Operation));
        if (call.IsCreation && holder is not null)
        {
            // A field that is already called EmailRegex keeps that name.
            yield return $"{holder}Regex";
            yield return $"Generated{holder}Regex";
        }

        string? member = IsUsedInOtherMembers(found) ? null : Stem(HomeEdits.MemberAround(call.Operation.Syntax));
        var descriptions = Descriptions(found.Tree).ToList();
        string?[] stems =
        [
            call.Pattern is ILocalReferenceOperation or IFieldReferenceOperation
                ? Stem(Naming.Of(call.Pattern.Syntax))
                : null,
            PatternWords.OfWhole(found.Pattern),
            call.Method.Name is "Match" or "Matches" or "IsMatch" ? holder : null,
            member,
            .. descriptions,
            .. descriptions.Select(description => member + description),
            Stem(found.Home.Type.Name) ?? "Text",
        ];
        foreach (string stem in stems.OfType<string>())
        {
            yield return $"{stem}Regex";
        }
    }

    /// <summary>The pattern's first two words, then its first three, and so on.</summary>
    private static IEnumerable<string> Descriptions(PatternNode pattern)
    {
        var words = PatternWords.In(pattern).Distinct().Take(MaxDescriptionWords).ToList();
        return Enumerable.Range(2, MaxDescriptionWords - 1)
            .Select(count => string.Concat(words.Take(count)))
            .Where(description => description.Length > 0);
    }

    /// <summary>A pattern that several members share should not be named after one of them.</summary>
    private static bool IsUsedInOtherMembers(RuntimeRegex found)
    {
        if (found.Home.Declaration is not { } type)
        {
            return false;
        }

        var literals = ProjectContext.Of(found.Call.Operation.SemanticModel!.Compilation)
            .Shared(_ => new LiteralsByType())
            .GetOrAdd(type, StringLiteralsIn);
        return literals[found.Pattern].Any(literal => !found.Home.Member.Span.Contains(literal.Span));
    }

    private static ILookup<string, SyntaxToken> StringLiteralsIn(SyntaxNode type) =>
        type.DescendantTokens()
            .Where(token => token.Parent.IsKind(SyntaxKind.StringLiteralExpression))
            .ToLookup(token => token.ValueText);

    private static string? HolderOf(IOperation value) => value.Nearest(outer => !PassesValueOn(outer)) switch
    {
        IVariableDeclaratorOperation local => local.Symbol.Name,
        IFieldInitializerOperation field => field.InitializedFields[0].Name,
        IPropertyInitializerOperation property => property.InitializedProperties[0].Name,
        IAssignmentOperation store => Naming.Of(store.Target.Syntax),
        _ => null,
    };

    private static bool PassesValueOn(IOperation operation) =>
        operation is IConversionOperation or IVariableInitializerOperation or ICoalesceOperation;

    /// <summary><c>s_emailPattern</c> and <c>IsEmail</c> give <c>Email</c>. A vague name gives null.</summary>
    private static string? Stem(string? name)
    {
        string stem = Verbs.Concat(Fillers).Aggregate(Naming.Pascal(name) ?? "", WithoutFirstWord);
        stem = Fillers.Aggregate(stem, WithoutLastWord);
        return stem.Count(char.IsLetter) < 2 || Vague.Contains(stem) ? null : stem;
    }

    private static string WithoutFirstWord(string name, string word) =>
        name.StartsWith(word, StringComparison.Ordinal) && name.Skip(word.Length).Take(1).All(char.IsUpper)
            ? name.Substring(word.Length)
            : name;

    private static string WithoutLastWord(string name, string word) =>
        name.EndsWith(word, StringComparison.Ordinal) ? name.Substring(0, name.Length - word.Length) : name;

    private sealed class LiteralsByType : ConcurrentDictionary<SyntaxNode, ILookup<string, SyntaxToken>>;
}
