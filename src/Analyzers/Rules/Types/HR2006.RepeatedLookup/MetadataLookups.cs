namespace Headroom.Analyzers.Rules.Types;

/// <summary>Finds reflection that asks a question which it has asked before.</summary>
internal static class MetadataLookups
{
    public static RepeatedLookup? Match(IInvocationOperation call, RuleContext context)
    {
        if (!ReflectionCalls.OnlyReadsMetadata(call.TargetMethod) || !RepeatedLookup.IsPlain(call))
        {
            return null;
        }

        string what = $"the result of '{call.TargetMethod.Name}'";
        if (CachedInLocal.For(call, what) is { } invariant)
        {
            return IsPartOfInvariantLookup(call) ? null : invariant;
        }

        var operands = call.Arguments.Select(argument => argument.Value).Prepend(call.Instance).OfType<IOperation>()
            .ToList();
        var keys = new List<IOperation>();
        if (!operands.TrueForAll(operand => CollectKeys(operand, keys))
            || call.TargetMethod.TypeArguments.Any(CacheKeys.NeedsItsMethod))
        {
            return null;
        }

        if (keys.Count > 0 && IsFastAlready(call.TargetMethod))
        {
            return null;
        }

        // A program has few types and many objects. Names that vary for one type may each be asked for only once.
        bool isRepeated = Origin(operands[0]) switch
        {
            IInvocationOperation { TargetMethod.Name: "GetType" } => true,
            ITypeOfOperation => !keys.Exists(key => key.Type.IsString()),
            _ => false,
        };
        return isRepeated && CallResults.IsDropped(call)
            ? CachedInField.For(call, what, keys, holdsItsKeys: true, context)
            : null;
    }

    /// <summary>The runtime's own table finds a property, field or event by name sooner than a dictionary.</summary>
    private static bool IsFastAlready(IMethodSymbol lookup) => lookup.ReturnType.Name is "PropertyInfo" or "FieldInfo"
        or "EventInfo";

    /// <summary>Keeping the outer result of <c>GetMethod(…).MakeGenericMethod(…)</c> saves both calls.</summary>
    private static bool IsPartOfInvariantLookup(IInvocationOperation call) =>
        call.Parent is IInvocationOperation outer
        && ReflectionCalls.OnlyReadsMetadata(outer.TargetMethod)
        && CachedInLocal.For(outer, "") is not null;

    /// <summary>Adds the parts of an operand that can vary. False if one of them cannot be a key.</summary>
    private static bool CollectKeys(IOperation operand, List<IOperation> keys)
    {
        Operations.GuardStack();
        var value = operand.WithoutImplicitConversions();
        if (IsFixed(value))
        {
            return true;
        }

        if (value is IArrayCreationOperation { Initializer: { } items })
        {
            return items.ElementValues.All(item => CollectKeys(item, keys));
        }

        keys.Add(value);
        return CacheKeys.IsKey(value.Type) && value.Syntax is ExpressionSyntax;
    }

    private static bool IsFixed(IOperation value) => value switch
    {
        ITypeOfOperation typeOf => !CacheKeys.NeedsItsMethod(typeOf.TypeOperand),
        IFieldReferenceOperation { Field: { IsStatic: true, IsReadOnly: true } } => true,
        { Syntax: CollectionExpressionSyntax { Elements.Count: 0 } } => true,
        _ => value.ConstantValue.HasValue,
    };

    /// <summary>The <c>typeof</c> or <c>GetType()</c> that a type or member comes from, if any.</summary>
    private static IOperation Origin(IOperation metadata)
    {
        Operations.GuardStack();
        var value = FixedValues.Source(metadata.WithoutImplicitConversions()).WithoutImplicitConversions();
        var earlier = value switch
        {
            IInvocationOperation { TargetMethod.Name: "GetType" } => null,
            IInvocationOperation call when ReflectionCalls.OnlyReadsMetadata(call.TargetMethod) =>
                call.Instance ?? call.Arguments.For(0),
            ILocalReferenceOperation item => item.Ancestors().OfType<IForEachLoopOperation>()
                .FirstOrDefault(loop => loop.Locals.Include(item.Local) && item.IsWithin(loop.Body))?.Collection,
            _ => null,
        };
        return earlier is null ? value : Origin(earlier);
    }
}
