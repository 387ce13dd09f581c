namespace Headroom.Analyzers.Rules.Collections;

/// <summary>
/// The code that runs for a missing key, from the lookup to the store that adds the entry. The fix adds it before all
/// of that code, which therefore must not be able to tell.
/// </summary>
internal sealed class MissingKeyPath
{
    private readonly Lookup _lookup;
    private readonly GuardedCode _code;
    private readonly List<IOperation> _steps;

    /// <summary>What the steps do, apart from the lookup and the store themselves.</summary>
    private readonly Effects _effects;

    private MissingKeyPath(Lookup lookup, GuardedCode code, List<IOperation> steps, Store? seed)
    {
        (_lookup, _code, _steps, Seed) = (lookup, code, steps, seed);
        _effects = Effects.Of(steps)
            .WithoutThrowers(IsLeftOut)
            .WithoutUnknownCode(step => IsLeftOut(step) || IsPlainCreation(step))
            .WithoutReads(read => IsLeftOut(read.Operation))
            .WithoutWrites(write => IsLeftOut(write.Operation));
    }

    /// <summary>Null for <c>TryAdd</c>, which adds the entry itself.</summary>
    public Store? Seed { get; }

    /// <summary>The indexer that the seed stores to. Null if it calls <c>Add</c>.</summary>
    public IOperation? SeedTarget => (Entry.Action(Seed?.Statement) as ISimpleAssignmentOperation)?.Target;

    /// <summary>Whether the seed may also run when the key was there.</summary>
    public bool IsSharedWithPresentKey
    {
        get
        {
            if (Seed is null)
            {
                return false;
            }

            bool isInOwnBranch = Seed.Statement.IsWithin(_lookup.Statement)
                || Paths.NeverCompletes(_code.Present.FirstOrDefault());
            return _lookup.Statement is not IConditionalOperation || _code.Tests.Count > 0 || !isInOwnBranch;
        }
    }

    /// <summary>Null if a missing key is not sure to be added.</summary>
    public static MissingKeyPath? Of(Lookup lookup, GuardedCode code)
    {
        if (lookup.Method == Lookup.TryAdd)
        {
            var step = (lookup.Statement as IConditionalOperation)?.Condition ?? lookup.Statement;
            return new(lookup, code, [step], seed: null);
        }

        var steps = StepsAfter(lookup, code);
        int last = steps.FindIndex(later => lookup.Entry.AsStore(later) is not null);
        return last < 0 ? null : new(lookup, code, steps.GetRange(0, last + 1), lookup.Entry.AsStore(steps[last]));
    }

    /// <summary>Whether the code plainly depends on the entry being added no sooner than it is.</summary>
    public bool CanSeeNewEntry()
    {
        if (_lookup.Entry.IsSeenBy(_effects))
        {
            return true;
        }

        // Control may not reach the store.
        if (_effects.Jumps.Count > 0 || _steps.Exists(step => step is ILabeledOperation))
        {
            return true;
        }

        // The store may be for another key, and so may the lookup once it moves to the start of its statement.
        var watch = new EntryWatch(_lookup.Entry, isByReference: true);
        if (_effects.Writes.Any(PrecedesLookup) || !_steps.TrueForAll(step => watch.OfNames(step).IsProven))
        {
            return true;
        }

        var first = _lookup.Statement.Syntax;
        var span = TextSpan.FromBounds(first.SpanStart, _steps[_steps.Count - 1].Syntax.Span.End);
        return Directives.AreInside(first.SyntaxTree.GetRoot(), span);
    }

    public string? ReviewReason()
    {
        var (call, entry, _) = _lookup;
        var earlier = _effects.WithoutThrowers(step => step.Syntax.SpanStart >= call.Syntax.Span.End);
        var risk = EntryFailures.AfterLookup(_effects, entry, call) ?? EntryFailures.BeforeLookup(earlier, entry, call);
        return risk is null ? null : $"{risk.Quote()} may throw after the entry is added";
    }

    private static List<IOperation> StepsAfter(Lookup lookup, GuardedCode code)
    {
        var later = LookupSite.Following(lookup.Statement);
        if (lookup.Statement is not IConditionalOperation branch)
        {
            return [lookup.Statement, .. later];
        }

        // The value that GetValueOrDefault gives does not show whether the key is there.
        if (lookup.Method == Lookup.GetValueOrDefault || code.Branch is not { } found || found.Choice != branch)
        {
            return [];
        }

        return [branch.Condition, .. (found.WhenMissing ? branch.WhenTrue : branch.WhenFalse).Statements(), .. later];
    }

    private static bool IsPlainCreation(IOperation step) =>
        step is IObjectCreationOperation { Constructor: { } constructor } && Constructors.OnlyStores(constructor);

    private bool IsLeftOut(IOperation step)
    {
        if (step.IsWithin(_lookup.Call))
        {
            return !step.IsWithin(_lookup.Argument);
        }

        bool isPartOfStore = Seed is not null && step.IsWithin(Seed.Statement) && !step.IsWithin(Seed.Value);
        return isPartOfStore || IsPresentOnly(step);
    }

    /// <summary>The value of <c>TryAdd</c> or <c>GetValueOrDefault</c> is not whether the key was there.</summary>
    private bool IsPresentOnly(IOperation step) =>
        _lookup.Method is Lookup.ContainsKey or Lookup.TryGetValue
        && _code.Tests.Concat(_code.Present).Any(step.IsWithin);

    private bool PrecedesLookup(Access write) =>
        write.Operation.Syntax.SpanStart < _lookup.Call.Syntax.Span.End
        && write.Operation != _lookup.Output
        && write.Operation is not IVariableDeclaratorOperation;
}
