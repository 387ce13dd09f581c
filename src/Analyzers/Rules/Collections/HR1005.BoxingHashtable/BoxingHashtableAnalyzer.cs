namespace Headroom.Analyzers.Rules.Collections;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class BoxingHashtableAnalyzer() : SymbolAnalyzer(Metadata, SymbolKind.Field)
{
    public static readonly RuleMetadata Metadata = new("HR1005", "Replace a Hashtable that boxes with a Dictionary")
    {
        Message = "Use a Dictionary<{0}, {1}>, which does not box",
        Description = "A Hashtable holds objects, so each number or struct that goes in or is looked up is boxed on "
            + "the heap. A Dictionary stores it in place.",
        Level = RuleLevel.Review,
    };

    protected override Finding? Match(ISymbol symbol, RuleContext context) =>
        BoxingHashtable.Match((IFieldSymbol)symbol, context);
}
