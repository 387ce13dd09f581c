namespace Headroom.Analyzers.Rules.Queries;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class CheaperOperatorAnalyzer() : OperationAnalyzer(Metadata, OperationKind.Invocation)
{
    public static readonly RuleMetadata Metadata = new("HR8004", "Use the cheaper equal of a LINQ operator")
    {
        Message = "Use {0}, which builds no {1}",
        Description = "Some operators build a collection that the result does not need: Except and Intersect a set, "
            + "GroupBy the groups, and Min or Max of a few values an array.",
    };

    protected override string[] Methods { get; } = ["Min", "Max", "Except", "Intersect", "GroupBy"];

    protected override Finding? Match(IOperation operation, RuleContext context)
    {
        if (QueryStep.Of(operation) is not { Access.Name: IdentifierNameSyntax } step
            || Directives.AreInside(operation.Syntax))
        {
            return null;
        }

        return step.Name switch
        {
            "Min" or "Max" => ExtremeOfFew.Match(step),
            "GroupBy" => CountedGroups.Match(step, context),
            _ => SetFilter.Match(step, context),
        };
    }
}

/// <summary>A call of an operator that has a cheaper equal.</summary>
internal abstract record CheaperOperator(QueryStep Step, string Equal, string Saved)
    : Finding(Step.Location, Equal, Saved);
