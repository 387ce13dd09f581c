namespace Headroom.Analyzers.Semantics;

/// <summary>Where a span fails otherwise than an array does.</summary>
internal static class BoundsChecks
{
    /// <summary>Null if every use of an array of so many bytes fails alike, or cannot fail.</summary>
    public static string? ReviewReason(IEnumerable<IOperation> references, long bytes) => references
        .Select(reference => reference.Parent switch
        {
            IArrayElementReferenceOperation element => OfStore(element),
            IArgumentOperation { Parent: IInvocationOperation call } => OfRead(call, bytes),
            _ => null,
        })
        .FirstOrDefault(reason => reason is not null);

    /// <summary>In <c>buffer[i] = Next()</c>, a span checks the index before the call, and an array after.</summary>
    private static string? OfStore(IArrayElementReferenceOperation element)
    {
        var target = element.Ancestors().Prepend(element).First(outer => outer.Parent is not ITupleOperation);
        if (target.Parent is not IAssignmentOperation store || store is ICompoundAssignmentOperation)
        {
            return null;
        }

        if (store.Target != target || Element.Of(element)!.IsInRange())
        {
            return null;
        }

        // A deconstruction also stores to its other targets first.
        var value = Effects.Of(store.Value);
        bool failsAlike = target == element && value.IsPure && value.Throwers.All(ThrowsOnlyForBadIndex);
        return failsAlike ? null : $"a bad index would throw before {store.Value.Quote()} runs, and not after";
    }

    /// <summary>A <c>ulong</c> index may throw <c>OverflowException</c> instead.</summary>
    private static bool ThrowsOnlyForBadIndex(IOperation step) =>
        Element.Of(step) is { } read
        && read.Indices.All(index => index.Type?.SpecialType is SpecialType.System_Int32 or SpecialType.System_UInt32)
        && Nullness.IsNotNull(read.Buffer);

    /// <summary>
    /// With too few bytes left, <c>BitConverter</c> throws <c>ArgumentException</c> for an array and
    /// <c>ArgumentOutOfRangeException</c> for a span.
    /// </summary>
    private static string? OfRead(IInvocationOperation call, long bytes)
    {
        if (!ArrayUse.ReadsAtOffset(call.TargetMethod))
        {
            return null;
        }

        long? end = call.Arguments[1].Value.IntegerConstant() + PrimitiveSizes.Of(call.TargetMethod.ReturnType);
        return end <= bytes ? null : $"{call.Quote()} would throw another type of exception for a bad offset";
    }
}
