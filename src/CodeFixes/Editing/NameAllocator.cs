namespace Headroom.CodeFixes.Editing;

/// <summary>Hands out names that clash neither with the code nor with each other, for one project during one round.</summary>
internal sealed class NameAllocator
{
    private readonly Dictionary<SyntaxTree, ILookup<string, int>> _words = [];
    private readonly Dictionary<(SyntaxTree, string), SpanSet> _locals = [];
    private readonly Dictionary<(object Scope, string Stem), int> _lastNumber = [];
    private readonly Dictionary<(string Type, string Purpose), string> _members = [];
    private readonly HashSet<(string Type, string Name)> _memberNames = [];
    private readonly Stack<Action> _undo = new();

    public string Local(SemanticModel model, SyntaxNode scope, IEnumerable<string?> wishes)
    {
        scope = scope is GlobalStatementSyntax ? scope.Parent! : scope;
        var names = Usable(wishes, "item");
        bool IsFree(string name) =>
            !AnyWithin(Words(scope.SyntaxTree)[name], scope.Span)
            && !Scopes(scope.SyntaxTree, name).Meets(scope.Span)
            && !model.LookupSymbols(scope.SpanStart, name: name).Any(symbol => symbol is not (INamespaceOrTypeSymbol or IMethodSymbol { MethodKind: not MethodKind.LocalFunction }));

        string chosen = Choose(names, scope, IsFree);
        var scopes = Scopes(scope.SyntaxTree, chosen);
        scopes.Add(scope.Span);
        _undo.Push(() => scopes.Remove(scope.Span));
        return chosen;
    }

    public string Member(INamedTypeSymbol type, string purpose, IEnumerable<string?> wishes)
    {
        string owner = type.OriginalDefinition.ToDisplayString();
        if (_members.TryGetValue((owner, purpose), out string? known))
        {
            return known;
        }

        bool IsFree(string name) =>
            !_memberNames.Contains((owner, name)) && !IsInherited(type, name)
            && !type.DeclaringSyntaxReferences.Any(part => AnyWithin(Words(part.SyntaxTree)[name], part.Span));

        string chosen = Choose(Usable(wishes, "Shared"), owner, IsFree);
        _members[(owner, purpose)] = chosen;
        _memberNames.Add((owner, chosen));
        _undo.Push(() =>
        {
            _members.Remove((owner, purpose));
            _memberNames.Remove((owner, chosen));
        });
        return chosen;
    }

    /// <summary>Ends one site. A site that is put off gives its names back.</summary>
    public void Settle(bool keep)
    {
        while (!keep && _undo.Count > 0)
        {
            _undo.Pop()();
        }

        _undo.Clear();
    }

    private static bool IsInherited(INamedTypeSymbol? type, string name) => type is not null && (!type.GetMembers(name).IsEmpty || IsInherited(type.BaseType, name));

    private static List<string> Usable(IEnumerable<string?> wishes, string fallback) =>
        [.. wishes.OfType<string>()
            .Where(name => SyntaxFacts.IsValidIdentifier(name) && SyntaxFacts.GetKeywordKind(name) == SyntaxKind.None && name is not ("var" or "field" or "await" or "_"))
            .DefaultIfEmpty(fallback)];

    private static bool AnyWithin(IEnumerable<int> sorted, TextSpan span)
    {
        var positions = sorted as IList<int> ?? [.. sorted];
        int low = 0;
        for (int high = positions.Count; low < high;)
        {
            int middle = (low + high) / 2;
            (low, high) = positions[middle] < span.Start ? (middle + 1, high) : (low, middle);
        }

        return low < positions.Count && positions[low] < span.End;
    }

    /// <summary>The first free name, or else the first of the names with a number above those that the scope has had.</summary>
    private string Choose(List<string> names, object scope, Predicate<string> isFree)
    {
        if (names.Find(isFree) is { } free)
        {
            return free;
        }

        var key = (scope, names[0]);
        int previous = _lastNumber.TryGetValue(key, out int last) ? last : 1, number = previous + 1;
        while (!isFree(names[0] + number))
        {
            number++;
        }

        _lastNumber[key] = number;
        _undo.Push(() => _lastNumber[key] = previous);
        return names[0] + number;
    }

    private SpanSet Scopes(SyntaxTree tree, string name) => _locals.TryGetValue((tree, name), out var scopes) ? scopes : _locals[(tree, name)] = new();

    /// <summary>Where each simple name stands in a file, disabled code included. A name after a dot cannot clash.</summary>
    private ILookup<string, int> Words(SyntaxTree tree)
    {
        if (!_words.TryGetValue(tree, out var words))
        {
            var root = tree.GetRoot();
            var active = root.DescendantTokens().Select(token => (Token: token, Position: token.SpanStart));
            var disabled = root.DescendantTrivia(node => node.ContainsDirectives).Where(trivia => trivia.IsKind(SyntaxKind.DisabledTextTrivia))
                .SelectMany(trivia => SyntaxFactory.ParseTokens(trivia.ToString()).Select(token => (Token: token, Position: trivia.SpanStart + token.SpanStart)));
            _words[tree] = words = active.Concat(disabled)
                .Where(word => word.Token.IsKind(SyntaxKind.IdentifierToken) && (word.Position == 0 || tree.GetText()[word.Position - 1] != '.' || IsRange(tree, word.Position)))
                .OrderBy(word => word.Position)
                .ToLookup(word => word.Token.ValueText, word => word.Position);
        }

        return words;
    }

    private static bool IsRange(SyntaxTree tree, int position) => position > 1 && tree.GetText()[position - 2] == '.';
}
