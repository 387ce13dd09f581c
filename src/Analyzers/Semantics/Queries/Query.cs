namespace Headroom.Analyzers.Semantics;

/// <summary>What a source's type says about how it is enumerated.</summary>
internal enum SourceKind
{
    /// <summary>Enumerating it may run any code.</summary>
    Unknown,
    Array,
    String,

    /// <summary>LINQ may read it as a span, and then does not notice a change as its enumerator does.</summary>
    List,

    /// <summary>Another of the framework's plain collections, or the keys or values of a dictionary.</summary>
    Collection,
}

/// <summary>
/// A chain of LINQ operators in one expression, in method or query syntax. Its operands are evaluated at once, and a
/// null source throws <see cref="ArgumentNullException"/> then. All else happens when it is enumerated.
/// </summary>
/// <param name="Steps">From the source outwards. All but the last are lazy.</param>
internal sealed record Query(IOperation Source, ImmutableArray<QueryStep> Steps)
{
    public SourceKind Kind => KindOf(Source.Type);

    public IEnumerable<QueryLambda> Lambdas => Steps.SelectMany(step => step.Lambdas);

    /// <summary>Whether it has not run yet when its expression has been evaluated.</summary>
    public bool IsLazy => !Steps.IsEmpty && Steps[Steps.Length - 1].IsLazy;

    /// <summary>The effects of enumerating it once. Those of evaluating <see cref="Source"/> are left out.</summary>
    public Effects Effects => QueryEffects.Of(this);

    /// <summary>The chain that gives a value. Any other value is a source with no steps.</summary>
    public static Query Of(IOperation value)
    {
        var steps = new Stack<QueryStep>();
        value = QueryStep.Unwrap(value);
        while (QueryStep.Of(value) is { } step && (step.IsLazy || steps.Count == 0))
        {
            steps.Push(step);
            value = step.Input;
        }

        return new(value, steps.ToImmutableArray());
    }

    /// <summary>The lazy part of the chain that gives a value, so that a <c>ToList()</c> is a source.</summary>
    public static Query Behind(IOperation sequence) =>
        QueryStep.Of(QueryStep.Unwrap(sequence)) is { IsLazy: false } copy
            ? new(copy.Call, ImmutableArray<QueryStep>.Empty)
            : Of(sequence);

    public static SourceKind KindOf(ITypeSymbol? type) => type switch
    {
        IArrayTypeSymbol { IsSZArray: true } => SourceKind.Array,
        { SpecialType: SpecialType.System_String } => SourceKind.String,
        INamedTypeSymbol named when KnownApis.IsSelfContained(named) =>
            named.Name == "List" ? SourceKind.List : SourceKind.Collection,
        { Name: "KeyCollection" or "ValueCollection", ContainingType: { } owner }
            when KnownApis.IsSelfContained(owner) => SourceKind.Collection,
        _ => SourceKind.Unknown,
    };

    /// <summary>The type of the items of a sequence that has one only, or null.</summary>
    public static ITypeSymbol? ItemTypeOf(ITypeSymbol? sequence)
    {
        var contracts = sequence?.AllInterfaces.Concat<ITypeSymbol>([sequence])
            .Where(type => type.OriginalDefinition.SpecialType == SpecialType.System_Collections_Generic_IEnumerable_T)
            .ToList();
        return contracts is { Count: 1 } ? contracts[0].Components().First() : null;
    }

    /// <summary>Whether both are the same operators on the same expression.</summary>
    public bool IsSameAs(Query other) =>
        Expressions.AreSame(Source, other.Source)
        && Steps.Length == other.Steps.Length
        && Steps.Zip(other.Steps, (step, twin) => step.IsSameAs(twin)).All(same => same);

    /// <summary>A step of other code that may change the source's items, or null if none can.</summary>
    public IOperation? ItemsChangedBy(Effects code, RuleContext context)
    {
        if (QueryEffects.ReadOfItems(Source) is not { } items || code.Changing(items) is not { } step)
        {
            return null;
        }

        return code.WriteTo(items) is null && IsOutOfReach(items.Container!, context) ? null : step;
    }

    /// <summary>A step of other code after which enumerating may give something else, or null.</summary>
    public IOperation? ChangedBy(Effects code, RuleContext context)
    {
        var items = QueryEffects.ReadOfItems(Source);
        return ItemsChangedBy(code, context) ?? code.Changing(Effects.WithoutReads(read => read == items));
    }

    /// <summary>Whether this is a new collection that only its own member changes, with calls that show.</summary>
    private static bool IsOutOfReach(IOperation collection, RuleContext context)
    {
        if (QueryStep.Of(collection) is { Name: "ToList" or "ToArray" })
        {
            return true;
        }

        var body = Body.Of(collection);
        if (collection is not ILocalReferenceOperation { Local: var local } || body.OnlyValue(local) is not { } made)
        {
            return false;
        }

        if (!body.IsFresh(local) && QueryStep.Of(made) is not { Name: "ToList" or "ToArray" })
        {
            return false;
        }

        return Lifetime.Of(made, context).Uses.All(use => use.Kind == UseKind.Read || IsPlainWrite(use));

        bool IsPlainWrite(CollectionUse use) =>
            use.Kind == UseKind.Write
            && local.IsSameAs(use.Value.Variable())
            && local.ContainingSymbol.IsSameAs(use.Value.Owner())
            && use.User.Callee() is IMethodSymbol method
            && KnownApis.Classify(method) == ApiEffect.WritesReceiver;
    }
}
