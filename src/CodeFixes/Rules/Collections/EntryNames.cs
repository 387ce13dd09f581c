using System.Text.RegularExpressions;
using Headroom.Analyzers.Rules.Collections;

namespace Headroom.CodeFixes.Rules.Collections;

/// <summary>Names the variable that holds an entry's value, after its key, dictionary or type.</summary>
internal static class EntryNames
{
    private const int MaxLength = 32;

    /// <summary>Finds the noun in <c>pricesByItem</c>, <c>itemToPrice</c> and <c>priceMap</c>.</summary>
    private const string CompoundName = "^(?:(?<noun>.+?)(?:By|Per|Of|For)[A-Z].*"
        + "|.*[a-z]To(?<noun>[A-Z].*)"
        + "|(?<noun>.+)(?:Map|Dictionary|Dict|Cache|Lookup|Table))$";

    /// <summary>A value named like a key would mislead, and some plurals lose more than their s.</summary>
    private const string PoorName = "(^key|Key|hese|[iI]ndice|[vV]ertice|[mM]atrice)$";

    public static string Allocate(Edit edit, Entry entry, SyntaxNode scope) =>
        edit.LocalName(scope, Wishes(entry).Where(wish => wish?.Length <= MaxLength));

    public static void ReplaceByName(this Edit edit, SyntaxNode expression, string name)
    {
        // In parentheses a name could be read as a cast. Without them it must not run into a keyword.
        var place = expression.WithParentheses();
        edit.Replace(place, SpaceIfWordAt(place.SpanStart - 1) + name + SpaceIfWordAt(place.Span.End));

        string SpaceIfWordAt(int position) =>
            position >= 0 && SyntaxFacts.IsIdentifierPartCharacter(edit.Layout.Text[position]) ? " " : "";
    }

    private static string?[] Wishes(Entry entry)
    {
        var key = entry.Key.WithoutImplicitConversions();
        string? keyName = key is ILiteralOperation
            ? Naming.Camel(key.ConstantValue.Value as string)
            : Naming.Of(key.Syntax);
        string? noun = Noun(Naming.Of(entry.Collection.Syntax), entry.ValueType);

        // In `frequencies[item.Frequency]` the dictionary is named after its keys.
        noun = noun == keyName ? null : noun;
        string? combined = keyName is { Length: > 1 } ? keyName + Naming.Pascal(noun ?? "value") : null;

        // A constant key says what its value is.
        if (key.ConstantValue.HasValue && keyName is { Length: > 2 })
        {
            return [keyName, combined, noun, "value"];
        }

        return [noun, TypeNoun(entry.ValueType), noun is null ? "value" : combined, "value", combined, "found"];
    }

    /// <summary><c>prices</c> gives <c>price</c>, and <c>wordsByLength</c> gives <c>words</c> for a list.</summary>
    private static string? Noun(string? dictionary, ITypeSymbol value)
    {
        var parts = Regex.Match(dictionary ?? "", CompoundName);
        string? noun = parts.Success ? Naming.Camel(parts.Groups["noun"].Value) : null;
        string? name = Naming.Singular(noun ?? dictionary) ?? noun;
        if (noun is not null && IsCollection(value))
        {
            name = name == noun ? null : noun;
        }

        return name is null || Regex.IsMatch(name, PoorName) ? null : name;
    }

    private static bool IsCollection(ITypeSymbol type) =>
        !type.IsString()
        && type.AllInterfaces.Any(face => face.SpecialType == SpecialType.System_Collections_IEnumerable);

    private static string? TypeNoun(ITypeSymbol type) => type switch
    {
        IArrayTypeSymbol => "items",
        { Name: "IEnumerable" or "ICollection" or "IReadOnlyCollection" or "IReadOnlyList" } => "items",
        not INamedTypeSymbol { SpecialType: SpecialType.None, IsTupleType: false, IsAnonymousType: false } => null,
        { Name: "Nullable" } => null,
        { TypeKind: TypeKind.Delegate } => "callback",
        { Name: "Dictionary" or "IDictionary" } => "inner",
        { Name: "HashSet" or "ISet" } => "set",
        { TypeKind: TypeKind.Interface } => Naming.Camel(Regex.Replace(type.Name, "^I(?=[A-Z].)", "")),
        _ => Naming.Camel(type.Name),
    };
}
