namespace Headroom.Analyzers.Rules.Collections;

/// <summary>
/// Decides whether the variable that <c>TryGetValue</c> declares can become the reference to the entry. It can if,
/// wherever it is used, it has the entry's value or is about to give it.
/// </summary>
internal sealed class OutputReuse(EntryReference found, GuardedCode code)
{
    private readonly Lookup _lookup = found.Lookup;

    /// <param name="uses">The uses of the indexer and of the variable.</param>
    /// <param name="safe">Those of them at which the reference is good.</param>
    public EntryReference Apply(List<IOperation> uses, List<IOperation> safe)
    {
        var body = Body.Of(_lookup.Call);
        if (_lookup.Argument is not IDeclarationExpressionOperation || _lookup.Output.Variable() is not { } output)
        {
            return found;
        }

        if (body.IsCaptured(output) || body.IsInDisabledCode(output))
        {
            return found;
        }

        var stores = uses.Where(use => use is IPropertyReferenceOperation && Places.IsStoredTo(use))
            .Select(target => target.Parent!)
            .Union([Entry.Action(found.Seed!.Statement)!])
            .ToLookup(store => output.IsSameAs(_lookup.Entry.AsStore(store.Parent)?.Value.Variable()));
        var (ofOutput, ofOtherValues) = (stores[true].ToList(), stores[false].ToList());

        // A write to the variable will change the entry, and a store to the entry will change the variable.
        bool canReuse = body.Writes(output).Where(IsAfterLookup).All(write => IsStoredNext(write, ofOutput))
            && body.References(output).Where(IsAfterLookup)
                .All(use => safe.Contains(use) && !ofOtherValues.Exists(store => MayPrecede(store, use)));
        return canReuse
            ? found with { ReusesOutput = true, RedundantStores = ofOutput.ConvertAll(store => store.Parent!) }
            : found;
    }

    private bool IsAfterLookup(IOperation use) => use != _lookup.Output;

    private bool IsStoredNext(IOperation write, List<IOperation> stores)
    {
        if (write.Parent?.Parent is not IExpressionStatementOperation statement)
        {
            return false;
        }

        return stores.Contains(Entry.Action(LookupSite.Following(statement).FirstOrDefault())!)
            || (IsOnlyForMissingKey(statement) && Precedes(statement, found.Seed!.Statement));
    }

    private bool IsOnlyForMissingKey(IOperation statement) =>
        code.Tests.Count == 0 && statement.IsWithin(_lookup.Statement) && !code.Present.Exists(statement.IsWithin);

    private bool MayPrecede(IOperation store, IOperation use) =>
        (Precedes(store, use) || IsInInnerLoop(store)) && !AreAlternatives(store, use);

    private static bool Precedes(IOperation first, IOperation second) =>
        first.Syntax.Span.End <= second.Syntax.SpanStart;

    private bool IsInInnerLoop(IOperation step) =>
        step.Ancestors().TakeWhile(outer => outer != _lookup.Statement.Parent).Any(outer => outer is ILoopOperation);

    /// <summary>Whether the store is in the first branch of the lookup's <c>if</c>, and cannot reach the use.</summary>
    private bool AreAlternatives(IOperation store, IOperation use)
    {
        if (code.Branch?.Choice is not { } choice || choice != _lookup.Statement || !store.IsWithin(choice.WhenTrue))
        {
            return false;
        }

        return use.IsWithin(choice.WhenFalse) || (Paths.NeverCompletes(choice.WhenTrue) && !use.IsWithin(choice));
    }
}
