namespace Headroom.Analyzers.Semantics;

/// <summary>Where <c>stackalloc</c> may stand.</summary>
internal static class StackMemory
{
    public static bool IsAllowedAt(IOperation site) => !site.IsInStateMachine() && !IsInHandler(site);

    /// <summary>Stack memory comes back only when the function returns.</summary>
    public static bool RunsOncePerCall(IOperation site) => !site.IsInLoop() && !Body.Of(site).HasGoto;

    private static bool IsInHandler(IOperation site) => site.Ancestors()
        .TakeWhile(outer => !outer.IsFunction())
        .Any(outer => outer.Syntax.Parent is CatchClauseSyntax or CatchFilterClauseSyntax or FinallyClauseSyntax);
}
