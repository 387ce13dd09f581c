using System.Collections.Concurrent;
using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Rules.Types;

/// <summary>
/// The places in one file that may need a class to be unsealed, found by syntax alone. It lives as long as the syntax tree,
/// so after an edit only the edited file is read again.
/// </summary>
internal sealed class TypeMentions
{
    private static readonly ConditionalWeakTable<SyntaxTree, TypeMentions> Known = new();

    private TypeMentions(SyntaxNode root)
    {
        DisabledWords = [.. Directives.DisabledWords(root)];
        foreach (var node in root.DescendantNodes())
        {
            // Names, member accesses and arguments are most of a file, and none of them is a site.
            if (node.Kind() is not (SyntaxKind.IdentifierName or SyntaxKind.SimpleMemberAccessExpression or SyntaxKind.Argument or SyntaxKind.ArgumentList
                or SyntaxKind.InvocationExpression or SyntaxKind.NumericLiteralExpression or SyntaxKind.PredefinedType or SyntaxKind.ExpressionStatement))
            {
                Visit(node);
            }
        }
    }

    /// <summary>Base lists, constraints, casts, type tests and typed loops, under each name in the type that they spell out.</summary>
    public List<(string Name, SyntaxNode Site)> Sites { get; } = [];

    /// <summary>Each <c>==</c> and <c>!=</c>, under the last name of each operand.</summary>
    public List<(string Name, SyntaxNode Site)> Comparisons { get; } = [];

    /// <summary>Variables and members, with each name in their declared type.</summary>
    public List<(string Name, string Type, bool IsMember)> Declared { get; } = [];

    public List<string> Interfaces { get; } = [];

    public List<string> Aliases { get; } = [];

    public HashSet<string> DisabledWords { get; }

    /// <summary>
    /// The classes that each site keeps open, by name. An edit elsewhere can outdate an entry until this file is parsed again.
    /// That costs at worst a stale squiggle, because the fix engine compiles the project before it seals anything.
    /// </summary>
    public ConcurrentDictionary<SyntaxNode, string[]> Bound => field ??= new(concurrencyLevel: 1, capacity: 4);

    public static TypeMentions Of(SyntaxTree tree, CancellationToken cancellation) =>
        Known.TryGetValue(tree, out var mentions) ? mentions : Known.GetValue(tree, key => new TypeMentions(key.GetRoot(cancellation)));

    private void Visit(SyntaxNode node)
    {
        switch (node)
        {
            case BaseListSyntax list: Add(list.Types.FirstOrDefault()?.Type, list); break;
            case TypeConstraintSyntax constraint: Add(constraint.Type, node); break;
            case CastExpressionSyntax cast: Add(cast.Type, node); break;
            case DeclarationPatternSyntax pattern: Add(pattern.Type, node); Declare((pattern.Designation as SingleVariableDesignationSyntax)?.Identifier, pattern.Type); break;
            case RecursivePatternSyntax pattern: Add(pattern.Type, node); break;
            case TypePatternSyntax pattern: Add(pattern.Type, node); break;
            case ConstantPatternSyntax pattern: Add(pattern.Expression, node); break;
            case CaseSwitchLabelSyntax label: Add(label.Value, node); break;
            case ForEachStatementSyntax loop: Add(loop.Type, node); Declare(loop.Identifier, loop.Type); break;
            case BinaryExpressionSyntax test when test.Kind() is SyntaxKind.AsExpression or SyntaxKind.IsExpression: Add(test.Right, node); break;
            case BinaryExpressionSyntax { Left: not LiteralExpressionSyntax, Right: not LiteralExpressionSyntax } test
                when test.Kind() is SyntaxKind.EqualsExpression or SyntaxKind.NotEqualsExpression:
                Comparisons.AddRange(new[] { LastName(test.Left), LastName(test.Right) }.OfType<string>().Select(name => (name, node)));
                break;
            case VariableDeclaratorSyntax { Parent: VariableDeclarationSyntax { Type: var type } declaration } variable:
                Declare(variable.Identifier, type.IsVar ? SpelledType(variable.Initializer?.Value) : type, declaration.Parent is FieldDeclarationSyntax);
                break;
            case ParameterSyntax parameter: Declare(parameter.Identifier, parameter.Type, parameter.Parent?.Parent is TypeDeclarationSyntax); break;
            case PropertyDeclarationSyntax property: Declare(property.Identifier, property.Type, isMember: true); break;
            case MethodDeclarationSyntax method: Declare(method.Identifier, method.ReturnType, isMember: true); break;
            case InterfaceDeclarationSyntax declaration: Interfaces.Add(declaration.Identifier.ValueText); break;
            case UsingDirectiveSyntax { Alias: { } alias }: Aliases.Add(alias.Name.Identifier.ValueText); break;
        }
    }

    private void Add(SyntaxNode? type, SyntaxNode site) => Sites.AddRange(Names(type).Select(name => (name, site)));

    private void Declare(SyntaxToken? identifier, SyntaxNode? type, bool isMember = false) =>
        Declared.AddRange(Names(type).Select(name => (identifier?.ValueText ?? "", name, isMember)));

    private static IEnumerable<string> Names(SyntaxNode? type) => type switch
    {
        null or PredefinedTypeSyntax or LiteralExpressionSyntax or ArrayTypeSyntax { ElementType: PredefinedTypeSyntax } => [],
        IdentifierNameSyntax name => [name.Identifier.ValueText],
        _ => type.DescendantNodesAndSelf().OfType<SimpleNameSyntax>()
            .Where(name => (name.Parent as MemberAccessExpressionSyntax)?.Expression != name)
            .Select(name => name.Identifier.ValueText),
    };

    private static SyntaxNode? SpelledType(ExpressionSyntax? value) =>
        (value as CastExpressionSyntax)?.Type ?? (value as ObjectCreationExpressionSyntax)?.Type
        ?? (value is BinaryExpressionSyntax { RawKind: (int)SyntaxKind.AsExpression } test ? test.Right : null);

    private static string? LastName(ExpressionSyntax operand)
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
}
