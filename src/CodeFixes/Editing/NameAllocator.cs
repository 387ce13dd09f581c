namespace Headroom.CodeFixes.Editing;

/// <summary>Hands out names that clash neither with the code nor with each other, in one project and pass.</summary>
internal sealed class NameAllocator
{
    private readonly Dictionary<SyntaxTree, NameIndex> _indexes = [];
    private readonly Dictionary<(SyntaxTree File, string Name), SpanSet> _locals = [];
    private readonly Dictionary<(object Scope, string Stem), int> _lastNumber = [];
    private readonly Dictionary<(string Type, string Purpose), string> _members = [];
    private readonly HashSet<(string Type, string Name)> _memberNames = [];
    private readonly Stack<Action> _undo = new();

    public string Local(SemanticModel model, SyntaxNode scope, NameWishes wishes)
    {
        scope = scope is GlobalStatementSyntax ? scope.Parent! : scope;
        string chosen = Choose(wishes, scope, IsFree);
        ScopesOf(chosen).Add(scope.Span);
        _undo.Push(() => ScopesOf(chosen).Remove(scope.Span));
        return chosen;

        SpanSet ScopesOf(string name) => _locals.GetOrAdd((scope.SyntaxTree, name), () => new());

        bool IsFree(string name) =>
            !IndexOf(scope.SyntaxTree).Has(name, scope.Span)
            && !ScopesOf(name).Meets(scope.Span)
            && model.LookupSymbols(scope.SpanStart, name: name).All(MayBeHidden);
    }

    public string Member(INamedTypeSymbol type, string purpose, NameWishes wishes, HiddenCode hidden)
    {
        string owner = type.OriginalDefinition.ToDisplayString();
        if (_members.TryGetValue((owner, purpose), out string? known))
        {
            return known;
        }

        string chosen = Choose(wishes, owner, IsFree);
        _members[(owner, purpose)] = chosen;
        _memberNames.Add((owner, chosen));
        _undo.Push(() =>
        {
            _members.Remove((owner, purpose));
            _memberNames.Remove((owner, chosen));
        });
        return chosen;

        bool IsFree(string name) =>
            !_memberNames.Contains((owner, name))
            && type.WithBaseTypes().All(level => level.GetMembers(name).IsEmpty)
            && !type.DeclaringSyntaxReferences.Any(part => IndexOf(part.SyntaxTree).Has(name, part.Span))
            && !IsDeclaredElsewhere(name);

        // Another configuration may add a member to the type or to one of its bases.
        bool IsDeclaredElsewhere(string name) => hidden.ConditionalDeclarationsOf(name)
            .Any(member => type.WithBaseTypes().Any(level => level.Name == member.TypeName));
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

    /// <summary>A local may be named like a type or a method, but not like another variable.</summary>
    private static bool MayBeHidden(ISymbol symbol) =>
        symbol is INamespaceOrTypeSymbol or IMethodSymbol { MethodKind: not MethodKind.LocalFunction };

    /// <summary>The first free name, or else one with a number above those that the scope has had.</summary>
    private string Choose(NameWishes wishes, object scope, Func<string, bool> isFree)
    {
        if (wishes.InOrder().FirstOrDefault(isFree) is { } free)
        {
            return free;
        }

        var key = (scope, wishes.Numbered(0));
        int previous = _lastNumber.GetOrAdd(key, () => 1);
        int number = previous + 1;
        while (!isFree(wishes.Numbered(number)))
        {
            number++;
        }

        _lastNumber[key] = number;
        _undo.Push(() => _lastNumber[key] = previous);
        return wishes.Numbered(number);
    }

    private NameIndex IndexOf(SyntaxTree tree) => _indexes.GetOrAdd(tree, () => new(tree));
}
