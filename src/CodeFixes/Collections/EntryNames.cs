using System.Text.RegularExpressions;
using Headroom.Analyzers.Rules.Collections;

namespace Headroom.CodeFixes.Collections;

/// <summary>Names the variable that holds an entry's value, after the key, the dictionary or the value's type.</summary>
internal static class EntryNames
{
    private const int LongestName = 32;

    public static string Allocate(Edit edit, Entry entry, SyntaxNode scope) => edit.LocalName(scope, Wishes(entry));

    public static void ReplaceByName(this Edit edit, SyntaxNode expression, string name)
    {
        // In parentheses a name could be read as a cast.
        var place = Calls.WithParentheses(expression);
        bool touchesWord = place.SpanStart > 0 && SyntaxFacts.IsIdentifierPartCharacter(edit.Layout.Text[place.SpanStart - 1]);
        bool touchesNext = SyntaxFacts.IsIdentifierPartCharacter(edit.Layout.Text[place.Span.End]);
        edit.Replace(place, $"{(touchesWord ? " " : "")}{name}{(touchesNext ? " " : "")}");
    }

    /// <summary>The code in which a variable that is declared in the expression or statement <paramref name="node"/> is visible.</summary>
    public static SyntaxNode ScopeOf(SyntaxNode node) =>
        node.AncestorsAndSelf().First(outer => outer is StatementSyntax or LambdaExpressionSyntax or MemberDeclarationSyntax or AccessorDeclarationSyntax) switch
        {
            WhileStatementSyntax or ForStatementSyntax or DoStatementSyntax => node.FirstAncestorOrSelf<StatementSyntax>()!,
            StatementSyntax statement when !statement.IsEmbedded() => ListOf(statement),
            var other => other,
        };

    /// <summary>The code in which a local that is declared beside <paramref name="statement"/> is visible.</summary>
    public static SyntaxNode ListOf(SyntaxNode statement) =>
        statement.Ancestors().First(outer => outer is not (LabeledStatementSyntax or SwitchSectionSyntax or GlobalStatementSyntax));

    private static IEnumerable<string?> Wishes(Entry entry)
    {
        var key = entry.Key.WithoutImplicitConversions();
        string? keyName = key is ILiteralOperation ? Naming.Camel(key.ConstantValue.Value as string) : Naming.Of(key.Syntax);
        string? noun = Noun(Naming.Of(entry.Collection.Syntax), entry.ValueType);
        string? combined = keyName is { Length: > 1 } && keyName != noun ? keyName + Naming.Pascal(noun ?? "value") : null;
        string?[] wishes = key.ConstantValue.HasValue && keyName is { Length: > 2 }
            ? [keyName, combined, noun, "value"]
            : [noun, TypeNoun(entry.ValueType), noun is null ? "value" : combined, "value", combined, "found"];
        return wishes.Where(wish => wish?.Length <= LongestName);
    }

    /// <summary><c>prices</c>, <c>priceMap</c>, <c>pricesByItem</c> and <c>itemToPrice</c> all give <c>price</c>. <c>wordsByLength</c> gives <c>words</c> for a list.</summary>
    private static string? Noun(string? dictionary, ITypeSymbol type)
    {
        var parts = Regex.Match(dictionary ?? "", "^(?:(?<noun>.+?)(?:By|Per|Of|For)[A-Z].*|.*[a-z]To(?<noun>[A-Z].*)|(?<noun>.+)(?:Map|Dictionary|Dict|Cache|Lookup|Table))$");
        string? noun = parts.Success ? Naming.Camel(parts.Groups["noun"].Value) : null;
        bool holdsMany = !type.IsString() && type.AllInterfaces.Any(face => face.SpecialType == SpecialType.System_Collections_IEnumerable);
        string? name = holdsMany && noun is not null ? (Naming.Singular(noun) is null ? null : noun) : Naming.Singular(noun ?? dictionary) ?? noun;

        // A value named like a key would mislead, and not every word that ends in s loses just that.
        return name is null || Regex.IsMatch(name, "(^key|Key|hese|[iI]ndice|[vV]ertice|[mM]atrice)$") ? null : name;
    }

    private static string? TypeNoun(ITypeSymbol type) => type switch
    {
        IArrayTypeSymbol or { Name: "IEnumerable" or "ICollection" or "IReadOnlyCollection" or "IReadOnlyList" } => "items",
        { SpecialType: not SpecialType.None } or not INamedTypeSymbol or { IsTupleType: true } or { IsAnonymousType: true } or { Name: "Nullable" } => null,
        { TypeKind: TypeKind.Delegate } => "callback",
        { Name: "Dictionary" or "IDictionary" } => "inner",
        { Name: "HashSet" or "ISet" } => "set",
        { TypeKind: TypeKind.Interface, Name.Length: > 2 } when type.Name[0] == 'I' && char.IsUpper(type.Name[1]) => Naming.Camel(type.Name.Substring(1)),
        _ => Naming.Camel(type.Name),
    };
}
