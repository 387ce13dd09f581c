namespace Headroom.Analyzers.Rules.Loops;

/// <summary>Tests that both rules for multidimensional arrays make.</summary>
internal static class GridLoops
{
    private static readonly string[] TextWriters =
        ["System.Console", "System.IO.TextWriter", "System.Text.StringBuilder"];

    public static bool UsesGrid(Loop loop) => loop.Elements.Any(element => element.IsInGrid);

    /// <summary>Whether the step is a loop that may have more than a few iterations.</summary>
    public static bool IsLongLoop(IOperation step) =>
        step is ILoopOperation && Loop.Of(step) is not { ConstantTripCount: <= Loop.ShortTripCount };

    /// <summary>Whether the step formats or prints, which costs far more than any way of indexing.</summary>
    public static bool MakesText(IOperation step) => step switch
    {
        IInterpolatedStringOperation or IBinaryOperation or ICompoundAssignmentOperation =>
            step.Type.IsString() && !step.ConstantValue.HasValue,
        IInvocationOperation { TargetMethod: { Name: "ToString" or "Format" } method } => method.IsFramework(),
        IInvocationOperation call =>
            call.TargetMethod.ContainingType.WithBaseTypes().Any(type => TextWriters.Any(name => type.Is(name))),
        _ => false,
    };

    /// <summary>
    /// The loop whose body has this one as a statement. A <c>checked</c> or <c>unsafe</c> block between them, which
    /// the operation tree does not show, would give code another meaning outside.
    /// </summary>
    public static Loop? EnclosingLoop(Loop inner)
    {
        var around = inner.Syntax.Parent is BlockSyntax block ? block.Parent : inner.Syntax.Parent;
        var outer = Loop.Of(inner.Operation.Nearest(OperationKind.Loop));
        return outer?.Syntax == around ? outer : null;
    }
}
