namespace Headroom.Analyzers.Rules.Types;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class AvoidableClosureAnalyzer() : OperationAnalyzer(Metadata, OperationKind.AnonymousFunction)
{
    public static readonly RuleMetadata Metadata =
        new("HR2002", "Avoid a closure with a state argument or a method group")
        {
            Message = "Pass {0}, {1}",
            Description = "A lambda that captures a variable allocates a closure and a delegate on each call, even if "
                + "it never runs. One that gets its state as an argument is allocated once.",
            SdkTwins = ["IDE0200"],
        };

    protected override Finding? Match(IOperation operation, RuleContext context) =>
        AvoidableClosure.Match((IAnonymousFunctionOperation)operation, context);
}
