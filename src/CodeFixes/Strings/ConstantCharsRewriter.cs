using Headroom.Analyzers.Rules.Strings;

namespace Headroom.CodeFixes.Strings;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class ConstantCharsRewriter() : Rewriter<ConstantChars>(new ConstantCharsAnalyzer(), "Do without a new array of characters")
{
    private const string Named = " \t\r\n\0,;:./\\-_\"'?#&=|*+@%$!";

    private static readonly string[] Names =
    [
        "Space", "Tab", "Return", "LineFeed", "Nul", "Comma", "Semicolon", "Colon", "Dot", "Slash", "Backslash", "Dash", "Underscore", "Quote", "Apostrophe",
        "QuestionMark", "Hash", "Ampersand", "Equals", "Pipe", "Star", "Plus", "At", "Percent", "Dollar", "ExclamationMark",
    ];

    protected override void Rewrite(ConstantChars found, Edit edit)
    {
        var (site, chars) = (found.Site, found.Chars);
        string items = string.Join(", ", chars.Items?.Select(item => edit.Text(item)) ?? chars.Value.Select(Spelling.Literal));
        if (found.Form == CharsForm.Arguments)
        {
            edit.Replace(found.List, items);
        }
        else
        {
            SyntaxNode home = found.Host ?? site;
            var (type, value) = found.Form == CharsForm.ArrayField
                ? ("char[]", $"{{ {items} }}")
                : ($"{edit.Type("System.Buffers.SearchValues`1", home)}<char>",
                    $"{edit.Type("System.Buffers.SearchValues", home)}.Create({(chars.IsLiteral ? Spelling.Literal(chars.Value) : $"new[] {{ {items} }}")})");
            if (found.Host is { } host)
            {
                string name = edit.MemberName(edit.Model.GetDeclaredSymbol(host)!, $"{type} {value}", NameOf(chars.Value), RoleOf(found.Method));
                AddField(host, $"private static readonly {type} {name} = {value};", edit);
                edit.Replace(found.List, name);
            }
            else
            {
                edit.Replace(found.FieldType!, type);
                edit.Replace(found.List, value);
            }
        }

        if (found.Renamed is { } method)
        {
            edit.Replace(method, found.Method.Replace("Any", ""));
        }

        foreach (var (text, mayBeNull) in found.Texts)
        {
            edit.Import("System", text);
            edit.Insert(text.Span.End, mayBeNull ? $".AsSpan(0, {text.WithoutTrivia().NormalizeWhitespace()}.Length)" : ".AsSpan()");
        }
    }

    /// <summary>Ahead of every initialiser that runs code, but after the constants that open the type, as style rules want.</summary>
    private static void AddField(TypeDeclarationSyntax host, string field, Edit edit)
    {
        if (host.Members.TakeWhile(member => member.Modifiers.Any(SyntaxKind.ConstKeyword) && !member.ContainsDirectives).LastOrDefault() is { } constant)
        {
            edit.AddMemberAfter(constant, field);
        }
        else
        {
            edit.AddFirstMember(host, field);
        }
    }

    /// <summary>A name such as <c>CommaOrSemicolon</c>, if the characters are few and have names.</summary>
    private static string? NameOf(string characters) =>
        characters.Length <= 3 && characters.All(Named.Contains) ? string.Join("Or", characters.Select(character => Names[Named.IndexOf(character)])) + (characters.Length == 1 ? "Only" : "") : null;

    private static string RoleOf(string method) =>
        method == "Split" ? "Separators"
        : method.StartsWith("Trim", StringComparison.Ordinal) ? "TrimmedChars"
        : method.EndsWith("Except", StringComparison.Ordinal) ? "AllowedChars"
        : "SoughtChars";
}
