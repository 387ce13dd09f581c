using Headroom.Analyzers.Rules.Regexes;

namespace Headroom.CodeFixes.Regexes;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class LiteralRegexRewriter() : Rewriter<LiteralRegex>(new LiteralRegexAnalyzer(), "Search for the plain text")
{
    protected override void Rewrite(LiteralRegex literal, Edit edit)
    {
        string Written(IOperation argument) => edit.Text(RegexCall.SyntaxOf(argument).Expression);

        var site = literal.Whole.Syntax;
        string?[] arguments =
        [
            literal.KeptText is { } kept ? Written(kept) : literal.IsCharacter ? TextLiterals.Character(literal.Text![0]) : TextLiterals.Regular(literal.Text!),
            literal.Search.Named("replacement") is { } replacement ? Written(replacement) : null,
            literal.Comparison is { } comparison ? $"{edit.Type("System.StringComparison", site)}.{comparison}" : null,
        ];
        string receiver = Code.Receiver(Written(literal.Search.Input!));
        if (literal.Method == "Count")
        {
            edit.Import("System", site);
            receiver += ".AsSpan()";
        }

        edit.Replace(site, $"{(literal.Negates ? "!" : "")}{receiver}.{literal.Method}({string.Join(", ", arguments.OfType<string>())})");
        edit.RemoveOrphans(FixedValues.Feeding([literal.KeptText is null ? literal.Definition.Pattern : null, literal.Definition.Options]));
        literal.Declarations.ForEach(edit.Remove);
    }
}
