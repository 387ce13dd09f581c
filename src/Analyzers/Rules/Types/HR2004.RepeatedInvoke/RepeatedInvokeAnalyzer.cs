namespace Headroom.Analyzers.Rules.Types;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class RepeatedInvokeAnalyzer() : OperationAnalyzer(Metadata, OperationKind.Invocation)
{
    public static readonly RuleMetadata Metadata =
        new("HR2004", "Call a delegate instead of repeating MethodInfo.Invoke")
        {
            Message = "Create a delegate for this method once, and call that",
            Description = "MethodInfo.Invoke checks its arguments on every call, needs them in an array, and boxes "
                + "values. A delegate that is created once is an ordinary call.",
            Level = RuleLevel.Review,
        };

    protected override string[] Methods { get; } = ["Invoke"];

    protected override Finding? Match(IOperation operation, RuleContext context) =>
        RepeatedInvoke.Match((IInvocationOperation)operation, context);
}
