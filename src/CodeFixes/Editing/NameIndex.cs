namespace Headroom.CodeFixes.Editing;

/// <summary>Where each simple name stands in a file, disabled code included. A name after a dot cannot clash.</summary>
internal sealed class NameIndex
{
    private readonly Dictionary<string, List<int>> _positions;

    public NameIndex(SyntaxTree tree)
    {
        var (root, text) = (tree.GetRoot(), tree.GetText());
        var active = root.DescendantTokens().Select(token => (Token: token, Position: token.SpanStart));
        var disabled = root.DisabledCode().SelectMany(
            trivia => SyntaxFactory.ParseTokens(trivia.ToString()),
            (trivia, token) => (Token: token, Position: trivia.SpanStart + token.SpanStart));
        _positions = active.Concat(disabled)
            .Where(word => word.Token.IsKind(SyntaxKind.IdentifierToken) && !FollowsOneDot(word.Position))
            .OrderBy(word => word.Position)
            .GroupBy(word => word.Token.ValueText, word => word.Position)
            .ToDictionary(name => name.Key, name => name.ToList());

        // Two dots are a range.
        bool FollowsOneDot(int position) => position > 1 && text[position - 1] == '.' && text[position - 2] != '.';
    }

    public bool Has(string name, TextSpan span) =>
        _positions.TryGetValue(name, out var all)
        && all.CountWhile(position => position < span.End) > all.CountWhile(position => position < span.Start);
}
