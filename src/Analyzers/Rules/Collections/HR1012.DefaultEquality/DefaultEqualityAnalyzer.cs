namespace Headroom.Analyzers.Rules.Collections;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class DefaultEqualityAnalyzer() : SymbolAnalyzer(Metadata, SymbolKind.NamedType)
{
    public static readonly RuleMetadata Metadata = new("HR1012", "Give a struct that is a key its own equality")
    {
        Message = "Implement IEquatable<{0}> and GetHashCode, so that lookups do not box it",
        Description = "The default Equals and GetHashCode of a struct box it. If it holds a reference or has padding, "
            + "they also use reflection and hash only its first field.",
        Level = RuleLevel.Suggestion,
    };

    protected override Finding? Match(ISymbol symbol, RuleContext context) =>
        DefaultEquality.Match((INamedTypeSymbol)symbol, context);
}
