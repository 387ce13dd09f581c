namespace Headroom.Analyzers.Semantics;

/// <summary>The exceptions that code may throw, as far as their order can be told. From the mildest.</summary>
internal enum Thrown
{
    Nothing,

    /// <summary>Only <see cref="NullReferenceException"/>.</summary>
    NullReference,
    Anything,
}

/// <summary>What enumerating a <see cref="Query"/> may do. An operator that is not listed may do anything.</summary>
internal static class QueryEffects
{
    public static Effects Of(Query query)
    {
        var lambdas = query.Lambdas.Select(lambda => lambda.Effects).ToList();
        var calls = query.Steps.Select(step => step.Call);
        IEnumerable<IOperation> source = query.Kind == SourceKind.Unknown ? [query.Source] : [];
        Access?[] reads =
        [
            ReadOfItems(query.Source),
            .. query.Steps.Select(ReadOfStep),
            .. lambdas.SelectMany(lambda => lambda.Reads),
        ];
        return new(
            [.. reads.OfType<Access>()],
            [.. lambdas.SelectMany(lambda => lambda.Writes)],
            [.. lambdas.SelectMany(lambda => lambda.UnknownCode), .. source, .. calls.Where(RunsUnknownCode)],
            [.. lambdas.SelectMany(lambda => lambda.Throwers), .. calls.Where(MayThrow)],
            Suspensions: [],
            Jumps: [],
            [.. lambdas.SelectMany(lambda => lambda.Functions)]);
    }

    /// <summary>Effects in which some calls of operators count with what they and their lambdas may change.</summary>
    public static Effects WithSteps(Effects code, IReadOnlyList<QueryStep> steps)
    {
        var lambdas = steps.SelectMany(step => step.Lambdas).Select(lambda => lambda.Effects).ToList();
        var known = new HashSet<IOperation>(steps.Select(step => step.Call).Where(call => !RunsUnknownCode(call)));
        return code with
        {
            Writes = [.. code.Writes, .. lambdas.SelectMany(lambda => lambda.Writes)],
            UnknownCode =
            [
                .. code.UnknownCode.Where(step => !known.Contains(step)),
                .. lambdas.SelectMany(lambda => lambda.UnknownCode),
            ],
        };
    }

    /// <summary>The read of a sequence's items, or null if they cannot change.</summary>
    public static Access? ReadOfItems(IOperation sequence)
    {
        if (sequence.Type.IsString())
        {
            return null;
        }

        bool isView = sequence is IPropertyReferenceOperation { Property.Name: "Keys" or "Values", Instance: not null }
            && sequence.Callee()!.IsFramework();
        var container = isView ? ((IPropertyReferenceOperation)sequence).Instance! : sequence;

        // The operation must not have the sequence's type, which would be taken for that of an item.
        var reader = QueryStep.Outermost(sequence).Parent is { Type: null } user ? user : sequence.Root();
        var kind = sequence.Type is IArrayTypeSymbol ? AccessKind.Element : AccessKind.Collection;
        return new(kind, reader, Container: container);
    }

    public static Thrown Throws(this Effects effects)
    {
        effects = effects.WithoutThrowers(AddsToNewList);
        if (!effects.MayThrow)
        {
            return Thrown.Nothing;
        }

        bool onlyDereferences = effects.UnknownCode.Count == 0 && effects.Throwers.All(IsDereference);
        return onlyDereferences ? Thrown.NullReference : Thrown.Anything;
    }

    private static bool AddsToNewList(IOperation step) =>
        step is IInvocationOperation { Instance: ILocalReferenceOperation list } add
        && add.TargetMethod.Is("System.Collections.Generic.List`1", "Add")
        && Body.Of(list).IsFresh(list.Local);

    private static bool IsDereference(IOperation step) => step switch
    {
        IFieldReferenceOperation => true,
        IPropertyReferenceOperation property => Members.BackingField(property) is not null
            || property.Property.Is("System.String", "Length")
            || property.Property.Is("System.Array", "Length"),
        _ => false,
    };

    private static Access? ReadOfStep(QueryStep step) => step switch
    {
        { Name: "SelectMany", Lambda.Value: { } inner } => ReadOfItems(inner.WithoutImplicitConversions()),
        { Sorts: true } when ComparedType(step).IsString() => new(AccessKind.Culture, step.Call),
        _ => null,
    };

    private static bool RunsUnknownCode(IInvocationOperation call)
    {
        var step = new QueryStep(call);

        // Any other operand is a delegate, a comparer or a second sequence.
        if (!step.Operands.All(operand => QueryLambda.Of(operand) is not null || operand.Type.IsSimple()))
        {
            return true;
        }

        return step.Name switch
        {
            "Where" or "Select" or "OfType" or "Cast" or "Skip" or "Take" or "SkipWhile" or "TakeWhile" => false,
            "Any" or "All" or "Count" or "LongCount" or "Sum" or "Average" or "ToList" or "ToArray" => false,
            "First" or "FirstOrDefault" or "Last" or "LastOrDefault" or "Single" or "SingleOrDefault" => false,
            "ElementAt" or "ElementAtOrDefault" => false,
            "SelectMany" => Query.KindOf(step.Lambda?.Value?.WithoutImplicitConversions().Type) == SourceKind.Unknown,
            "Distinct" or "ToHashSet" or "Contains" or "Min" or "Max" => !ComparedType(step).IsSimple(),
            _ => !step.Sorts || !ComparedType(step).IsSimple(),
        };
    }

    private static ITypeSymbol? ComparedType(QueryStep step) =>
        (step.Lambda?.Function.Symbol.ReturnType ?? step.ItemType).WithoutNullable();

    private static bool MayThrow(IInvocationOperation call) => call.TargetMethod.Name
        is "Cast" or "SelectMany" or "Sum" or "Average" or "Min" or "Max" or "ElementAt"
        or "First" or "Last" or "Single" or "SingleOrDefault";
}
