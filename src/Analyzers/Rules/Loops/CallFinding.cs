namespace Headroom.Analyzers.Rules.Loops;

/// <summary>A loop that one call of the runtime can replace, behind a guard.</summary>
internal abstract record CallFinding : Finding
{
    /// <param name="atBest">The payoff if the guard does not make it worse.</param>
    protected CallFinding(UnitStrideLoop loop, CallGuard guard, string method, Payoff atBest = Payoff.Clear)
        : base(loop.Loop.Location, method)
    {
        (Loop, Guard, Method) = (loop, guard, method);
        ReviewReason = guard.ReviewReason;
        Payoff = guard.Payoff > atBest ? guard.Payoff : atBest;
        BreakEven = Payoff == Payoff.CanLose ? $"{ReplaceableLoops.BreakEven} elements" : null;
    }

    public UnitStrideLoop Loop { get; }

    public CallGuard Guard { get; }

    public string Method { get; }

    public sealed override IEnumerable<string> ExtensionCalls => [.. SpanExtensions, .. Guard.ExtensionCalls];

    /// <summary>The extension methods in the call itself.</summary>
    protected abstract IEnumerable<string> SpanExtensions { get; }

    /// <summary>The extension method that makes spans of these ranges, if any of them needs it.</summary>
    protected static IEnumerable<string> AsSpan(params ElementRange[] ranges) =>
        ranges.All(range => range.IsSpan) ? [] : ["AsSpan"];
}
