namespace Headroom.Analyzers.Rules.Allocations;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class SmallListAnalyzer() : OperationAnalyzer(Metadata, OperationKind.VariableInitializer)
{
    public static readonly RuleMetadata Metadata = new("HR9003", "Keep a small list on the stack")
    {
        Message = "Keep '{0}' on the stack, since it holds at most {1} items and is never stored",
        Description = "A list takes two objects from the heap, and another array each time it grows. A few items that "
            + "are only looked at fit in a span on the stack.",
        Level = RuleLevel.Suggestion,
    };

    private const int MostItems = 64;

    protected override Finding? Match(IOperation operation, RuleContext context)
    {
        var value = ((IVariableInitializerOperation)operation).Value;
        if (NewCollection.Of(value) is not { IsList: true, HasFixedArguments: true, HasPlainItems: true } creation
            || RetypableLocal.InitializedBy(value) is not { } local)
        {
            return null;
        }

        if (ListUse.OfAll(local.References) is not { } uses || uses.TrueForAll(use => use.Changes))
        {
            return null;
        }

        var statement = operation.Nearest(OperationKind.VariableDeclarationGroup)!;
        var adds = new AddCount(uses.Where(use => use.Step == ListStep.Add).Select(use => use.User));
        long? bound = adds.AtMost(statement.Parent!) + creation.Items.Count;
        if ((bound <= MostItems ? bound : GuardedCount(uses, creation)) is not (> 0 and var most))
        {
            return null;
        }

        if (value.IsInStateMachine() || !context.Supports(Capability.SpansForLists, value.Syntax))
        {
            return null;
        }

        var list = new SmallList(creation, local, uses, (int)most) { Payoff = Payoff.AddsCode };
        return uses.Exists(use => use.Step == ListStep.Return) ? InCallers(list, context) : InPlace(list, context);
    }

    /// <summary>The bound that a test such as <c>if (best.Count &lt; 3)</c> before each <c>Add</c> gives.</summary>
    private static long? GuardedCount(List<ListUse> uses, NewCollection creation)
    {
        if (ListUse.CountIn(uses) is not { } count)
        {
            return null;
        }

        var limits = uses.Where(use => use.Step == ListStep.Count)
            .SelectMany(use => use.User.Parent!.ChildOperations.Select(Operations.IntegerConstant))
            .SelectMany(limit => new[] { limit, limit + 1 })
            .Where(limit => limit >= creation.Items.Count && limit <= MostItems);
        return limits.Distinct().OrderBy(limit => limit).FirstOrDefault(limit => uses.TrueForAll(use =>
            use.Step != ListStep.Add || Ranges.At(use.User).IsBelow(count, limit!.Value)));
    }

    private static SmallList? InPlace(SmallList list, RuleContext context)
    {
        var site = list.Creation.Value;

        // A table of constants is better built once.
        if (MemberHome.RunsOnce(site) || (!list.Uses.Exists(use => use.Changes) && IsConstant(list.Creation)))
        {
            return null;
        }

        return ListBuffer.For(site, list.ItemType, list.Capacity, context) is { } buffer
            ? list with { Buffer = buffer, ReviewReason = buffer.ReviewReason }
            : null;
    }

    private static bool IsConstant(NewCollection creation) =>
        creation.Items.All(item => creation.Value.SemanticModel!.GetConstantValue(item).HasValue);

    private static SmallList? InCallers(SmallList list, RuleContext context)
    {
        if (ReturnedList.Of(list, context) is not { } returned)
        {
            return null;
        }

        var reasons = returned.Callers.Select(caller => caller.Buffer.ReviewReason);
        return list with { Returned = returned, ReviewReason = reasons.FirstOrDefault(reason => reason is not null) };
    }
}
