namespace Headroom.Analyzers.Analysis;

/// <summary>Finds what a variable or field that is set more than once holds at a point.</summary>
internal static class Assignments
{
    private const int LookBack = 16;

    /// <summary>The <c>new</c> whose array an earlier statement put in <paramref name="place"/>, if it is still there at <paramref name="point"/>.</summary>
    public static IArrayCreationOperation? LatestArray(IOperation place, IOperation point)
    {
        if (place.Type is not IArrayTypeSymbol || !Cursor.IsPlace(place) || (place.Variable() is { } variable && Body.Of(place).Writes(variable).Count == 0))
        {
            return null;
        }

        foreach (var statement in point.Ancestors().Prepend(point).TakeWhile(outer => !outer.IsFunction()).SelectMany(Conditions.EarlierStatements).Take(LookBack))
        {
            var value = statement switch
            {
                IExpressionStatementOperation { Operation: ISimpleAssignmentOperation { IsRef: false } set } when Expressions.AreSame(set.Target, place) => set.Value,
                IVariableDeclarationGroupOperation { Declarations.Length: 1 } group when group.Declarations[0].Declarators is { Length: 1 } only && only[0].Symbol.IsSameAs(place.Variable()) =>
                    only[0].Initializer?.Value,
                _ => null,
            };
            if (value is not null)
            {
                return value.WithoutImplicitConversions() is IArrayCreationOperation creation && Paths.IsUnchanged(place, statement, point) ? creation : null;
            }
        }

        return null;
    }
}
