namespace Headroom.Analyzers.Rules.Types;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class RepeatedLookupAnalyzer() : OperationAnalyzer(Metadata, OperationKind.Invocation)
{
    public static readonly RuleMetadata Metadata = new("HR2006", "Cache what is compiled or looked up again")
    {
        Message = "Keep {0}, instead of working it out again",
        Description = "Expression.Compile runs the JIT, an XPath string is parsed, and reflection searches metadata, "
            + "each time that they are called. The same inputs give the same result.",
        Level = RuleLevel.Review,
    };

    private static readonly HashSet<string> Lookups =
        [.. ReflectionCalls.MemberLookups, .. ReflectionCalls.MemberLists, .. ReflectionCalls.AttributeLookups];

    protected override Finding? Match(IOperation operation, RuleContext context)
    {
        var call = (IInvocationOperation)operation;
        return call.TargetMethod.Name switch
        {
            "Compile" => CompiledTrees.Match(call, context),
            var name when Lookups.Contains(name) => MetadataLookups.Match(call, context),
            _ => XPathText.Match(call, context),
        };
    }
}
