namespace Headroom.Analyzers.Rules.Strings;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class ConstantCharsAnalyzer()
    : OperationAnalyzer(Metadata, OperationKind.Invocation, OperationKind.FieldInitializer)
{
    public static readonly RuleMetadata Metadata = new("HR3004", "Search for constant characters without an array")
    {
        Message = "Pass these characters {0}, which {1}",
        Description = "An array of constants in an argument is allocated and filled on every call, "
            + "and a search for many characters works out its lookup table each time.",
        SdkTwins = ["CA1861", "CA1870"],
    };

    protected override Finding? Match(IOperation operation, RuleContext context) => operation switch
    {
        IInvocationOperation call => CharsArgument.Of(call, context)?.Match(context),
        _ => CharsField.Match((IFieldInitializerOperation)operation, context),
    };
}
