namespace Headroom.Analyzers.Rules.Collections;

/// <summary>A statement that sets an entry, with the indexer or with <c>Add</c>.</summary>
internal sealed record Store(IOperation Statement, IOperation Value, bool IsAdd);

/// <summary>One key of one framework dictionary or set, as the source names them.</summary>
/// <param name="Type">The framework type whose member was used.</param>
internal sealed record Entry(IOperation Collection, IOperation Key, INamedTypeSymbol Type)
{
    public bool IsDictionary => IsDictionaryType(Type);

    public ITypeSymbol ValueType => Owner(Type).TypeArguments.Last();

    /// <summary>The entry that an indexer, or a call whose first parameter is the key, refers to.</summary>
    public static Entry? Of(IOperation? operation) => operation switch
    {
        IPropertyReferenceOperation { Property.IsIndexer: true, Instance: { } instance } indexer => Of(indexer.Property, instance, indexer.Arguments.For(0)),
        IInvocationOperation { Instance: { } instance } call => Of(call.TargetMethod, instance, call.Arguments.For(0)),
        IInvocationOperation { TargetMethod: { IsExtensionMethod: true, ContainingType.Name: "CollectionExtensions" } method } call
            when method.IsFramework() && method.Parameters[0].Type is INamedTypeSymbol type && IsDictionaryType(type) && call.Arguments.For(1) is { } key =>
            new(call.Arguments.For(0)!.WithoutImplicitConversions(), key, type),
        _ => null,
    };

    public static bool IsDictionaryType(INamedTypeSymbol type) =>
        Owner(type) is { Arity: 2 } owner && (owner.Name.EndsWith("Dictionary", StringComparison.Ordinal) || owner.Name == "SortedList") && IsCollectionType(owner);

    /// <summary>The expression of a statement that ignores its result, which <c>_ =</c> also does.</summary>
    public static IOperation? Action(IOperation? statement) => (statement as IExpressionStatementOperation)?.Operation switch
    {
        ISimpleAssignmentOperation { Target: IDiscardOperation } discarded => discarded.Value,
        var other => other,
    };

    /// <summary>Whether the operation is an indexer of this entry or a call for it.</summary>
    public bool IsUsedBy(IOperation? operation) =>
        Of(operation) is { } other && Expressions.AreSame(Key, other.Key) && Expressions.AreSame(Collection, other.Collection);

    public bool IsIndexer(IOperation? operation) => operation is IPropertyReferenceOperation && IsUsedBy(operation);

    public bool IsCall(IOperation? operation, string method) => operation is IInvocationOperation call && call.TargetMethod.Name == method && IsUsedBy(call);

    public Store? AsStore(IOperation? statement) => Action(statement) switch
    {
        ISimpleAssignmentOperation assignment when IsIndexer(assignment.Target) => new(statement!, assignment.Value, IsAdd: false),
        IInvocationOperation { Arguments.Length: 2, TargetMethod.ReturnsVoid: true } call when IsCall(call, "Add") && call.Arguments[1].Parameter?.Ordinal == 1 =>
            new(statement!, call.Arguments[1].Value, IsAdd: true),
        _ => null,
    };

    /// <summary>Whether a class derived from the framework's has a member of that name, which a new call would reach.</summary>
    public bool IsHidden(string member)
    {
        var types = Collection.Type is ITypeParameterSymbol parameter ? parameter.ConstraintTypes : ImmutableArray.Create(Collection.Type!);
        return types.Any(own => !own.IsFramework()
            && (own.TypeKind == TypeKind.Interface ? own.AllInterfaces.Prepend(own) : Lineage(own)).Any(type => !type.IsFramework() && !type.GetMembers(member).IsEmpty));
    }

    public bool HasTryAdd(SyntaxNode site, RuleContext context) => HasNewer("TryAdd", site, context);

    public bool RemovesWithValue(SyntaxNode site, RuleContext context) => HasNewer("Remove", site, context);

    /// <summary>What <paramref name="region"/> does apart from reading and writing this entry.</summary>
    public Effects OtherEffects(IOperation region)
    {
        bool IsOwn(IOperation step) => step.Ancestors().Prepend(step).TakeWhile(outer => outer != region.Parent).Any(IsIndexer);
        var effects = Effects.Of([region]);
        effects.Throwers.RemoveAll(IsOwn);
        effects.Reads.RemoveAll(read => IsOwn(read.Operation));
        effects.Writes.RemoveAll(write => IsIndexer(write.Operation));
        return effects;
    }

    /// <summary>Whether the code that has these effects could tell if the entry were added or removed before it.</summary>
    public bool IsSeenBy(Effects effects) =>
        effects.UnknownCode.Count > 0 || effects.Reads.Any(read => read.Kind == AccessKind.Collection && Aliasing.MayAlias(read.Container!, Collection));

    private bool HasNewer(string method, SyntaxNode site, RuleContext context) =>
        Type.Name is "Dictionary" or "OrderedDictionary" && context.Supports(Capability.TryAdd, site) && !IsHidden(method);

    private static Entry? Of(ISymbol member, IOperation instance, IOperation? key)
    {
        var type = member.ContainingType;
        var parameters = (member.OriginalDefinition as IPropertySymbol)?.Parameters ?? ((IMethodSymbol)member.OriginalDefinition).Parameters;
        return key is not null && parameters[0].Type is ITypeParameterSymbol { Ordinal: 0 } && IsCollectionType(Owner(type))
            ? new(instance is IConditionalAccessInstanceOperation ? TestedForNull(instance) : instance, key, type)
            : null;
    }

    private static IOperation TestedForNull(IOperation instance) =>
        instance.Ancestors().OfType<IConditionalAccessOperation>().First(access => instance.IsWithin(access.WhenNotNull)).Operation;

    /// <summary>An immutable collection's builder has the collection's type arguments.</summary>
    private static INamedTypeSymbol Owner(INamedTypeSymbol type) => type is { Name: "Builder", ContainingType: { } owner } ? owner : type;

    private static bool IsCollectionType(INamedTypeSymbol type) =>
        type is { Arity: > 0, ContainingType: null, ContainingNamespace.ContainingNamespace.Name: "Collections" } && type.IsFramework();

    private static IEnumerable<ITypeSymbol> Lineage(ITypeSymbol? type)
    {
        for (; type is not null; type = type.BaseType)
        {
            yield return type;
        }
    }
}
