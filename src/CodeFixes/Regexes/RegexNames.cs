using System.Runtime.CompilerServices;
using Headroom.Analyzers.Rules.Regexes;

namespace Headroom.CodeFixes.Regexes;

/// <summary>Names a generated regular expression after what the user already calls it, or else after what it is for.</summary>
internal static class RegexNames
{
    private static readonly char[] TrimmedChars = { '^', '(', '?', '<', ':' };

    private static readonly string[] Fillers = ["Regex", "RegEx", "Regexp", "RegExp", "Pattern", "Expression", "Matches", "Match", "Rx", "Re", "Reg", "Rgx", "Exp", "Expr"];
    private static readonly string[] Vague = ["Result", "Results", "Text", "Value", "Str", "Tmp", "Temp", "Input", "Output", "Parts", "Count", "Run", "Main"];
    private static readonly string[] Verbs = ["Is", "Has", "Get", "Try", "Contains", "Find", "Parse", "Extract", "Create", "Build"];
    private static readonly ConditionalWeakTable<SyntaxNode, ILookup<string, int>> Literals = new();

    public static IEnumerable<string?> For(RuntimeRegex regex)
    {
        var call = regex.Call;
        string? holder = Stem(HolderOf(call.Operation));
        string?[] stems =
        [
            call.Name is null ? holder : null,
            call.Pattern is ILocalReferenceOperation or IFieldReferenceOperation ? Stem(Naming.Of(call.Pattern.Syntax)) : null,
            WellKnown(regex.Pattern),
            call.Method.Name is "Match" or "Matches" or "IsMatch" ? holder : null,
            IsUsedElsewhere(regex) ? null : Stem(HomeEdits.MemberAround(call.Operation.Syntax)),
            Stem(LeadingWord(regex.Pattern)),
        ];
        var known = stems.OfType<string>().DefaultIfEmpty(Stem(regex.Home.Type.Name) ?? "Text").ToList();

        // A field that is already called EmailRegex keeps that name.
        return known.Select(stem => stem + "Regex").SelectMany((name, index) => index == 0 && call.Name is null && holder is not null ? new[] { name, "Generated" + name } : [name]);
    }

    /// <summary>A pattern that several members share should not be named after one of them.</summary>
    private static bool IsUsedElsewhere(RuntimeRegex regex) =>
        regex.Home.Declaration is { } type && Literals.GetValue(type, LiteralsIn)[regex.Pattern].Any(position => !regex.Home.Member.Span.Contains(position));

    private static ILookup<string, int> LiteralsIn(SyntaxNode type) =>
        type.DescendantTokens().Where(token => token.Value is string && token.Parent is LiteralExpressionSyntax).ToLookup(token => token.ValueText, token => token.SpanStart);

    private static string? HolderOf(IOperation value) => value.Ancestors().FirstOrDefault(outer => outer is not (IConversionOperation or IVariableInitializerOperation or ICoalesceOperation)) switch
    {
        IVariableDeclaratorOperation local => local.Symbol.Name,
        IFieldInitializerOperation field => field.InitializedFields[0].Name,
        IPropertyInitializerOperation property => property.InitializedProperties[0].Name,
        IAssignmentOperation store => Naming.Of(store.Target.Syntax),
        _ => null,
    };

    /// <summary><c>^time=\d+</c> gives <c>time</c>, and so does <c>(?&lt;time&gt;\d+)</c>.</summary>
    private static string? LeadingWord(string pattern) =>
        new string([.. pattern.Replace(@"\b", "").TrimStart(TrimmedChars).TakeWhile(character => char.IsLetter(character) || character == '_')]) is { Length: > 2 } word ? word : null;

    private static string? WellKnown(string pattern) => pattern switch
    {
        @"\s" or @"\s+" or @"\s{2,}" => "Whitespace",
        @"\d" or @"\d+" or "[0-9]" or "[0-9]+" => "Digits",
        @"\D" or @"\D+" or "[^0-9]" or "[^0-9]+" or @"[^\d]" => "NonDigits",
        @"\w+" or @"\b\w+\b" => "Word",
        @"\W" or @"\W+" => "NonWord",
        @"\r?\n" or @"\r\n?|\n" or @"\r\n|\r|\n" => "LineBreak",
        _ => null,
    };

    /// <summary><c>s_emailPattern</c> and <c>IsEmail</c> give <c>Email</c>. A name that says nothing gives null.</summary>
    private static string? Stem(string? name)
    {
        string stem = Naming.Pascal(name) ?? "";
        foreach (string word in Verbs.Concat(Fillers))
        {
            stem = stem.StartsWith(word, StringComparison.Ordinal) && (stem.Length == word.Length || char.IsUpper(stem[word.Length])) ? stem.Substring(word.Length) : stem;
        }

        foreach (string word in Fillers)
        {
            stem = stem.EndsWith(word, StringComparison.Ordinal) ? stem.Substring(0, stem.Length - word.Length) : stem;
        }

        return stem.Count(char.IsLetter) < 2 || Vague.Contains(stem) ? null : stem;
    }
}
