namespace Headroom.Analyzers.Semantics;

/// <summary>A step of the first part of a <c>for</c> header. One that is no plain assignment has no value.</summary>
internal sealed record HeaderAssignment(ISymbol? Variable, IOperation? Value);

/// <summary>The declaration of a local that a loop uses, and that its replacement does not.</summary>
/// <param name="IsUnused">Whether nothing but the loop uses it.</param>
/// <param name="HasLastUse">Whether no code after the loop does.</param>
internal sealed record Leftover(VariableDeclaratorSyntax Declarator, bool IsUnused, bool HasLastUse);

/// <summary>The statements next to a loop that its replacement can absorb or make needless.</summary>
internal static class Surroundings
{
    public static List<HeaderAssignment> HeaderAssignments(Loop loop) =>
        [.. loop.Initializers.SelectMany(setup => setup.Declarators()).Select(AssignmentOf)];

    /// <summary>The statement just before the loop, if all that it does is to declare that variable.</summary>
    public static IVariableDeclaratorOperation? DeclarationBefore(Loop loop, IOperation place) =>
        Neighbour(loop, -1)?.Declarators() is { Length: 1 } only
        && only[0] is IVariableDeclaratorOperation declarator
        && declarator.Symbol.IsSameAs(place.Variable())
            ? declarator
            : null;

    /// <summary>The <see cref="DeclarationBefore"/>, if it gives an <c>int</c> or a <c>bool</c> a constant.</summary>
    public static IVariableDeclaratorOperation? ConstantBefore(Loop loop, IOperation place) =>
        place.Type?.SpecialType is SpecialType.System_Int32 or SpecialType.System_Boolean
        && DeclarationBefore(loop, place) is { Initializer.Value.ConstantValue.HasValue: true } declarator
            ? declarator
            : null;

    /// <summary>The statement just after the loop, if it returns a value.</summary>
    public static IReturnOperation? ReturnAfter(Loop loop) =>
        Neighbour(loop, 1) is IReturnOperation { Kind: OperationKind.Return, ReturnedValue: not null } next
            ? next
            : null;

    /// <summary>The declarations of those places that the compiler may call unused once the loop is gone.</summary>
    public static IEnumerable<Leftover> Leftovers(Loop loop, IEnumerable<IOperation> places)
    {
        var body = Body.Of(loop.Operation);
        foreach (var local in places.Select(place => place.Variable()).OfType<ILocalSymbol>())
        {
            if (!body.IsInDisabledCode(local) && RemovableDeclarator(local, loop) is { } declarator)
            {
                var uses = body.References(local);
                yield return new(declarator, uses.All(IsInLoop), IsInLoop(uses.Last()));
            }
        }

        bool IsInLoop(IOperation use) => use.IsWithin(loop.Operation);
    }

    private static HeaderAssignment AssignmentOf(IOperation step) => step switch
    {
        IVariableDeclaratorOperation { Symbol.IsRef: false } local => new(local.Symbol, local.Initializer?.Value),
        IExpressionStatementOperation { Operation: ISimpleAssignmentOperation { IsRef: false } store } =>
            new(store.Target.Variable(), store.Value),
        _ => new(null, null),
    };

    /// <summary>The declarator of a local, if it stands outside the loop and has no effect.</summary>
    private static VariableDeclaratorSyntax? RemovableDeclarator(ILocalSymbol local, Loop loop)
    {
        var declarator = local.DeclaringSyntaxReferences.FirstOrDefault()?.GetSyntax() as VariableDeclaratorSyntax;
        if (declarator is not { Parent.Parent: LocalDeclarationStatementSyntax } || loop.Syntax.Contains(declarator))
        {
            return null;
        }

        var value = declarator.Initializer?.Value;
        return value is null || loop.Operation.SemanticModel!.GetConstantValue(value).HasValue ? declarator : null;
    }

    /// <summary>The statement before or after the loop, if no directive stands between them.</summary>
    private static IOperation? Neighbour(Loop loop, int offset)
    {
        if (Paths.StatementList(loop.Operation.Parent) is not { } statements)
        {
            return null;
        }

        var other = statements.ElementAtOrDefault(Paths.IndexOf(statements, loop.Operation) + offset);
        if (other is not { IsImplicit: false } || other.Syntax.Parent != loop.Syntax.Parent)
        {
            return null;
        }

        var later = offset < 0 ? loop.Syntax : other.Syntax;
        return later.ContainsDirectives ? null : other;
    }
}
