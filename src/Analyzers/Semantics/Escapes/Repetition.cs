namespace Headroom.Analyzers.Semantics;

/// <summary>The loops that run a site again within one call of its function.</summary>
internal static class Repetition
{
    /// <summary>The innermost comes first. A loop runs its collection and its initialisers only once.</summary>
    public static IEnumerable<ILoopOperation> LoopsAround(IOperation site)
    {
        for (var part = site; part.Parent is { } outer && !outer.IsFunction(); part = outer)
        {
            bool runsOnce = (outer as IForEachLoopOperation)?.Collection == part
                || (outer as IForLoopOperation)?.Before.Contains(part) == true;
            if (outer is ILoopOperation loop && !runsOnce)
            {
                yield return loop;
            }
        }
    }

    /// <summary>Whether every configuration that compiles the loop compiles the site, with the same warnings.</summary>
    public static bool MayMoveBefore(IOperation site, IOperation loop) =>
        !Directives.AreInside(loop.Syntax, TextSpan.FromBounds(loop.Syntax.SpanStart, site.Syntax.Span.End))
        && !Body.Of(site).HasGoto;
}
