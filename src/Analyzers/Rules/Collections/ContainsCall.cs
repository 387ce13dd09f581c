namespace Headroom.Analyzers.Rules.Collections;

/// <summary>A <c>collection.Contains(item)</c> that goes to the framework, with no comparer.</summary>
internal sealed record ContainsCall(IInvocationOperation Call, PlainCall Code, IOperation Collection, IOperation Item)
{
    public ITypeSymbol ItemType => Item.Type!;

    /// <summary>Whether an array is searched as a span, which takes null for empty.</summary>
    public bool IsOfSpan => Call.TargetMethod.ContainingType.Is("System.MemoryExtensions");

    public static ContainsCall? Of(IOperation? operation)
    {
        if (operation is not IInvocationOperation { TargetMethod: { Name: "Contains" } method } call
            || !method.IsFramework()
            || PlainCall.Of(call) is not { Syntax.ArgumentList.Arguments.Count: 1 } code)
        {
            return null;
        }

        var (collection, item) = (call.Instance ?? call.Arguments.For(0)!, call.Arguments.For(method.IsStatic ? 1 : 0));
        while (collection is IConversionOperation { IsImplicit: true } conversion
            && conversion.OperatorMethod?.IsFramework() != false)
        {
            collection = conversion.Operand;
        }

        // A sequence of strings can also be searched as one of objects.
        return item?.Type is { } type && type.IsSameAs(Query.ItemTypeOf(collection.Type))
            ? new(call, code, collection, item)
            : null;
    }

    /// <summary>The call that searches the collection which an expression gives, or null.</summary>
    public static ContainsCall? On(IOperation collection) =>
        Of(collection.Nearest(OperationKind.Invocation)) is { } search && search.Collection == collection
            ? search
            : null;
}
