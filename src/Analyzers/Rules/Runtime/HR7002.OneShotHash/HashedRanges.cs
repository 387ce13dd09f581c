namespace Headroom.Analyzers.Rules.Runtime;

/// <summary>How to pass the array, offset and count of <c>ComputeHash</c> so that they fail as they did.</summary>
internal enum HashedRange
{
    /// <summary>The call has no range.</summary>
    None,

    /// <summary>The array alone, since the range covers it.</summary>
    WholeArray,

    /// <summary><c>AsSpan</c>, since the range is known to be valid.</summary>
    Span,

    /// <summary>An <c>ArraySegment</c>, which throws the same exceptions unless the count is negative.</summary>
    Segment,

    /// <summary>The same, with a count that may be negative.</summary>
    UncheckedSegment,
}

internal static class HashedRanges
{
    public static HashedRange Of(IInvocationOperation call)
    {
        if (call is not { TargetMethod.Name: "ComputeHash", Arguments.Length: 3 })
        {
            return HashedRange.None;
        }

        var (array, offset, count) = (call.Arguments[0].Value, call.Arguments[1].Value, call.Arguments[2].Value);
        if (offset is ILiteralOperation { ConstantValue.Value: 0 } && IsLengthOf(array, count))
        {
            // Reading the length of a null array throws NullReferenceException, so that read has to stay.
            return IsNotNull(array) ? HashedRange.WholeArray : HashedRange.Span;
        }

        // What is known before the call holds for its arguments only if they change nothing.
        var ranges = Ranges.At(call);
        if (!Effects.Of(call.Arguments).IsPure || NonNegative(count, ranges) is not { } length)
        {
            return HashedRange.UncheckedSegment;
        }

        bool isInside = NonNegative(offset, ranges) is { } start
            && ranges.IsAtMost(start + length, AffineExpression.LengthOf(array));
        return isInside && IsPlace(array) && IsNotNull(array) ? HashedRange.Span : HashedRange.Segment;
    }

    private static AffineExpression? NonNegative(IOperation value, Ranges ranges) =>
        AffineExpression.Of(value) is { } sum && ranges.Fits(sum) && ranges.IsAtMost(0, sum) ? sum : null;

    private static bool IsNotNull(IOperation array) => EntryValues.IsNotNull(array, array);

    private static bool IsPlace(IOperation array) =>
        array is ILocalReferenceOperation or IParameterReferenceOperation or IFieldReferenceOperation;

    private static bool IsLengthOf(IOperation array, IOperation count) =>
        IsPlace(array)
        && Effects.Of(array).IsPure
        && Expressions.AreSame(SymbolicValue.LengthReadBy(count)?.Operation, array);
}
