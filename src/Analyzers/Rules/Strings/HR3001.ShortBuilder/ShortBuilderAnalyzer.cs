namespace Headroom.Analyzers.Rules.Strings;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class ShortBuilderAnalyzer() : OperationAnalyzer(Metadata, OperationKind.ObjectCreation)
{
    public static readonly RuleMetadata Metadata = new("HR3001", "Concatenate a few parts without a StringBuilder")
    {
        Message = "Join these few parts directly, which saves the builder and its buffer",
        Description = "A StringBuilder allocates itself and a buffer, and copies the buffer into the result. "
            + "Concatenation works out the length first, and allocates only the result.",
    };

    protected override Finding? Match(IOperation operation, RuleContext context)
    {
        var creation = (IObjectCreationOperation)operation;
        if (BuilderUse.OfCreation(creation) is not { } first || BuilderUses.From(first) is not { } uses)
        {
            return null;
        }

        var capacity = creation.Arguments.FirstOrDefault(argument => argument.Parameter!.Name == "capacity")?.Value;
        if (capacity is not null && !Capacity.MayBeDropped(capacity))
        {
            return null;
        }

        var runs = BuilderRun.Merge(uses);
        var cost = new BuilderCost([.. runs.Select(run => run.Use)], first.End.Parent!, capacity);
        if (!cost.IsWorthReplacing)
        {
            return null;
        }

        var steps = runs.Select((run, index) => run.ToStep(continues: index > 0, context));
        var lengths = uses.Where(use => use.Kind == UseKind.Length).Select(use => use.End.Syntax);
        return new ShortBuilder(creation.Syntax, [.. steps], runs.Count > 1 ? first.Declared : null, [.. lengths])
        {
            ReviewReason = capacity is null ? null : Capacity.ReviewReason(capacity),
            Payoff = cost.BreakEven is null ? Payoff.Clear : Payoff.CanLose,
            BreakEven = cost.BreakEven,
        };
    }
}
