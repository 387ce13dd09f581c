namespace Headroom.Analyzers.Rules.Collections;

/// <summary>Code that keeps its branches, and reaches the entry through a <c>ref</c> local.</summary>
/// <param name="Seed">The store that a missing key is sure to reach. <c>TryAdd</c> needs none.</param>
/// <param name="Indexers">The uses of the indexer, outside the seed's target, that the local replaces.</param>
internal sealed record EntryReference(Lookup Lookup, Store? Seed, List<IOperation> Indexers) : EntryUpdate(Lookup)
{
    /// <summary>Whether the variable of <c>TryGetValue</c> can itself be the reference.</summary>
    public bool ReusesOutput { get; init; }

    /// <summary>The stores of that variable to the entry, which are then left with nothing to do.</summary>
    public List<IOperation> IdleStores { get; init; } = [];

    public static EntryReference? Match(Lookup lookup, RuleContext context)
    {
        var (call, entry, statement) = lookup;
        var code = GuardedCode.Of(call, entry, tracksComparisons: false);
        var steps = MissingPath(lookup, code);
        int end = lookup.Method == "TryAdd" ? 0 : steps.FindIndex(step => entry.AsStore(step) is not null);
        if (end < 0 || statement.Syntax is not StatementSyntax || Body.Of(call).HasGoto || !call.AllowsRefLocal(context))
        {
            return null;
        }

        var seed = lookup.Method == "TryAdd" ? null : entry.AsStore(steps[end]);
        var output = lookup.Output.Variable();
        var scan = new ReadScan(entry, call, step => entry.IsIndexer(step) || (output is not null && output.IsSameAs(step.Variable())), isByReference: true);
        List<IOperation> regions = [statement, .. Calls.Following(statement)];
        if (!scan.Prepare(regions) || !IsReachedQuietly(lookup, code, steps.GetRange(0, end + 1), seed, out string? doubt))
        {
            return null;
        }

        scan.Scan(regions, default);
        var safe = scan.Reads.Where(read => read.Doubt is null && CanBeReference(read.Indexer, scan.Watch)).Select(read => read.Indexer).ToList();
        var target = (Entry.Action(seed?.Statement) as ISimpleAssignmentOperation)?.Target;
        var indexers = safe.FindAll(use => use is IPropertyReferenceOperation && use != target);
        bool isOnlyGuard = indexers.Count == 0 && output is null && lookup.Method != "GetValueOrDefault";
        if (isOnlyGuard || (seed is not null && !IsSafeOnOtherPaths(seed, lookup, code, scan.Watch, safe.Contains(target!))))
        {
            return null;
        }

        var found = new EntryReference(lookup, seed, indexers) { Doubt = doubt };
        return lookup.Argument is IDeclarationExpressionOperation && output is not null ? found.WithOutputReused(output, code, safe, scan.Reads) : found;
    }

    /// <summary>The condition or statement of the lookup, and the statements that run after it when the key is missing.</summary>
    private static List<IOperation> MissingPath(Lookup lookup, GuardedCode code)
    {
        if (lookup.Statement is not IConditionalOperation branch)
        {
            return [lookup.Statement, .. Calls.Following(lookup.Statement)];
        }

        return lookup.Method == "TryAdd" ? [branch.Condition]
            : code.Branch is var (choice, result) && choice == branch
                ? [branch.Condition, .. (result ? branch.WhenTrue : branch.WhenFalse).Statements(), .. Calls.Following(branch)]
                : [];
    }

    /// <summary>Whether nothing can tell that the entry is added at the lookup, ahead of the store that gives it its value.</summary>
    private static bool IsReachedQuietly(Lookup lookup, GuardedCode code, List<IOperation> path, Store? seed, out string? doubt)
    {
        var (call, entry, _) = lookup;
        var store = Entry.Action(seed?.Statement);
        var operands = (store is ISimpleAssignmentOperation assignment ? assignment.Target : store)?.ChildOperations.Where(operand => !seed!.Value.IsWithin(operand)).ToList() ?? [];
        var skipped = lookup.Method == "TryAdd" ? [] : code.Tests.Concat(code.Present).ToList();
        bool IsLeftOut(IOperation step) =>
            step == store || step == (store as ISimpleAssignmentOperation)?.Target
            || (step.IsWithin(call) && !step.IsWithin(lookup.Argument)) || skipped.Concat(operands).Any(step.IsWithin);

        var effects = Effects.Of(path);
        effects.Throwers.RemoveAll(IsLeftOut);
        effects.UnknownCode.RemoveAll(step => IsLeftOut(step) || (step is IObjectCreationOperation { Constructor: { } constructor } && Constructors.OnlyStores(constructor)));
        effects.Reads.RemoveAll(read => IsLeftOut(read.Operation));
        effects.Writes.RemoveAll(write => IsLeftOut(write.Operation));
        doubt = Throwing.First(effects, entry, call) is { } risk ? $"{risk.Quote()} may throw after the entry is added" : null;

        // Nothing may be written ahead of the lookup, which moves to the start of its statement.
        var watch = new EntryWatch(entry, isByReference: true);
        return !entry.IsSeenBy(effects) && effects.Jumps.Count == 0 && !path.Exists(step => step is ILabeledOperation)
            && !effects.Writes.Exists(write => write.Operation.Syntax.SpanStart < call.Syntax.Span.End && !IsOutput(write, lookup))
            && path.TrueForAll(step => watch.OfNames(step).Doubt is null)
            && !Directives.AreInside(call.Syntax.SyntaxTree.GetRoot(), TextSpan.FromBounds(lookup.Statement.Syntax.SpanStart, path[path.Count - 1].Syntax.Span.End));
    }

    private static bool IsOutput(Access write, Lookup lookup) => write.Operation == lookup.Output || write.Operation is IVariableDeclaratorOperation;

    /// <summary>A present key may reach the seed too. The reference must still be good then, and <c>Add</c> must still throw.</summary>
    private static bool IsSafeOnOtherPaths(Store seed, Lookup lookup, GuardedCode code, EntryWatch watch, bool isTargetSafe)
    {
        bool isOnlyForMissing = lookup.Statement is IConditionalOperation && code.Tests.Count == 0
            && (seed.Statement.IsWithin(lookup.Statement) || Paths.NeverCompletes(code.Present.FirstOrDefault()));
        return watch.Of(seed.Value).Doubt is null && (isOnlyForMissing || isTargetSafe);
    }

    private static bool CanBeReference(IOperation use, EntryWatch watch) =>
        Places.IsStoredTo(use)
            ? use.Parent is IAssignmentOperation or IIncrementOrDecrementOperation or IDeclarationExpressionOperation
                && use.Parent is not ICompoundAssignmentOperation { OperatorMethod.IsStatic: false } && watch.Of(use.Parent).Doubt is null
            : !Places.MayBeWritten(use) && use.Parent is not IArgumentOperation { Parameter.RefKind: not RefKind.None };

    /// <summary>The variable can be the reference if, wherever it is used, it has the entry's value or is about to give it.</summary>
    private EntryReference WithOutputReused(ISymbol output, GuardedCode code, List<IOperation> safe, List<EntryRead> all)
    {
        var (entry, body) = (Lookup.Entry, Body.Of(Lookup.Call));
        var stores = all.Select(read => read.Indexer).Where(use => use is IPropertyReferenceOperation && Places.IsStoredTo(use))
            .Select(target => target.Parent!).Union([Entry.Action(Seed!.Statement)!]).ToList();
        var idle = stores.FindAll(store => entry.AsStore(store.Parent) is { } stored && output.IsSameAs(stored.Value.Variable()));
        bool IsPassedOn(IOperation write) => write == Lookup.Output
            || (write.Parent?.Parent is IExpressionStatementOperation statement
                && ((Calls.Following(statement).FirstOrDefault() is { } next && idle.Contains(Entry.Action(next)!))
                    || (code.Tests.Count == 0 && statement.IsWithin(Lookup.Statement) && !code.Present.Any(statement.IsWithin) && Precedes(statement, Seed.Statement))));
        bool IsOutdated(IOperation use) => stores.Except(idle).Any(store => (Precedes(store, use) || IsInInnerLoop(store)) && !AreAlternatives(store, use, code));

        return !body.IsCaptured(output) && !body.IsInDisabledCode(output) && body.Writes(output).All(IsPassedOn)
            && body.References(output).All(use => use == Lookup.Output || (safe.Contains(use) && !IsOutdated(use)))
                ? this with { ReusesOutput = true, IdleStores = idle.ConvertAll(store => store.Parent!) }
                : this;
    }

    private static bool Precedes(IOperation first, IOperation second) => first.Syntax.Span.End <= second.Syntax.SpanStart;

    private bool IsInInnerLoop(IOperation step) => step.Ancestors().TakeWhile(outer => outer != Lookup.Statement.Parent).Any(outer => outer is ILoopOperation);

    private bool AreAlternatives(IOperation store, IOperation use, GuardedCode code) =>
        code.Branch?.Choice is { } choice && choice == Lookup.Statement && store.IsWithin(choice.WhenTrue)
        && (use.IsWithin(choice.WhenFalse) || (Paths.NeverCompletes(choice.WhenTrue) && !use.IsWithin(choice)));
}
