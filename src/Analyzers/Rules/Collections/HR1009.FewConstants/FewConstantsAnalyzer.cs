namespace Headroom.Analyzers.Rules.Collections;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class FewConstantsAnalyzer() : SymbolAnalyzer(Metadata, SymbolKind.Field)
{
    public static readonly RuleMetadata Metadata = new("HR1009", "Match a few constants with a pattern")
    {
        Message = "Replace '{0}' with a pattern, which needs no hashing and no call",
        Description = "Contains hashes the value or loops over the items. "
            + "A pattern of a few constants compiles to a few comparisons in place.",
    };

    protected override Finding? Match(ISymbol symbol, RuleContext context) =>
        FewConstants.Match((IFieldSymbol)symbol, context);
}
