namespace Headroom.Analyzers.Rules.Collections;

/// <summary>One key of one framework dictionary or set, as the source names them.</summary>
/// <param name="Type">The framework type whose member was used.</param>
internal sealed record Entry(IOperation Collection, IOperation Key, INamedTypeSymbol Type)
{
    private const string Generic = "System.Collections.Generic";

    public bool IsDictionary => IsDictionaryType(Type);

    public ITypeSymbol ValueType => Owner(Type).TypeArguments.Last();

    /// <summary>The collection's framework class, or null if an interface hides it.</summary>
    public ITypeSymbol? Class => Type.TypeKind == TypeKind.Interface ? CreatedClass(Collection) : Type;

    public bool IsImmutable =>
        Type.ContainingType is null
        && (Type.IsInNamespace("System.Collections.Immutable") || Type.IsInNamespace("System.Collections.Frozen"));

    /// <summary>Whether the contents may be kept in other objects, as those of a wrapper or an adapter are.</summary>
    public bool MayBeView => !IsImmutable && Class?.IsInNamespace("System.Collections.ObjectModel") != false;

    public bool IsConcurrent => Class?.IsInNamespace("System.Collections.Concurrent") == true;

    /// <summary>The entry that an indexer, or a call whose first parameter is the key, refers to.</summary>
    public static Entry? Of(IOperation? operation) => operation switch
    {
        IPropertyReferenceOperation { Property.IsIndexer: true, Instance: { } instance } indexer =>
            OfMember(indexer.Property.OriginalDefinition.Parameters, indexer, instance, indexer.Arguments.For(0)),
        IInvocationOperation { Instance: { } instance } call =>
            OfMember(call.TargetMethod.OriginalDefinition.Parameters, call, instance, call.Arguments.For(0)),
        IInvocationOperation call => OfExtension(call),
        _ => null,
    };

    public static bool IsDictionaryType(INamedTypeSymbol type) =>
        Owner(type) is { Arity: 2 } owner
        && IsCollectionType(owner)
        && (owner.Name.EndsWith("Dictionary", StringComparison.Ordinal) || owner.Is($"{Generic}.SortedList`2"));

    /// <summary>The expression of a statement that ignores its result, which <c>_ =</c> also does.</summary>
    public static IOperation? Action(IOperation? statement) =>
        (statement as IExpressionStatementOperation)?.Operation switch
        {
            ISimpleAssignmentOperation { Target: IDiscardOperation } discarded => discarded.Value,
            var other => other,
        };

    /// <summary>Whether the operation is an indexer of this entry or a call for it.</summary>
    public bool IsUsedBy(IOperation? operation) =>
        Of(operation) is { } other
        && Expressions.AreSame(Key, other.Key)
        && Expressions.AreSame(Collection, other.Collection);

    public bool IsIndexer(IOperation? operation) => operation is IPropertyReferenceOperation && IsUsedBy(operation);

    public bool IsCall(IOperation? operation, string method) =>
        operation is IInvocationOperation call && call.TargetMethod.Name == method && IsUsedBy(call);

    public Store? AsStore(IOperation? statement) => Action(statement) switch
    {
        ISimpleAssignmentOperation assignment when IsIndexer(assignment.Target) =>
            new(statement!, assignment.Value, IsAdd: false),
        IInvocationOperation { Arguments.Length: 2, TargetMethod.ReturnsVoid: true } call
            when IsCall(call, "Add") && call.Arguments[1].Parameter?.Ordinal == 1 =>
            new(statement!, call.Arguments[1].Value, IsAdd: true),
        _ => null,
    };

    /// <summary>Whether a type derived from the framework's has a member that a new call would reach.</summary>
    public bool IsHidden(string member)
    {
        var types = (Collection.Type as ITypeParameterSymbol)?.ConstraintTypes.AsEnumerable() ?? [Collection.Type!];
        return types.SelectMany(Searched).Any(type => !type.IsFramework() && !type.GetMembers(member).IsEmpty);

        static IEnumerable<ITypeSymbol> Searched(ITypeSymbol type) =>
            type.TypeKind == TypeKind.Interface ? type.AllInterfaces.Prepend(type) : type.WithBaseTypes();
    }

    public bool HasTryAdd(SyntaxNode site, RuleContext context) => HasNewerMethod("TryAdd", site, context);

    public bool RemovesWithValue(SyntaxNode site, RuleContext context) => HasNewerMethod("Remove", site, context);

    /// <summary>What <paramref name="region"/> does apart from reading and writing this entry.</summary>
    public Effects OtherEffects(IOperation region)
    {
        return Effects.Of(region)
            .WithoutThrowers(IsPartOfIndexer)
            .WithoutReads(read => IsPartOfIndexer(read.Operation))
            .WithoutWrites(write => IsIndexer(write.Operation));

        bool IsPartOfIndexer(IOperation step) =>
            step.Ancestors().Prepend(step).TakeWhile(outer => outer != region.Parent).Any(IsIndexer);
    }

    /// <summary>Whether code with these effects could tell if the entry were added or removed before it.</summary>
    public bool IsSeenBy(Effects effects) =>
        effects.UnknownCode.Count > 0
        || effects.Reads.Any(read =>
            read.Kind == AccessKind.Collection && Aliasing.MayAlias(read.Container!, Collection));

    private bool HasNewerMethod(string method, SyntaxNode site, RuleContext context) =>
        (Type.Is($"{Generic}.Dictionary`2") || Type.Is($"{Generic}.OrderedDictionary`2"))
        && context.Supports(Capability.TryAdd, site)
        && !IsHidden(method);

    private static Entry? OfMember(
        ImmutableArray<IParameterSymbol> parameters, IOperation use, IOperation instance, IOperation? key)
    {
        var type = use.Callee()!.ContainingType;
        if (key is null
            || parameters[0].Type is not ITypeParameterSymbol { Ordinal: 0 }
            || !IsCollectionType(Owner(type)))
        {
            return null;
        }

        return new(instance is IConditionalAccessInstanceOperation ? TestedForNull(instance) : instance, key, type);
    }

    private static Entry? OfExtension(IInvocationOperation call)
    {
        if (!call.TargetMethod.ContainingType.Is($"{Generic}.CollectionExtensions")
            || call.Arguments.For(1) is not { } key)
        {
            return null;
        }

        return call.TargetMethod.Parameters[0].Type is INamedTypeSymbol type && IsDictionaryType(type)
            ? new(call.Arguments.For(0)!.WithoutImplicitConversions(), key, type)
            : null;
    }

    /// <summary>The <c>map</c> of <c>map?.ContainsKey(k)</c>.</summary>
    private static IOperation TestedForNull(IOperation instance) =>
        instance.Ancestors().OfType<IConditionalAccessOperation>()
            .First(access => instance.IsWithin(access.WhenNotNull)).Operation;

    /// <summary>The framework class of the one object that a local, or a field of this file, ever holds.</summary>
    private static ITypeSymbol? CreatedClass(IOperation collection)
    {
        var value = collection switch
        {
            ILocalReferenceOperation local => Body.Of(local).OnlyValue(local.Local),
            IFieldReferenceOperation field when Fields.OnlyValue(field.Field) is { } syntax
                && syntax.SyntaxTree == field.Syntax.SyntaxTree => field.SemanticModel!.GetOperation(syntax),
            _ => null,
        };
        var type = (value?.WithoutImplicitConversions() as IObjectCreationOperation)?.Type;
        return type?.IsFramework() == true ? type : null;
    }

    /// <summary>An immutable collection's builder has the collection's type arguments.</summary>
    private static INamedTypeSymbol Owner(INamedTypeSymbol type) =>
        type is { Name: "Builder", ContainingType: { } owner } ? owner : type;

    /// <summary>A generic type in one of the namespaces below <c>System.Collections</c>.</summary>
    private static bool IsCollectionType(INamedTypeSymbol type) =>
        type is { Arity: > 0, ContainingType: null, ContainingNamespace.ContainingNamespace.Name: "Collections" }
        && type.IsFramework();
}
