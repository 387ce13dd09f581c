namespace Headroom.Analyzers.Rules.Strings;

internal enum CharsForm
{
    /// <summary>The characters become arguments of their own.</summary>
    Arguments,

    ArrayField,

    SearchValuesField,
}

/// <summary>Constant characters that each call puts in a new array, or that each search prepares anew.</summary>
/// <param name="List">The code that gives them: an argument, several <c>params</c> arguments or an initialiser.</param>
/// <param name="Texts">The strings that are then searched as spans.</param>
internal sealed record ConstantChars(
    SyntaxNode Site, TextSpan List, CharList Chars, CharsForm Form, List<SearchedText> Texts)
    : Finding(Location.Create(Site.SyntaxTree, List), Describe(Form))
{
    /// <summary>The span searches take up to three characters as arguments.</summary>
    public const int MostArguments = 3;

    /// <summary>For fewer characters, a search has a fast path of its own and needs no table.</summary>
    public const int FewestForTable = 6;

    public string Method { get; init; } = "";

    /// <summary>The method's name, if <c>Any</c> is to be dropped from it.</summary>
    public SimpleNameSyntax? Renamed { get; init; }

    /// <summary>Where a new field goes.</summary>
    public CachedValueHome? Home { get; init; }

    /// <summary>The type of a field that is there already.</summary>
    public TypeSyntax? FieldType { get; init; }

    public override IEnumerable<string> ExtensionCalls => Texts.SelectMany(text => text.ExtensionCalls);

    public override IEnumerable<NewMember> NewMembers => Home is null ? [] : [Home.NewMember];

    private static string[] Describe(CharsForm form) => form switch
    {
        CharsForm.Arguments => ["themselves", "needs no array"],
        CharsForm.ArrayField => ["in a static field", "makes the array only once"],
        _ => ["in a SearchValues<char>", "prepares the search only once"],
    };
}
