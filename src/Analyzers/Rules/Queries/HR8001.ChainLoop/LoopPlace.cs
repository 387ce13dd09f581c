namespace Headroom.Analyzers.Rules.Queries;

/// <summary>The statement, or the expression body, before which a chain's loop can run.</summary>
/// <param name="Statement">For an expression body, the statement that the compiler makes of it.</param>
internal sealed record LoopPlace(IOperation Statement)
{
    public ArrowExpressionClauseSyntax? Arrow => Statement.Parent?.Syntax as ArrowExpressionClauseSyntax;

    public SyntaxNode Syntax => Arrow ?? Statement.Syntax;

    /// <summary>Null unless the chain always runs with its statement, and may do so before the rest of it.</summary>
    public static LoopPlace? Of(IOperation chain, Effects work)
    {
        var part = chain;
        for (; !IsStatement(part); part = part.Parent!)
        {
            var earlier = part.Parent?.ChildOperations.TakeWhile(sibling => sibling != part);
            if (!part.RunsWithParent() || !earlier!.All(sibling => MayRunLater(sibling, work)))
            {
                return null;
            }
        }

        var place = new LoopPlace(part);
        var lead = TextSpan.FromBounds(place.Syntax.SpanStart, chain.Syntax.Span.End);
        bool leavesCheckedContext = chain.Syntax.Ancestors().TakeWhile(outer => outer != place.Syntax)
            .Any(outer => outer is CheckedExpressionSyntax);
        return place.TakesStatements() && !leavesCheckedContext && !Directives.AreInside(place.Syntax, lead)
            ? place
            : null;
    }

    /// <summary>Whether the statement returns the chain's result as it is.</summary>
    public bool Returns(IOperation chain) =>
        Statement.Kind == OperationKind.Return && chain.Parent == Statement && chain.Written() == chain.Syntax;

    /// <summary>The local that the statement declares for the chain's result and nothing else, or null.</summary>
    public IVariableDeclaratorOperation? Declares(IOperation chain) =>
        Statement is IVariableDeclarationGroupOperation
        && Statement.Declarators() is { Length: 1 } declared
        && declared[0] == chain.Parent?.Parent
        && chain.Written() == chain.Syntax
            ? (IVariableDeclaratorOperation)declared[0]
            : null;

    private static bool IsStatement(IOperation part) =>
        part.Parent is IBlockOperation || (part.Syntax is StatementSyntax && part.Parent?.Syntax != part.Syntax);

    private static bool MayRunLater(IOperation step, Effects work)
    {
        // An assignment only finds its target first, and stores to it last.
        bool isTarget = step.Parent is ISimpleAssignmentOperation;
        if (isTarget && step.Variable() is { } variable)
        {
            return !Places.IsReference(variable);
        }

        if (isTarget && step is IMemberReferenceOperation or IArrayElementReferenceOperation)
        {
            return step.ChildOperations.All(operand => MayRunLater(operand, work));
        }

        return !step.Syntax.DescendantNodes().OfType<VariableDesignationSyntax>().Any()
            && Effects.Of(step).IsHarmless
            && work.Changing(step) is null;
    }

    /// <summary>A lambda's expression is no statement, and an <c>else if</c> would have to be nested.</summary>
    private bool TakesStatements() => Arrow is { } arrow
        ? !Directives.AreInside(arrow.Parent!)
        : Syntax is StatementSyntax and not IfStatementSyntax { Parent: ElseClauseSyntax };
}
