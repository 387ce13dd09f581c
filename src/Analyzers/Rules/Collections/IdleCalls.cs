namespace Headroom.Analyzers.Rules.Collections;

/// <summary>Whether an <c>Add</c> or <c>Remove</c> that has nothing to do really does nothing.</summary>
internal static class IdleCalls
{
    public static string? Doubt(Entry entry, IOperation guard) => (entry.Type.TypeKind == TypeKind.Interface ? MadeAs(entry.Collection) : entry.Type) switch
    {
        { Name: "Dictionary" or "OrderedDictionary" or "SortedList" or "HashSet" or "List" or "LinkedList" } type when type.IsFramework() => null,
        { Name: "SortedSet" or "SortedDictionary" } type when type.IsFramework() =>
            IsNotEnumerated(entry, guard) ? null : $"a {type.Name} ends its enumerations even when the call changes nothing",
        _ => $"{entry.Collection.Quote()} may be read-only, and then throws even when there is nothing to change",
    };

    /// <summary>The class of the one object that a local or a field of this file ever holds.</summary>
    private static ITypeSymbol? MadeAs(IOperation collection) => collection switch
    {
        ILocalReferenceOperation local => (Body.Of(local).OnlyValue(local.Local)?.WithoutImplicitConversions() as IObjectCreationOperation)?.Type,
        IFieldReferenceOperation field when Fields.OnlyValue(field.Field) is ObjectCreationExpressionSyntax creation && creation.SyntaxTree == field.Syntax.SyntaxTree =>
            field.SemanticModel!.GetTypeInfo(creation).Type,
        _ => null,
    };

    /// <summary>Whether the collection is made here, and is used only by key until the guard has run for the last time.</summary>
    private static bool IsNotEnumerated(Entry entry, IOperation guard)
    {
        int end = (guard.Ancestors().LastOrDefault(outer => outer is ILoopOperation) ?? guard).Syntax.Span.End;
        var body = Body.Of(guard);
        return entry.Collection is ILocalReferenceOperation { Local: var local } && body.OnlyValue(local)?.WithoutImplicitConversions() is IObjectCreationOperation
            && !body.IsCaptured(local) && !body.HasGoto
            && body.References(local).All(use =>
                use.Syntax.SpanStart >= end || (Entry.Of(use.Parent) is not null && !entry.Type.IsSameAs(use.Parent!.Type))
                || use.Parent is IPropertyReferenceOperation { Property.Name: "Count" or "Min" or "Max" });
    }
}
