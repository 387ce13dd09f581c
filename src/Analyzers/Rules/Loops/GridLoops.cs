namespace Headroom.Analyzers.Rules.Loops;

/// <summary>Tests that both rules for multidimensional arrays make.</summary>
internal static class GridLoops
{
    /// <summary>Whether the loop uses a multidimensional array. It spares most loops all other analysis.</summary>
    public static bool UsesGrid(Loop loop) => Memo.Of(loop.Operation).HasGrid && loop.Elements.Any(element => element.IsInGrid);

    /// <summary>Whether the step is a loop that may have more than a few rounds.</summary>
    public static bool IsLongLoop(IOperation step) => step.Kind == OperationKind.Loop && Loop.Of(step) is not { ConstantCount: <= Loop.ShortTripCount };

    /// <summary>Whether the step formats or prints, which costs far more than any way of indexing.</summary>
    public static bool MakesText(IOperation step) => step.Kind switch
    {
        OperationKind.InterpolatedString or OperationKind.Binary or OperationKind.CompoundAssignment => step.Type.IsString() && !step.ConstantValue.HasValue,
        OperationKind.Invocation when ((IInvocationOperation)step).TargetMethod is var method => method.IsFramework()
            && (method.ContainingType.Name is "Console" or "TextWriter" or "StreamWriter" or "StringWriter" or "StringBuilder" || method.Name is "ToString" or "Format"),
        _ => false,
    };

    /// <summary>Whether the header of the loop does nothing that a test placed before it could tell, except start the index.</summary>
    public static bool HasQuietHeader(Loop loop)
    {
        if (loop.Test is not { } test || Effects.Of(test.Bound) is not { IsPure: true } bound)
        {
            return false;
        }

        var header = Effects.Of((loop.Operation as IForLoopOperation)?.Before ?? ImmutableArray<IOperation>.Empty);
        var start = test.Index.StartsInHeader ? test.Index.Start : null;
        return header is { UnknownCode.Count: 0 } && header.Writes.All(Failures.IsLostOnThrow) && header.Throwers.All(step => start is not null && step.IsWithin(start))
            && header.Changing(bound) is null && header.Changing(start ?? test.Index.Reference) is null;
    }

    /// <summary>What the index starts as, in a form that can stand before the loop.</summary>
    public static IOperation StartOf(Induction index) => index.StartsInHeader ? index.Start! : index.Reference;
}
