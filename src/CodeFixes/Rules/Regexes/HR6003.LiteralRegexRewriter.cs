using Headroom.Analyzers.Rules.Regexes;

namespace Headroom.CodeFixes.Rules.Regexes;

[ExportCodeFixProvider(LanguageNames.CSharp), System.Composition.Shared]
internal sealed class LiteralRegexRewriter()
    : Rewriter<LiteralRegex>(new LiteralRegexAnalyzer(), "Search for the plain text")
{
    protected override void Rewrite(LiteralRegex found, Edit edit)
    {
        var search = found.Search;
        string negation = search.Query?.Answer == Answer.None ? "!" : "";
        var arguments = found.Separators is { } separators
            ? Arguments(separators, search, edit)
            : Arguments(found, edit);
        edit.Replace(
            found.Separators?.DroppedFilter ?? search.Whole.Syntax,
            $"{negation}{Receiver(found, edit)}.{found.Method}({string.Join(", ", arguments)})");

        if (found.GuardedStatement is { } statement)
        {
            string exception = edit.Type("System.ArgumentNullException", statement);
            edit.InsertBefore(statement, $"{exception}.ThrowIfNull({AsWritten(search.Input, edit)});");
        }

        var droppedPattern = found.Sought.Expression is null ? search.Definition.Pattern : null;
        edit.RemoveOrphans(FeedingLocals.Of([droppedPattern, search.Definition.Options]));
        foreach (var declaration in new[] { search.RegexDeclaration, search.ResultDeclaration }.OfType<SyntaxNode>())
        {
            edit.Remove(declaration);
        }
    }

    private static string Receiver(LiteralRegex found, Edit edit)
    {
        var site = found.Search.Whole.Syntax;
        string input = AsWritten(found.Search.Input, edit);
        if (found is { ChecksNull: true, GuardedStatement: null })
        {
            return $"({input} ?? throw new {edit.Type("System.ArgumentNullException", site)}(nameof({input})))";
        }

        if (found.Method != "Count")
        {
            return Code.Receiver(input);
        }

        edit.Import("System", site);
        return $"{Code.Receiver(input)}.AsSpan()";
    }

    private static IEnumerable<string> Arguments(LiteralRegex found, Edit edit)
    {
        yield return SoughtText(found, edit);
        if (found.Search.Call.Replacement is { } replacement)
        {
            yield return AsWritten(replacement, edit);
        }

        if (found.Comparison is { } comparison)
        {
            yield return $"{edit.Type("System.StringComparison", found.Search.Whole.Syntax)}.{comparison}";
        }
    }

    private static IEnumerable<string> Arguments(Separators separators, SingleSearch search, Edit edit)
    {
        var source = FixedValues.Source(search.Definition.Pattern!).Syntax;
        var characters = separators.Characters.Select(character => Literals.Of(character, source));
        if (separators.DroppedFilter is not { } filter)
        {
            return characters;
        }

        string options = edit.Type("System.StringSplitOptions", filter);
        return characters.DefaultIfEmpty("default(char[])").Append($"{options}.RemoveEmptyEntries");
    }

    private static string SoughtText(LiteralRegex found, Edit edit)
    {
        if (found.Sought.Expression is { } expression)
        {
            return AsWritten(expression, edit);
        }

        string text = found.Sought.Text!;
        var source = FixedValues.Source(found.Search.Definition.Pattern!).Syntax;
        return found.IsCharacter ? Literals.Of(text[0], source) : Literals.Of(text, source);
    }

    private static string AsWritten(IOperation argument, Edit edit) =>
        edit.Text(RegexCall.SyntaxOf(argument).Expression);
}
