namespace Headroom.Analyzers.Rules.Types;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class UnsealedClassAnalyzer() : SymbolAnalyzer(Metadata, SymbolKind.NamedType)
{
    public static readonly RuleMetadata Metadata = new("HR2001", "Seal a class that nothing derives from")
    {
        Message = "Seal '{0}', so that its casts, calls and array stores need no check for a subclass",
        Description = "With no subclass possible, a type test is one comparison, a virtual call becomes a direct call "
            + "that can be inlined, and a store into an array needs no covariance check.",
        SdkTwins = ["CA1852"],
    };

    protected override Finding? Match(ISymbol symbol, RuleContext context) =>
        UnsealedClass.Match((INamedTypeSymbol)symbol, context);
}
