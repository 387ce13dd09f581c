using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Analysis;

/// <summary>Finds a name in a file or a declaration through its text, so that only the syntax on the way to each mention is visited.</summary>
internal sealed class Names
{
    private static readonly ConditionalWeakTable<SyntaxNode, Names> Known = new();

    private readonly SyntaxNode _scope;
    private readonly Dictionary<string, SimpleNameSyntax[]> _found = [];

    private Names(SyntaxNode scope) => _scope = scope;

    /// <summary>The words in the code that an inactive <c>#if</c> leaves out.</summary>
    public HashSet<string> Disabled => field ??= [.. Directives.DisabledWords(_scope)];

    private WordIndex Index => field ??= new(_scope.SyntaxTree.GetText(), _scope.FullSpan);

    /// <summary>The simple names that are spelled so, in order. Declarations and documentation have none.</summary>
    public SimpleNameSyntax[] this[string name]
    {
        get
        {
            lock (_found)
            {
                return _found.TryGetValue(name, out var known) ? known : Index.Candidates(name) is { Length: > 0 } positions ? _found[name] = At(positions, name) : [];
            }
        }
    }

    public static Names In(SyntaxNode scope) => Known.GetValue(scope, static key => new Names(key));

    /// <summary>Finds any of <paramref name="wanted"/> in many scopes, after one pass over the words of each.</summary>
    public static Func<string, IEnumerable<SimpleNameSyntax>> Across(List<Names> scopes, IEnumerable<string> wanted)
    {
        if (scopes.Count == 1)
        {
            return name => scopes[0][name];
        }

        var byHash = new Dictionary<int, List<Names>> { [WordIndex.Escaped] = [] };
        foreach (string name in wanted)
        {
            byHash[WordIndex.HashOf(name)] = [];
        }

        var sieve = new bool[1 << 14];
        foreach (int hash in byHash.Keys)
        {
            sieve[hash & (sieve.Length - 1)] = true;
        }

        foreach (var scope in scopes)
        {
            scope.Index.AddTo(byHash, sieve, scope);
        }

        return name => byHash[WordIndex.HashOf(name)].Union(byHash[WordIndex.Escaped]).SelectMany(scope => scope[name]);
    }

    /// <summary>The simple name that covers a position, or null.</summary>
    public static SimpleNameSyntax? At(SyntaxNode scope, int position) => scope.FindToken(position) is var token && token.Span.Contains(position) ? token.Parent as SimpleNameSyntax : null;

    /// <summary>
    /// What a name binds to, or null. The operation that it makes is asked first: asking for the symbol binds the name again,
    /// and for a method looks up all extensions in scope.
    /// </summary>
    /// <param name="use">The call of that method or the use of that member, or null if the name makes neither.</param>
    public static ISymbol? Meaning(SimpleNameSyntax name, SemanticModel model, out IOperation? use)
    {
        var place = Fields.Place(name);
        use = place.Parent is InvocationExpressionSyntax && model.GetOperation(place.Parent) is IInvocationOperation { TargetMethod.MethodKind: not MethodKind.DelegateInvoke } call
            ? call
            : model.GetOperation(place) as IMemberReferenceOperation;
        return (use as IInvocationOperation)?.TargetMethod ?? (use as IMemberReferenceOperation)?.Member ?? model.GetSymbolInfo(name).Symbol;
    }

    private SimpleNameSyntax[] At(int[] positions, string name)
    {
        var (found, last) = (new List<SimpleNameSyntax>(), (SimpleNameSyntax?)null);
        foreach (int position in positions)
        {
            if (At(_scope, position) is { } mention && mention != last && mention.Identifier.ValueText == name)
            {
                found.Add(last = mention);
            }
        }

        return [.. found];
    }
}
