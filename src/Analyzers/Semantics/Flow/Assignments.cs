namespace Headroom.Analyzers.Semantics;

/// <summary>Finds what a variable or field that is set more than once holds at a point.</summary>
internal static class Assignments
{
    private const int LookBack = 16;

    /// <summary>The <c>new</c> whose array an earlier statement put in a place, if it is still there.</summary>
    public static IArrayCreationOperation? LatestArray(IOperation place, IOperation point)
    {
        if (place.Type is not IArrayTypeSymbol || !place.IsSimplePlace())
        {
            return null;
        }

        // Body.OnlyValue answers for a variable that is set once.
        if (place.Variable() is { } variable && Body.Of(place).Writes(variable).Count == 0)
        {
            return null;
        }

        var earlier = point.Ancestors().Prepend(point)
            .TakeWhile(outer => !outer.IsFunction())
            .SelectMany(Conditions.EarlierStatements)
            .Take(LookBack);
        foreach (var statement in earlier)
        {
            if (ValueStored(statement, place) is { } value)
            {
                return Paths.IsUnchanged(place, statement, point)
                    ? value.WithoutImplicitConversions() as IArrayCreationOperation
                    : null;
            }
        }

        return null;
    }

    private static IOperation? ValueStored(IOperation statement, IOperation place)
    {
        if (statement is IExpressionStatementOperation { Operation: ISimpleAssignmentOperation { IsRef: false } store })
        {
            return Expressions.AreSame(store.Target, place) ? store.Value : null;
        }

        return statement.Declarators() is { Length: 1 } declared
            && declared[0] is IVariableDeclaratorOperation only
            && only.Symbol.IsSameAs(place.Variable())
                ? only.Initializer?.Value
                : null;
    }
}
