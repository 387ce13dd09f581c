namespace Headroom.Analyzers.Rules.Regexes;

/// <summary>One search with a pattern that is plain text.</summary>
/// <param name="Method">The method of <c>string</c>, or of its span, that does the same.</param>
internal sealed record LiteralRegex(SingleSearch Search, PlainText Sought, string Method)
    : Finding(
        Search.Definition.Pattern!.Syntax.GetLocation(),
        Method,
        Sought is { Text: null, Expression: null } ? "only lists separators" : "is plain text")
{
    /// <summary>What a <c>Split</c> looks for, if that is not one fixed text.</summary>
    public Separators? Separators { get; init; }

    /// <summary>The statement before which null is checked, if the check is not written in place.</summary>
    public SyntaxNode? GuardedStatement { get; init; }

    /// <summary>Whether the text goes to the overload for a <c>char</c>.</summary>
    public bool IsCharacter { get; init; }

    /// <summary>Whether the input may be null, and has to go on throwing <c>ArgumentNullException</c>.</summary>
    public bool ChecksNull { get; init; }

    /// <summary>The <c>StringComparison</c> to pass, if the method needs one.</summary>
    public StringComparison? Comparison => (Sought.IgnoresCase, Method) switch
    {
        (true, _) => StringComparison.OrdinalIgnoreCase,
        (false, "Equals" or "StartsWith" or "EndsWith") when !IsCharacter => StringComparison.Ordinal,
        _ => null,
    };

    public override IEnumerable<string> ExtensionCalls => Method == "Count" ? ["AsSpan", "Count"] : [];
}
