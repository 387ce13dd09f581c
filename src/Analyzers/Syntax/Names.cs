using System.Globalization;
using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Syntax;

/// <summary>The names in a file or a declaration, indexed so that no site has to read them all again.</summary>
internal sealed class Names
{
    private static readonly ConditionalWeakTable<SyntaxNode, Names> Known = new();

    private readonly SyntaxNode _scope;
    private bool? _mayBeDisguised;

    private Names(SyntaxNode scope) => _scope = scope;

    /// <summary>The words in the code that an inactive <c>#if</c> leaves out.</summary>
    public HashSet<string> Disabled => field ??= [.. Directives.DisabledWords(_scope)];

    private Dictionary<string, SimpleNameSyntax[]> Index => field ??= _scope.DescendantNodesAndSelf()
        .OfType<SimpleNameSyntax>()
        .GroupBy(name => name.Identifier.ValueText)
        .ToDictionary(same => same.Key, same => same.ToArray());

    private string Text => field ??= _scope.SyntaxTree.GetText().ToString(_scope.FullSpan);

    /// <summary>Whether a name may have an escape or an invisible character, and so differ from its text.</summary>
    private bool MayBeDisguised => _mayBeDisguised ??= HasDisguisedName();

    /// <summary>The simple names that are spelled so, in order. Declarations and documentation have none.</summary>
    public SimpleNameSyntax[] this[string name] => Index.TryGetValue(name, out var found) ? found : [];

    /// <summary>The simple names that are spelled so in any file of a project.</summary>
    public static IEnumerable<SimpleNameSyntax> In(Compilation project, string name, CancellationToken cancellation) =>
        project.SyntaxTrees.SelectMany(tree => In(tree.GetRoot(cancellation)).Search(name));

    public static Names In(SyntaxNode scope) => Known.GetValue(scope, static key => new Names(key));

    /// <summary>What a name binds to, or null.</summary>
    /// <param name="use">The call of that method or the use of that member, or null if the name makes neither.</param>
    public static ISymbol? Meaning(SimpleNameSyntax name, SemanticModel model, out IOperation? use)
    {
        var place = name.WithQualifier();
        var call = place.Parent is InvocationExpressionSyntax ? model.GetOperation(place.Parent) : null;
        use = call is IInvocationOperation { TargetMethod.MethodKind: not MethodKind.DelegateInvoke }
            ? call
            : model.GetOperation(place) as IMemberReferenceOperation;
        return use.Callee() ?? model.GetSymbolInfo(name).Symbol;
    }

    /// <summary>The declaration that a name stands for, or null. An attribute's name stands for its class.</summary>
    public static ISymbol? Definition(SimpleNameSyntax name, SemanticModel model, CancellationToken cancellation)
    {
        var named = model.GetSymbolInfo(name, cancellation).Symbol switch
        {
            IMethodSymbol { MethodKind: MethodKind.Constructor } constructor => constructor.ContainingType,
            IMethodSymbol { ReducedFrom: { } extension } => extension,
            var other => other,
        };
        return named?.OriginalDefinition;
    }

    /// <summary>
    /// The same as the indexer, for the few names that are sought in every file of a project. It searches the text,
    /// which spares the index.
    /// </summary>
    public IEnumerable<SimpleNameSyntax> Search(string name) => MayBeDisguised ? this[name] : SearchText(name);

    private bool HasDisguisedName()
    {
        string text = Text;
        for (int at = 0; at < text.Length - 1; at++)
        {
            bool isEscape = text[at] == '\\' && text[at + 1] is 'u' or 'U';
            bool isInvisible = text[at] > sbyte.MaxValue && char.GetUnicodeCategory(text[at]) == UnicodeCategory.Format;
            if ((isEscape || isInvisible) && TokenAt(at).IsKind(SyntaxKind.IdentifierToken))
            {
                return true;
            }
        }

        return false;
    }

    private SyntaxToken TokenAt(int index) => _scope.FindToken(_scope.FullSpan.Start + index);

    private IEnumerable<SimpleNameSyntax> SearchText(string name)
    {
        for (int at = Next(0); at >= 0; at = Next(at + name.Length))
        {
            bool endsWord = !SyntaxFacts.IsIdentifierPartCharacter(CharacterAt(at + name.Length));
            int position = _scope.FullSpan.Start + at;
            if (endsWord && _scope.FindToken(position) is { Parent: SimpleNameSyntax found } token
                && token.ValueText == name && token.Span.Contains(position))
            {
                yield return found;
            }
        }

        int Next(int start) => Text.IndexOf(name, start, StringComparison.Ordinal);

        char CharacterAt(int index) => index < Text.Length ? Text[index] : ' ';
    }
}
