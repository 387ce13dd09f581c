namespace Headroom.Analyzers.Rules.Strings;

internal static class ParamsArguments
{
    /// <summary>Whether the compiler gathers this argument from any number of values.</summary>
    public static bool IsExpanded(this IArgumentOperation argument) =>
        argument is { Parameter.IsParams: true, ArgumentKind: not ArgumentKind.Explicit };

    /// <summary>The items of an array or a collection that is made in place, or null for any other value.</summary>
    public static IReadOnlyList<IOperation>? Items(this IArgumentOperation argument) =>
        argument.Value.WithoutImplicitConversions() switch
        {
            IArrayCreationOperation array => array.Initializer?.ElementValues,
            var list when argument.IsExpanded() || list.Syntax is CollectionExpressionSyntax =>
                list.ChildOperations.ToList(),
            _ => null,
        };
}
