namespace Headroom.Analyzers.Rules.Strings;

/// <summary>A use of a builder, with the parts of the earlier statements that can move down into it.</summary>
/// <param name="Absorbed">Those statements.</param>
internal sealed record BuilderRun(BuilderUse Use, List<SyntaxNode> Absorbed)
{
    /// <summary>Groups the uses into as few runs as the order of evaluation allows.</summary>
    public static List<BuilderRun> Merge(List<BuilderUse> uses)
    {
        var runs = new List<BuilderRun>();
        foreach (var use in uses.Where(use => use.Kind != UseKind.Length))
        {
            if (runs.LastOrDefault() is { } last && last.MayMoveInto(use, uses))
            {
                runs[runs.Count - 1] = last.MovedInto(use);
            }
            else
            {
                runs.Add(new(use, []));
            }
        }

        return runs;
    }

    /// <param name="continues">Whether an earlier run has started the text.</param>
    public TextStep ToStep(bool continues, RuleContext context)
    {
        var result = Use.Kind == UseKind.Result ? Use.End : null;
        return new(Use.End.Syntax, Absorbed, Joining.Of(Use.Parts, continues, result, context));
    }

    private BuilderRun MovedInto(BuilderUse next) => new(
        next with { Parts = [.. Use.Parts, .. next.Parts], Appends = Use.Appends + next.Appends },
        [.. Absorbed, Use.End.Syntax]);

    private bool MayMoveInto(BuilderUse next, List<BuilderUse> uses)
    {
        if (Use.Kind != UseKind.Statement)
        {
            return false;
        }

        // Parts that move into a result never reach the variable, so it must be the last use and the only reader.
        if (next.Kind == UseKind.Result && uses.Find(use => use.Kind != UseKind.Statement) != uses.Last())
        {
            return false;
        }

        // A use in between would miss the parts.
        var gap = TextSpan.FromBounds(Use.End.Syntax.Span.End, next.End.Syntax.SpanStart);
        if (uses.Exists(use => gap.Contains(use.End.Syntax.Span)))
        {
            return false;
        }

        return PartOrder.CodeBetween(Use.End, next.End) is { } passed && PartOrder.MayFollow(Use.Parts, passed);
    }
}
