namespace Headroom.Analyzers.Analysis;

/// <summary>A step of the first part of a <c>for</c> header. One that assigns nothing has no value.</summary>
internal sealed record HeaderAssignment(ISymbol? Variable, IOperation? Value);

/// <summary>The statements next to a loop that its replacement can absorb, and the declarations that it leaves with no use.</summary>
internal static class Surroundings
{
    /// <summary>What the first part of a <c>for</c> header assigns.</summary>
    public static List<HeaderAssignment> HeaderAssignments(Loop loop)
    {
        var found = new List<HeaderAssignment>();
        foreach (var setup in (loop.Operation as IForLoopOperation)?.Before ?? ImmutableArray<IOperation>.Empty)
        {
            foreach (var step in setup.Declarators())
            {
                found.Add(step switch
                {
                    IVariableDeclaratorOperation declarator => new(declarator.Symbol, declarator.Symbol.IsRef ? null : declarator.Initializer?.Value),
                    IExpressionStatementOperation { Operation: ISimpleAssignmentOperation { IsRef: false } set } => new(set.Target.Variable(), set.Value),
                    _ => new(null, null),
                });
            }
        }

        return found;
    }

    /// <summary>The statement just before the loop, if it only declares <paramref name="place"/> with a constant.</summary>
    public static IVariableDeclaratorOperation? Seed(Loop loop, IOperation place) =>
        Neighbour(loop, -1) is IVariableDeclarationGroupOperation { Declarations.Length: 1 } group && group.Declarations[0].Declarators is { Length: 1 } only
        && only[0] is { Initializer.Value.ConstantValue.HasValue: true, Symbol.Type.SpecialType: SpecialType.System_Int32 or SpecialType.System_Boolean } && only[0].Symbol.IsSameAs(place.Variable())
            ? only[0]
            : null;

    /// <summary>The statement just after the loop, if it returns a value.</summary>
    public static IReturnOperation? Sequel(Loop loop) => Neighbour(loop, 1) is IReturnOperation { Kind: OperationKind.Return, ReturnedValue: not null } next ? next : null;

    /// <summary>
    /// The declarations of those <paramref name="places"/> that the compiler would call unused once no loop needs them.
    /// The loop with the last use waits for the rewrites of the others, so that it can remove the declaration.
    /// </summary>
    public static IEnumerable<(VariableDeclaratorSyntax Declarator, bool IsUnused, bool IsLast)> Leftovers(Loop loop, IEnumerable<IOperation> places)
    {
        var body = Body.Of(loop.Operation);
        foreach (var local in places.Select(place => place.Variable()).OfType<ILocalSymbol>())
        {
            if (local.DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax() is VariableDeclaratorSyntax { Parent.Parent: LocalDeclarationStatementSyntax } declarator
                && !loop.Syntax.Span.Contains(declarator.Span) && !body.IsInDisabledCode(local)
                && (declarator.Initializer is null || loop.Operation.SemanticModel!.GetConstantValue(declarator.Initializer.Value).HasValue))
            {
                var uses = body.References(local);
                yield return (declarator, uses.All(use => use.IsWithin(loop.Operation)), uses.Last().IsWithin(loop.Operation));
            }
        }
    }

    private static IOperation? Neighbour(Loop loop, int offset) =>
        Paths.StatementList(loop.Operation.Parent) is { } statements && statements.ElementAtOrDefault(Paths.IndexOf(statements, loop.Operation) + offset) is { IsImplicit: false } other
        && other.Syntax.Parent == loop.Syntax.Parent && !(offset < 0 ? loop.Syntax : other.Syntax).ContainsDirectives
            ? other
            : null;
}
