namespace Headroom.Analyzers.Syntax;

internal static class WrittenItems
{
    /// <summary>The items of a new array or collection, or null unless the code lists them all.</summary>
    public static IReadOnlyList<ExpressionSyntax>? Of(SyntaxNode? creation) => creation switch
    {
        InitializerExpressionSyntax items when !items.IsKind(SyntaxKind.ObjectInitializerExpression) =>
            items.Expressions,
        ArrayCreationExpressionSyntax array => Of(array.Initializer),
        ImplicitArrayCreationExpressionSyntax array => Of(array.Initializer),
        BaseObjectCreationExpressionSyntax collection => Of(collection.Initializer),
        CollectionExpressionSyntax { Elements: var items } when items.All(item => item is ExpressionElementSyntax) =>
            [.. items.Cast<ExpressionElementSyntax>().Select(item => item.Expression)],
        _ => null,
    };
}
