namespace Headroom.Analyzers.Rules.Types;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class NestedInGenericAnalyzer() : SymbolAnalyzer(Metadata, SymbolKind.NamedType)
{
    public static readonly RuleMetadata Metadata = new("HR2005", "Move a type out of a generic class")
    {
        Message = "Move '{0}' out of '{1}', whose type parameters it does not use",
        Description = "A type that is nested in a generic class is generic too. Where the type arguments are classes, "
            + "its code and that of its lists is shared, looks types up at run time and is inlined less.",
    };

    protected override Finding? Match(ISymbol symbol, RuleContext context) =>
        NestedInGeneric.Match((INamedTypeSymbol)symbol, context);
}
