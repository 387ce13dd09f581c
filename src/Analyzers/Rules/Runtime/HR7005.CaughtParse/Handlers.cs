namespace Headroom.Analyzers.Rules.Runtime;

/// <summary>The <c>catch</c> clauses of a <c>try</c>, if all do the same and none looks at the exception.</summary>
/// <param name="Caught">The types of exception that they take.</param>
internal sealed record Handlers(IBlockOperation Body, List<ITypeSymbol> Caught)
{
    public static Handlers? Of(ITryOperation attempt)
    {
        var body = attempt.Catches.Last().Handler;
        var caught = new List<ITypeSymbol>();
        foreach (var clause in attempt.Catches)
        {
            bool isSame = clause.Handler.Syntax.IsEquivalentTo(body.Syntax, topLevel: false);
            if (!isSame || NeedsTheException(clause) || TypesOf(clause) is not { } types)
            {
                return null;
            }

            caught.AddRange(types);
        }

        return new(body, caught);
    }

    public bool Take(string exception, Compilation compilation) =>
        compilation.GetTypeByMetadataName(exception)?.WithBaseTypes().Any(type => Caught.Exists(type.IsSameAs)) == true;

    /// <summary>A handler that throws anew would still pay for an exception.</summary>
    private static bool NeedsTheException(ICatchClauseOperation clause) =>
        clause.Handler.Has(part => part is IThrowOperation || clause.Locals.Include(part.Variable()));

    /// <summary>Null for a filter that is more than <c>e is A or B || e is C</c>.</summary>
    private static List<ITypeSymbol>? TypesOf(ICatchClauseOperation clause)
    {
        if (clause.Filter is null)
        {
            return [clause.ExceptionType];
        }

        if (!clause.Filter.HasOnly(part => IsPartOfTypeTest(part, clause)))
        {
            return null;
        }

        var tested = clause.Filter.DescendantsAndSelf()
            .Select(part => (part as IIsTypeOperation)?.TypeOperand ?? (part as ITypePatternOperation)?.MatchedType);
        return [.. tested.OfType<ITypeSymbol>().Where(type => type.WithBaseTypes().Any(clause.ExceptionType.IsSameAs))];
    }

    private static bool IsPartOfTypeTest(IOperation part, ICatchClauseOperation clause) => part switch
    {
        IBinaryOperation either => either.OperatorKind == BinaryOperatorKind.ConditionalOr,
        IBinaryPatternOperation either => either.OperatorKind == BinaryOperatorKind.Or,
        IIsTypeOperation or IIsPatternOperation or ITypePatternOperation => true,
        _ => clause.Locals.Include(part.Variable()),
    };
}
