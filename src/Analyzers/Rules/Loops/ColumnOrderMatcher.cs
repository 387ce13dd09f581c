namespace Headroom.Analyzers.Rules.Loops;

/// <summary>Finds a nest whose outer loop moves along rows while its innermost one moves across them.</summary>
internal static class ColumnOrderMatcher
{
    public static ColumnOrder? Match(Loop loop, RuleContext context)
    {
        if (loop.Operation is not IForLoopOperation || Nest.OnlyLoopIn(loop) is null || Directives.AreInside(loop.Syntax))
        {
            return null;
        }

        static bool IsProduct(IOperation? outer) => Loop.Of(outer) is { } around && MatrixProduct.Match(around) is not null;
        return MatrixProduct.Match(loop) ?? (IsProduct(loop.Operation.Parent) || IsProduct(loop.Operation.Parent?.Parent) ? null : Swap(loop, context));
    }

    /// <summary>Whether an automatic swap will take this loop out of the innermost place.</summary>
    public static bool WillMove(Loop inner, RuleContext context) =>
        inner.Operation.Ancestors().OfType<IForLoopOperation>().Take(3).Any(outer => Match(Loop.Of(outer)!, context) is { IsProven: true } swap && swap.Inner == inner);

    /// <summary>Whether the outer header means the same inside the other loops, where their variables hide members.</summary>
    public static bool KeepsItsNames(Loop outer, IEnumerable<Loop> inner) =>
        inner.All(loop => !HeaderNames((ForStatementSyntax)outer.Syntax, loop.Index!.Variable.Name));

    private static bool HeaderNames(ForStatementSyntax loop, string name)
    {
        // Most headers lack the word, and their text shows that far sooner than their tokens.
        var header = TextSpan.FromBounds(loop.OpenParenToken.SpanStart, loop.CloseParenToken.SpanStart);
        return new WordIndex(loop.SyntaxTree.GetText(), header).Candidates(name).Length > 0
            && loop.DescendantTokens(header).Any(token => token.ValueText == name && !token.GetPreviousToken().IsKind(SyntaxKind.DotToken));
    }

    private static ColumnOrder? Swap(Loop loop, RuleContext context)
    {
        if (Nest.From(loop) is not { } nest)
        {
            return null;
        }

        // A transposition is as bad in either order.
        var cells = nest.Inner.Elements.Where(element => element.IsInGrid).ToList();
        var helped = cells.FindAll(cell => nest.RunsAcross(cell, nest.Inner) && nest.RunsAlong(cell, nest.Outer));
        if (helped.Count == 0 || cells.Exists(cell => nest.RunsAcross(cell, nest.Outer)) || nest.Outer.IsShort || nest.Inner.IsShort
            || nest.Inner.Operation.Body.Has(step => GridLoops.MakesText(step) || GridLoops.IsLongLoop(step))
            || !KeepsItsNames(nest.Outer, nest.Loops.Skip(1)))
        {
            return null;
        }

        var finding = new ColumnOrder(loop, nest.Outer, nest.Inner, $"Swap the '{nest.Outer.Index!.Variable.Name}' and '{nest.Inner.Index!.Variable.Name}' loops to walk {helped[0].Buffer.Quote()} row by row");
        var limits = nest.Loops.SelectMany(level => new[] { level.Index!.Start!, level.Test!.Bound }).ToList();
        var reads = Effects.Of(limits);
        if (reads.Reads.Exists(read => nest.Outer.Effects.WriteTo(read) is not null))
        {
            bool isTriangular = nest.Body.Changing(reads) is null && Dependences.Judge(nest) is not { IsCertain: true };
            return isTriangular ? finding with { Doubt = "the bounds of one loop depend on another, so they must be worked out anew", HasRewrite = false } : null;
        }

        var obstacle = Dependences.Judge(nest);
        if (obstacle is { IsCertain: true } || nest.Loops.Any(level => nest.Outer.IsReadAfterwards(level.Index!.Variable)))
        {
            return null;
        }

        return finding with
        {
            Doubt = obstacle?.Reason
                ?? (reads.IsPure ? null : $"{(reads.UnknownCode.FirstOrDefault() ?? limits[0]).Quote()} would be evaluated a different number of times")
                ?? NestFailures.Doubt(nest, context.Settings.AssumesValidIndexes(loop.Syntax.SyntaxTree)),
        };
    }
}
