namespace Headroom.Analyzers.Rules.Loops;

/// <summary>Tests whether a nest that throws would throw the same, after the same visible writes, if swapped.</summary>
/// <param name="assumeValid">Whether the user has declared that no array is null and no index is bad.</param>
internal sealed class NestFailures(Nest nest, bool assumeValid)
{
    public string? ReviewReason()
    {
        if ((UnsafeLimit() ?? nest.Loops.Select(OverflowingUpdate).OfType<IOperation>().FirstOrDefault()) is { } header)
        {
            return $"{header.Quote()} may throw, and would be evaluated at another time";
        }

        bool leavesNoTrace = LeavesNoTrace();
        return nest.Body.Throwers.FirstOrDefault(step => !FailsAlike(step, leavesNoTrace)) is { } thrower
            ? $"if {thrower.Quote()} throws, other iterations would have run by then"
            : null;
    }

    /// <summary>In checked code, the step beyond the bound may overflow.</summary>
    private static IOperation? OverflowingUpdate(Loop loop)
    {
        var index = loop.Index!;
        if (!Effects.Of(index.Update).MayThrow || loop.Test is { Kind: ExitTestKind.Exclusive, Stride: 1 or -1 })
        {
            return null;
        }

        var next = AffineExpression.Of(index.Self) + index.Step;
        return Ranges.At(loop.Operation.Body).Fits(next) ? null : index.Update;
    }

    /// <summary>The write to the struct as a whole is listed as well.</summary>
    private static bool IsPartOfStruct(Access write) =>
        (write.Operation as IFieldReferenceOperation)?.Instance
            is { Type.IsValueType: true } and not IInstanceReferenceOperation;

    /// <summary>
    /// The outermost header always runs and the others only sometimes, so only it may meet a null first.
    /// </summary>
    private IOperation? UnsafeLimit()
    {
        var throwers = nest.Loops.SelectMany(Nest.LimitsOf)
            .SelectMany(limit => Effects.Of(limit).Throwers)
            .Where(step => !Failures.IsSafeAt(step, nest.Outer.Operation) && !IsAssumedNotNull(step))
            .ToList();
        if (throwers.Count == 0)
        {
            return null;
        }

        var reference = Failures.OnlyDereferenced(throwers[0]);
        bool checkOneReference = reference is not null
            && throwers.TrueForAll(step => Expressions.AreSame(Failures.OnlyDereferenced(step), reference));
        return checkOneReference && AlwaysChecks(nest.Outer) && AlwaysChecks(nest.Inner) ? null : throwers.Last();

        bool AlwaysChecks(Loop loop) => Nest.LimitsOf(loop).Any(limit => throwers.Exists(step => step.RunsWith(limit)));
    }

    private bool IsAssumedNotNull(IOperation step) =>
        assumeValid && Failures.OnlyDereferenced(step)?.Type is IArrayTypeSymbol;

    /// <summary>Then a bad index is harmless: one order meets it if the other does, and all writes are lost.</summary>
    private bool LeavesNoTrace() =>
        !nest.Inner.Exits.Any()
        && nest.Outer.Effects.Writes.All(write =>
            IsIndex(write) || Failures.IsLostOnThrow(write) || IsPartOfStruct(write));

    /// <summary>The matcher has seen to it that nothing reads an index afterwards.</summary>
    private bool IsIndex(Access write) => nest.Loops.Any(loop => loop.Index!.Variable.IsSameAs(write.Symbol));

    private bool FailsAlike(IOperation step, bool leavesNoTrace)
    {
        if (Failures.IsTotal(step))
        {
            return true;
        }

        if (Failures.OnlyIndexed(step) is not { } element)
        {
            return Failures.OnlyDereferenced(step) is { } reference && MeetsNullAlike(step, reference);
        }

        return assumeValid
            || (MeetsNullAlike(step, element.Buffer) && (leavesNoTrace || element.IsInRange(assumeZeroBased: true)));
    }

    /// <summary>Both orders start with the same iteration, so a null that every one meets stops both there.</summary>
    private bool MeetsNullAlike(IOperation step, IOperation reference) =>
        EntryValues.IsNotNull(reference, step)
        || (nest.Outer.IsLoopInvariant(reference) && nest.Inner.RunsEveryIteration(step));
}
