namespace Headroom.Analyzers.Rules.Runtime;

/// <summary>
/// A copy that does not fit writes nothing, while an encoder fills its destination and then throws. This tells whether
/// the difference can show.
/// </summary>
internal static class Destinations
{
    /// <summary>Whether the destination is new memory that nothing can reach if the copy throws.</summary>
    public static bool IsLostOnThrow(ByteCopy copy)
    {
        var body = Body.Of(copy.Call);
        if (Root(copy.Destination) is not ILocalReferenceOperation { Local: var local }
            || body.OnlyValue(local) is not { } creation
            || !IsNewMemory(creation))
        {
            return false;
        }

        var around = copy.Call.Ancestors().TakeWhile(outer => !creation.IsWithin(outer)).ToList();
        if (body.IsCaptured(local) || body.HasGoto || around.Exists(outer => outer is ITryOperation))
        {
            return false;
        }

        // In a loop, code that stands later may have run earlier.
        int end = (around.FindLast(outer => outer is ILoopOperation) ?? copy.Call).Syntax.Span.End;
        return body.References(local).Where(use => use.Syntax.SpanStart < end).All(KeepsNoReference);
    }

    /// <summary>The buffer that a slice is taken of.</summary>
    private static IOperation Root(IOperation buffer)
    {
        while (SlicedBy(buffer) is { } whole)
        {
            buffer = whole;
        }

        return buffer;
    }

    private static IOperation? SlicedBy(IOperation slice) => slice switch
    {
        IConversionOperation conversion when conversion.OperatorMethod?.IsFramework() != false => conversion.Operand,
        IImplicitIndexerReferenceOperation range when range.Instance.Type.IsSpan() => range.Instance,
        IInvocationOperation call when call.TargetMethod.Is("System.Span`1", "Slice") => call.Instance,
        IInvocationOperation call when call.TargetMethod.Is("System.MemoryExtensions", "AsSpan") =>
            call.Arguments.For(0),
        _ => null,
    };

    private static bool IsNewMemory(IOperation value) =>
        Root(value) is IArrayCreationOperation or { Syntax: StackAllocArrayCreationExpressionSyntax };

    private static bool KeepsNoReference(IOperation buffer)
    {
        var use = CollectionUse.Of(buffer);
        while (use.User is { } slice && SlicedBy(slice) == use.Value)
        {
            use = CollectionUse.Of(slice);
        }

        return use is { Kind: not UseKind.Escape, View: null }
            || use.User.Callee().Is("System.Buffer", "BlockCopy")
            || (use.User is IInvocationOperation call && NonNullSources.IsFrameworkEncoding(call.Instance));
    }
}
