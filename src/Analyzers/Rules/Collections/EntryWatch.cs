namespace Headroom.Analyzers.Rules.Collections;

/// <summary>Tells what a piece of code does to an entry: to its value, and to the expressions that name it.</summary>
/// <param name="isByReference">
/// Whether the entry is held by reference, which follows stores to it but cannot outlive a suspension.
/// </param>
internal sealed class EntryWatch(Entry entry, bool isByReference = false)
{
    private readonly Effects _operands = Effects.Of([entry.Collection, entry.Key]);

    /// <summary>Whether naming the entry a second time names the same one.</summary>
    public Freshness OfOperands => _operands switch
    {
        { Writes.Count: > 0 } or { Suspensions.Count: > 0 } => Freshness.Stale,
        { UnknownCode.Count: > 0 } => new($"{_operands.UnknownCode[0].Quote()} may give another result each time"),
        _ => default,
    };

    /// <summary>The effect of <paramref name="region"/> on which entry the expressions name.</summary>
    public Freshness OfNames(IOperation region) => OfNames(EffectsOf(region));

    /// <summary>The effect of <paramref name="region"/> on the entry.</summary>
    public Freshness Of(IOperation region)
    {
        var effects = EffectsOf(region);
        if (isByReference && effects.Suspensions.Count > 0)
        {
            return Freshness.Stale;
        }

        if (isByReference)
        {
            effects = effects.WithoutWrites(write => SetsEntry(write.Operation));
        }

        return entry.IsImmutable ? OfNames(effects) : OfNames(effects).Then(OfContents(effects));
    }

    /// <summary>A loop may wait for another thread to set the entry, which need not be a data race.</summary>
    public Freshness OfRepeating(ILoopOperation loop) =>
        loop is not IForEachLoopOperation && (entry.IsConcurrent || entry.MayBeView)
            ? new("the loop may wait for another thread to change the entry")
            : default;

    private Freshness OfNames(Effects effects)
    {
        if (effects.Writes.Any(write => write.Symbol is { } place && IsOperand(place)))
        {
            return Freshness.Stale;
        }

        return Blame(effects.Changing(_operands) ?? ChangingKeyState(effects));
    }

    private Freshness OfContents(Effects effects)
    {
        if (effects.Writes.Select(write => write.Operation).Concat(effects.UnknownCode).Any(entry.IsUsedBy))
        {
            return Freshness.Stale;
        }

        var contents = new Access(AccessKind.Collection, entry.Collection, Container: entry.Collection);
        if (!entry.MayBeView)
        {
            return Blame(effects.WithoutWrites(IsOtherKindOfCollection).Changing(contents));
        }

        // The user's own dictionary may keep its entries in a list, an array or a field.
        var shared = effects.Writes.FirstOrDefault(IsVisibleToOtherObjects);
        return Blame(effects.Changing(contents) ?? (shared is null ? null : effects.Changing(shared)));
    }

    /// <summary>A key with state of its own finds another entry once that state changes.</summary>
    private IOperation? ChangingKeyState(Effects effects)
    {
        if (Keys.IsImmutable(entry.Key.WithoutImplicitConversions().Type, RuleContext.Of(entry.Key.SemanticModel!)))
        {
            return null;
        }

        return effects.UnknownCode.FirstOrDefault() ?? effects.Writes.FirstOrDefault(MayBePartOfKey)?.Operation;
    }

    private bool IsOperand(ISymbol place) => _operands.Reads.Any(read => place.IsSameAs(read.Symbol));

    private bool SetsEntry(IOperation step) =>
        entry.IsIndexer(step) || entry.IsCall(step, "Add") || entry.IsCall(step, "TryAdd");

    private bool MayBePartOfKey(Access write) =>
        write.Kind != AccessKind.Variable
        && !entry.IsIndexer(write.Container)
        && !Expressions.AreSame(write.Container, entry.Collection);

    private bool IsOtherKindOfCollection(Access write) =>
        entry.IsDictionary
        && write is { Kind: AccessKind.Collection, Container.Type: INamedTypeSymbol type }
        && KnownApis.IsSelfContained(type)
        && !Entry.IsDictionaryType(type);

    private static bool IsVisibleToOtherObjects(Access write) => write.Kind switch
    {
        AccessKind.Variable => Body.Of(write.Operation).IsCaptured(write.Symbol!),
        AccessKind.Field => true,
        _ => Aliasing.IsOpenToUnknownCode(write),
    };

    private static Freshness Blame(IOperation? step) =>
        step is null ? default : new($"{step.Quote()} may change the entry");

    private Effects EffectsOf(IOperation region) => Effects.Of(region).WithoutUnknownCode(ChangesNothing);

    private bool ChangesNothing(IOperation step) => step switch
    {
        IPropertyReferenceOperation => !Places.IsStoredTo(step) && IsPlainLookup(step),
        IInvocationOperation { TargetMethod.Name: "GetValueOrDefault" or "ContainsKey" or "TryGetValue" } =>
            IsPlainLookup(step),
        IInvocationOperation { Parent: IInterpolatedStringAppendOperation } append =>
            append.TargetMethod.IsFramework() && append.Arguments.All(argument => argument.Value.Type.IsSimple()),
        IObjectCreationOperation { Parent: IInterpolatedStringHandlerCreationOperation, Constructor: { } handler } =>
            handler.IsFramework(),
        IObjectCreationOperation { Constructor: { } constructor } => Constructors.OnlyStores(constructor),
        _ => step is IInterpolatedStringAppendOperation or IInterpolatedStringHandlerCreationOperation
            or IInterpolatedStringHandlerArgumentPlaceholderOperation,
    };

    /// <summary>Another entry of a concurrent dictionary may be a signal that a thread has changed this one.</summary>
    private bool IsPlainLookup(IOperation step) =>
        Entry.Of(step) is { } other && (!other.IsConcurrent || entry.IsUsedBy(step));
}
