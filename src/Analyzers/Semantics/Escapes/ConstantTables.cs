namespace Headroom.Analyzers.Semantics;

/// <summary>Arrays, lists, sets and dictionaries that are written out with constants, and built without fail.</summary>
internal static class ConstantTables
{
    private const int MostLevels = 3;

    /// <summary>1 for a table of constants, 2 for a table of those, and so on. Null for any other value.</summary>
    public static int? LevelsOf(IOperation table) => LevelsOf(table, MostLevels);

    /// <summary>Whether nothing changes the table or those in it, or can tell them from equal ones.</summary>
    public static bool IsOnlyRead(IOperation table, int levels, RuleContext context) =>
        Lifetime.Of(table, context) is { IsOnlyRead: true } lifetime
        && (levels == 1 || lifetime.Uses.All(use =>
            ItemsFrom(use)?.All(item => IsOnlyRead(item, levels - 1, context)) == true));

    private static int? LevelsOf(IOperation table, int most)
    {
        if (most == 0 || ItemsOf(table) is not { } items)
        {
            return null;
        }

        int levels = 1;
        foreach (var item in items.Where(item => !IsConstant(item)))
        {
            if (LevelsOf(item.WithoutImplicitConversions(), most - 1) is not { } inner)
            {
                return null;
            }

            levels = Math.Max(levels, inner + 1);
        }

        return levels;
    }

    private static IEnumerable<IOperation>? ItemsOf(IOperation table) => (table, table.Syntax) switch
    {
        (IArrayCreationOperation { Initializer: { } items },
            ArrayCreationExpressionSyntax or ImplicitArrayCreationExpressionSyntax or InitializerExpressionSyntax) =>
            Leaves(items),
        (IObjectCreationOperation { Initializer: { } items }, _)
            when NewCollection.Of(table) is { HasFixedArguments: true } collection => ItemsOf(collection, items),
        (_, CollectionExpressionSyntax { Elements: var elements })
            when (table.Type is IArrayTypeSymbol || NewCollection.Of(table) is not null)
                && elements.All(element => element is ExpressionElementSyntax) =>
            ((table as IConversionOperation)?.Operand ?? table).ChildOperations,
        _ => null,
    };

    private static IEnumerable<IOperation> Leaves(IOperation item) =>
        item is IArrayInitializerOperation row ? row.ElementValues.SelectMany(Leaves) : [item];

    private static List<IOperation>? ItemsOf(NewCollection collection, IObjectOrCollectionInitializerOperation items)
    {
        var entries = items.Initializers.Select(OperandsOf).ToList();
        if (collection is { IsList: false, IsHashed: false } || entries.Exists(entry => entry.Length == 0))
        {
            return null;
        }

        bool mayThrow = collection.IsHashed && !HasValidKeys(collection, entries.ConvertAll(entry => entry[0]));
        return mayThrow ? null : [.. entries.SelectMany(entry => entry)];
    }

    /// <summary>The item, or the key and the value. Empty for an extension's <c>Add</c> or any other step.</summary>
    private static IOperation[] OperandsOf(IOperation step) => step switch
    {
        IInvocationOperation { Instance: not null } add when add.TargetMethod.IsFramework() =>
            [.. add.Arguments.Select(argument => argument.Value)],
        ISimpleAssignmentOperation { Target: IPropertyReferenceOperation { Arguments.Length: 1 } entry } store
            when entry.Property.ContainingType.Name == "Dictionary" => [entry.Arguments[0].Value, store.Value],
        _ => [],
    };

    /// <summary>A dictionary throws for a null key, and for one that it has already.</summary>
    private static bool HasValidKeys(NewCollection collection, List<IOperation> keys)
    {
        if (collection.Type.Name == "HashSet")
        {
            return keys.TrueForAll(IsConstant);
        }

        var values = keys.ConvertAll(key => key.ConstantValue.Value);
        if (!collection.Type.TypeArguments[0].IsSimple() || values.Contains(null))
        {
            return false;
        }

        int distinct = collection.Comparer == "OrdinalIgnoreCase"
            ? values.OfType<string>().Distinct(StringComparer.OrdinalIgnoreCase).Count()
            : values.Distinct().Count();
        return distinct == keys.Count;
    }

    /// <summary>A boxed constant is none, since each box can be told from the next.</summary>
    private static bool IsConstant(IOperation item)
    {
        Operations.GuardStack();
        return item switch
        {
            { ConstantValue.HasValue: true } => true,
            ITupleOperation tuple => tuple.Elements.All(IsConstant),
            IConversionOperation { OperatorMethod: null, IsImplicit: true } conversion =>
                conversion.Type.WithoutNullable() is { } type
                && (type.IsSimple() || type.IsTupleType)
                && IsConstant(conversion.Operand),
            _ => false,
        };
    }

    /// <summary>The expressions to which a use gives the table's items, or null if they are not known.</summary>
    private static IEnumerable<IOperation>? ItemsFrom(CollectionUse use) => use.User switch
    {
        IConversionOperation => [],
        IArrayElementReferenceOperation or IPropertyReferenceOperation { Property.IsIndexer: true } => [use.User],
        IForEachLoopOperation { LoopControlVariable: IVariableDeclaratorOperation item } =>
            ReadsOf(item.Symbol, use.Value),
        IInvocationOperation { TargetMethod.Name: "TryGetValue" } lookup
            when lookup.Arguments.For(1) is IDeclarationExpressionOperation { Expression: var result } =>
            ReadsOf(result.Variable(), use.Value)?.Where(read => read != result),
        var user => user.Callee()?.Name is "Length" or "Count" or "ContainsKey" && use.Value.Parent == user ? [] : null,
    };

    private static IEnumerable<IOperation>? ReadsOf(ISymbol? local, IOperation inside) =>
        local is null || Body.Of(inside).IsInDisabledCode(local) ? null : Body.Of(inside).References(local);
}
