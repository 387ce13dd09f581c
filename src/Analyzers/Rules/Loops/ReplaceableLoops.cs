using System.Reflection;

namespace Headroom.Analyzers.Rules.Loops;

/// <summary>What keeps HR4003 to HR4007 away from a loop, whatever it computes.</summary>
internal static class ReplaceableLoops
{
    /// <summary>Below this many elements a call costs more than the loop.</summary>
    public const int BreakEven = 16;

    /// <summary>Whether the loop is known to be too short to gain.</summary>
    public static bool IsTooShort(this UnitStrideLoop loop) =>
        loop.Facts.IsBelow(loop.TripCount.Expanded().Folded(), BreakEven);

    public static bool MustStay(this Loop loop) =>
        Directives.AreInside(loop.Syntax) || IsUnoptimised(loop) || loop.IsTailOrFallback();

    /// <summary>A method that forbids the JIT to change its timing does not want a fix to change it either.</summary>
    private static bool IsUnoptimised(Loop loop) =>
        loop.Operation.Owner() is IMethodSymbol method
        && method.MethodImplementationFlags.HasFlag(MethodImplAttributes.NoOptimization);
}
