using System.Collections.Concurrent;
using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Rules.Types;

/// <summary>
/// The places in one file that may need a class to be unsealed, found by spelling alone. It lives as long as the syntax tree,
/// so after an edit only the edited file is read again.
/// </summary>
internal sealed class TypeMentions
{
    private static readonly ConditionalWeakTable<SyntaxTree, TypeMentions> Known = new();

    private readonly SyntaxNode _root;

    private TypeMentions(SyntaxNode root)
    {
        (_root, Names) = (root, Names.In(root));
        var text = root.SyntaxTree.GetText();
        foreach (int position in Words.Positions("I", text))
        {
            if (position + 1 < text.Length && IsInterfacePrefix(text[position], text[position + 1]) && (position == 0 || !char.IsLetter(text[position - 1])) && Names.At(root, position) is { } name)
            {
                InterfaceLike.Add(TypeMention.Of(name));
            }
        }

        FindDeclarations(root);
    }

    public Names Names { get; }

    /// <summary>The names that are spelled as interfaces usually are.</summary>
    public List<TypeMention> InterfaceLike { get; } = [];

    public List<string> Interfaces { get; } = [];

    /// <summary>The other types that the file declares, structs too.</summary>
    public List<string> Classes { get; } = [];

    public List<string> Aliases { get; } = [];

    /// <summary>Each <c>==</c> and <c>!=</c> of two operands that are not literals.</summary>
    public List<BinaryExpressionSyntax> Comparisons => field ??= FindComparisons();

    /// <summary>
    /// The classes that each site keeps open, by name. An edit elsewhere can outdate an entry until this file is parsed again.
    /// That costs at worst a stale squiggle, because the fix engine compiles the project before it seals anything.
    /// </summary>
    public ConcurrentDictionary<SyntaxNode, string[]> Bound => field ??= new(concurrencyLevel: 1, capacity: 4);

    public static TypeMentions Of(SyntaxTree tree, CancellationToken cancellation) =>
        Known.TryGetValue(tree, out var mentions) ? mentions : Known.GetValue(tree, key => new TypeMentions(key.GetRoot(cancellation)));

    public static bool LooksLikeInterface(string name) => name.Length > 1 && IsInterfacePrefix(name[0], name[1]);

    /// <summary>The name that tells an operand's type: that of its variable or member, or of its cast.</summary>
    public static string? LastName(ExpressionSyntax operand)
    {
        while (true)
        {
            switch (operand)
            {
                case SimpleNameSyntax name: return name.Identifier.ValueText;
                case MemberAccessExpressionSyntax access: operand = access.Name; break;
                case InvocationExpressionSyntax call: operand = call.Expression; break;
                case ElementAccessExpressionSyntax element: operand = element.Expression; break;
                case ParenthesizedExpressionSyntax inner: operand = inner.Expression; break;
                case CastExpressionSyntax cast: operand = cast.Type; break;
                default: return null;
            }
        }
    }

    private static bool IsInterfacePrefix(char first, char second) => first == 'I' && char.IsUpper(second);

    [MethodImpl(Operations.Hot)]
    private void FindDeclarations(SyntaxNode root)
    {
        var pending = new Stack<SyntaxNode>();
        for (pending.Push(root); pending.Count > 0;)
        {
            var (usings, members) = pending.Pop() switch
            {
                CompilationUnitSyntax file => (file.Usings, file.Members),
                BaseNamespaceDeclarationSyntax space => (space.Usings, space.Members),
                var type => (default, ((TypeDeclarationSyntax)type).Members),
            };
            foreach (var directive in usings)
            {
                if (directive.Alias is { } alias)
                {
                    Aliases.Add(alias.Name.Identifier.ValueText);
                }
            }

            foreach (var member in members)
            {
                if (member is TypeDeclarationSyntax type)
                {
                    (type is InterfaceDeclarationSyntax ? Interfaces : Classes).Add(type.Identifier.ValueText);
                }

                if (member is TypeDeclarationSyntax or BaseNamespaceDeclarationSyntax)
                {
                    pending.Push(member);
                }
            }
        }
    }

    private List<BinaryExpressionSyntax> FindComparisons()
    {
        var text = _root.SyntaxTree.GetText();
        var (found, positions) = (new List<BinaryExpressionSyntax>(), Words.Positions("==", text));
        positions.AddRange(Words.Positions("!=", text));
        foreach (int position in positions)
        {
            if (_root.FindToken(position) is { Parent: BinaryExpressionSyntax { Left: not LiteralExpressionSyntax, Right: not LiteralExpressionSyntax } test } token && token.SpanStart == position)
            {
                found.Add(test);
            }
        }

        return found;
    }
}
