namespace Headroom.Analyzers.Rules.Strings;

/// <summary>The statements during which a builder holds the text of a variable.</summary>
/// <param name="Scope">The statement that holds all of them: the local's block, or the loop.</param>
/// <param name="Declarator">The local that becomes the builder. Null for a parameter.</param>
internal sealed record BuildingRegion(
    IOperation Scope, IOperation First, IOperation Last, IVariableDeclaratorOperation? Declarator)
{
    public TextSpan Span => TextSpan.FromBounds(First.Syntax.SpanStart, Last.Syntax.Span.End);

    /// <summary>Null if the variable starts anew in each iteration, or has no place for a builder.</summary>
    public static BuildingRegion? Around(IAssignmentOperation append, ISymbol variable)
    {
        var region = variable is ILocalSymbol local ? OfLocal(append, local) : OfParameter(append);
        return region is not null && region.Repeats(append) && region.IsInOneBranch() ? region : null;
    }

    /// <summary>Whether a loop within the region holds the code.</summary>
    public bool Repeats(IOperation code) => Within(code).Any(outer => outer is ILoopOperation);

    public bool Precedes(IOperation code) => Span.End <= code.Syntax.SpanStart;

    /// <summary>Whether a <c>catch</c> or <c>finally</c> that can see the builder is around the code.</summary>
    public bool MayCatch(IOperation code) => Within(code).Any(outer => outer is ITryOperation);

    /// <summary>From the declaration to the last loop that adds to it, and the plain additions after that.</summary>
    private static BuildingRegion? OfLocal(IOperation append, ILocalSymbol local)
    {
        if (append.Nearest(outer => outer is IBlockOperation block && block.Locals.Include(local))
            is not IBlockOperation { Operations: var statements } scope)
        {
            return null;
        }

        var first = statements.FirstOrDefault(statement => Declares(statement, local));
        if (first?.Declarators().Single() is not IVariableDeclaratorOperation { Initializer: not null } declarator
            || declarator.DeclarationStatement() is null)
        {
            return null;
        }

        var region = new BuildingRegion(scope, first, first, declarator);
        foreach (var write in Body.Of(append).Writes(local))
        {
            if (write.Parent is IAssignmentOperation store && Append.Adds(store))
            {
                var statement = store.Nearest(outer => outer.Parent == scope)!;
                bool comesNext = Paths.IndexOf(statements, statement) == Paths.IndexOf(statements, region.Last) + 1;
                bool belongs = region.Repeats(store) || (comesNext && store.Parent == statement);
                region = belongs ? region with { Last = statement } : region;
            }
        }

        return region;
    }

    /// <summary>The outermost loop. If it throws, the parameter is out of date, which no handler may see.</summary>
    private static BuildingRegion? OfParameter(IOperation append)
    {
        var around = append.Ancestors().TakeWhile(outer => !outer.IsFunction()).ToList();
        var loop = around.FindLast(outer => outer is ILoopOperation)!;
        return around.SkipWhile(outer => outer != loop).Any(outer => outer is ITryOperation)
            ? null
            : new(loop, loop, loop, Declarator: null);
    }

    private static bool Declares(IOperation statement, ILocalSymbol local) =>
        statement.Declarators() is { Length: 1 } declared
        && declared[0] is IVariableDeclaratorOperation only
        && only.Symbol.IsSameAs(local);

    private bool IsInOneBranch() => Directives.AreBalanced(Scope.Root().Syntax, Span.Start, Span.End);

    private IEnumerable<IOperation> Within(IOperation code) =>
        code.Ancestors().TakeWhile(outer => outer != Scope.Parent);
}
