namespace Headroom.Analyzers.Rules.Allocations;

/// <summary>The stack memory for the list that a site makes or gets.</summary>
/// <param name="Before">The statement to declare it before, or null if it can stand at the site.</param>
internal sealed record ListBuffer(ITypeSymbol ItemType, bool IsInlineArray, SyntaxNode? Before, string? ReviewReason)
{
    private const int MostBytes = 1024;

    /// <summary>About what the list's variable and enumerator took of the stack.</summary>
    private const int FreedBytes = 48;

    /// <summary>About one frame, which the JIT too may add by inlining a call.</summary>
    private const int FrameBytes = 128;

    /// <summary>Null if the items cannot go on the stack here.</summary>
    public static ListBuffer? For(IOperation site, ITypeSymbol item, int capacity, RuleContext context)
    {
        if (ItemSizes.Of(item, context) * capacity is not (<= MostBytes and var bytes)
            || Reentry.Of(site, context) is not { IsCertain: false } reentry)
        {
            return null;
        }

        string? reason = reentry.UnknownCall is { } call && bytes > (Dispatches(site) ? FreedBytes : FrameBytes)
            ? $"{call} may call this method again, which would take {bytes} more bytes of stack each time"
            : null;

        // A method with a loop and a stackalloc is compiled once, with no profile.
        var loop = Repetition.LoopsAround(site).LastOrDefault();
        bool hasInlineArray = capacity is >= 2 and <= 16 && context.Supports(Capability.InlineArrayTypes, site.Syntax);
        if (hasInlineArray && (loop is not null || !item.IsUnmanagedType))
        {
            return new(item, IsInlineArray: true, Before: null, reason);
        }

        bool hasPlace = loop is null ? !Body.Of(site).HasGoto : Repetition.MayMoveBefore(site, loop);
        return item.IsUnmanagedType && hasPlace && StackMemory.IsAllowedAt(loop ?? site)
            ? new(item, IsInlineArray: false, loop?.Syntax, reason)
            : null;
    }

    /// <summary>Whether the member calls a delegate or a virtual method, as the walk of a tree does.</summary>
    private static bool Dispatches(IOperation site) => site.Root().Has(step =>
        step is IInvocationOperation { TargetMethod: var method } call
        && (method.MethodKind == MethodKind.DelegateInvoke || (call.IsVirtual && !method.IsFramework())));
}
