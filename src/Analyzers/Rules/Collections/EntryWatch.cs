namespace Headroom.Analyzers.Rules.Collections;

/// <summary>Whether a value that was looked up earlier is still the entry's. The default is that it is.</summary>
/// <param name="Doubt">Why it may not be.</param>
/// <param name="IsStale">Whether the code plainly means another value by now, so that there is nothing to suggest.</param>
internal readonly record struct Freshness(string? Doubt, bool IsStale = false)
{
    public static Freshness Stale => new("the entry changes", IsStale: true);

    public Freshness Then(Freshness later) => new(Doubt ?? later.Doubt, IsStale || later.IsStale);
}

/// <summary>Tells what a piece of code does to an entry: to its value, and to the expressions that name it.</summary>
/// <param name="isByReference">Whether the entry is held by reference, which follows stores to it but cannot outlive a suspension.</param>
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
        if (isByReference)
        {
            effects.Writes.RemoveAll(write => entry.IsIndexer(write.Operation) || entry.IsCall(write.Operation, "Add") || entry.IsCall(write.Operation, "TryAdd"));
        }

        var names = isByReference && effects.Suspensions.Count > 0 ? Freshness.Stale : OfNames(effects);
        if (entry.Type.ContainingNamespace.Name is "Immutable" or "Frozen" && entry.Type.Name != "Builder")
        {
            return names;
        }

        if (effects.Writes.Select(write => write.Operation).Concat(effects.UnknownCode).Any(entry.IsUsedBy))
        {
            return Freshness.Stale;
        }

        // No list, set or builder is a dictionary, whatever interface the dictionary is behind.
        effects.Writes.RemoveAll(write => entry.IsDictionary && write is { Kind: AccessKind.Collection, Container.Type: INamedTypeSymbol type }
            && KnownApis.IsSelfContained(type) && !Entry.IsDictionaryType(type));
        return names.Then(Blame(effects.Changing(new Access(AccessKind.Collection, entry.Collection, Container: entry.Collection))));
    }

    private Freshness OfNames(Effects effects)
    {
        if (effects.Writes.Any(write => write.Symbol is not null && _operands.Reads.Any(read => read.Symbol.IsSameAs(write.Symbol))))
        {
            return Freshness.Stale;
        }

        // A key with state of its own finds another entry once that state changes.
        var changesKey = IsImmutable(entry.Key.WithoutImplicitConversions().Type)
            ? null
            : effects.UnknownCode.FirstOrDefault() ?? effects.Writes.Where(MayBePartOfKey).Select(write => write.Operation).FirstOrDefault();
        return Blame(effects.Changing(_operands) ?? changesKey);
    }

    private bool MayBePartOfKey(Access write) =>
        write.Kind != AccessKind.Variable && !entry.IsIndexer(write.Container) && !Expressions.AreSame(write.Container, entry.Collection);

    private static Freshness Blame(IOperation? step) => step is null ? default : new($"{step.Quote()} may change the entry");

    private static bool IsImmutable(ITypeSymbol? type, int depth = 0)
    {
        const int Deepest = 3;
        type = type.WithoutNullable();
        return type is null || type.IsSimple()
            || (type.Name is "Guid" or "DateTime" or "DateTimeOffset" or "DateOnly" or "TimeOnly" or "TimeSpan" or "Type" or "BigInteger" && type.IsFramework())
            || (depth < Deepest && (type.IsValueType || type is { IsSealed: true, BaseType.SpecialType: SpecialType.System_Object })
                && (type.IsTupleType || !type.DeclaringSyntaxReferences.IsEmpty)
                && type.GetMembers().OfType<IFieldSymbol>().All(field => field.IsStatic || ((field.IsReadOnly || type.IsValueType) && IsImmutable(field.Type, depth + 1))));
    }

    private static Effects EffectsOf(IOperation region)
    {
        var effects = Effects.Of([region]);
        effects.UnknownCode.RemoveAll(ChangesNothing);
        return effects;
    }

    private static bool ChangesNothing(IOperation step) => step switch
    {
        IPropertyReferenceOperation => !Places.IsStoredTo(step) && Entry.Of(step) is not null,
        IInvocationOperation { TargetMethod.Name: "GetValueOrDefault" or "ContainsKey" or "TryGetValue" } => Entry.Of(step) is not null,
        IInvocationOperation { Parent: IInterpolatedStringAppendOperation } append =>
            append.TargetMethod.IsFramework() && append.Arguments.All(argument => argument.Value.Type.IsSimple()),
        IObjectCreationOperation { Parent: IInterpolatedStringHandlerCreationOperation, Constructor: { } constructor } => constructor.IsFramework(),
        IObjectCreationOperation { Constructor: { } constructor } => Constructors.OnlyStores(constructor),
        _ => step is IInterpolatedStringAppendOperation or IInterpolatedStringHandlerCreationOperation or IInterpolatedStringHandlerArgumentPlaceholderOperation,
    };
}
