namespace Headroom.Analyzers.Rules.Loops;

/// <summary>Tests whether a nest that throws would throw the same, after the same visible writes, with its loops swapped.</summary>
internal static class NestFailures
{
    public static string? Doubt(Nest nest, bool assumeValid) => HeaderDoubt(nest, assumeValid) ?? BodyDoubt(nest, assumeValid);

    /// <summary>The outermost header always runs and the others only sometimes, so only it may be the first to touch an array.</summary>
    private static string? HeaderDoubt(Nest nest, bool assumeValid)
    {
        var unsure = nest.Loops.Select(loop => Effects.Of([loop.Index!.Start!, loop.Test!.Bound]).Throwers
            .Where(step => !Failures.IsSafeAt(step, nest.Outer.Operation) && !(assumeValid && Failures.OnlyDereferenced(step)?.Type is IArrayTypeSymbol))
            .ToList()).ToList();
        var steps = unsure.SelectMany(level => level).ToList();
        bool failAlike = steps.Count == 0
            || (unsure[0].Count > 0 && unsure[unsure.Count - 1].Count > 0
                && steps.TrueForAll(step => Failures.OnlyDereferenced(step) is { } reference && Expressions.AreSame(reference, Failures.OnlyDereferenced(steps[0]))));
        return failAlike ? null : $"{steps[steps.Count - 1].Quote()} may throw, and would be evaluated at another time";
    }

    private static string? BodyDoubt(Nest nest, bool assumeValid)
    {
        // A bad index is harmless if all that the nest wrote is lost with it: one order meets it if the other does.
        bool leavesNoTrace = !nest.Inner.Exits.Any() && nest.Outer.Effects.Writes.TrueForAll(write => IsIndex(nest, write) || Failures.IsLostOnThrow(write) || IsPartOfStruct(write));
        foreach (var step in nest.Body.Throwers.Where(step => !Failures.IsTotal(step)))
        {
            var element = Element.Of(step);
            var reference = element?.Buffer ?? Failures.OnlyDereferenced(step);
            bool isSafe = reference is not null
                && ((assumeValid && element is not null) || Nullness.IsNotNull(reference, step) || (nest.Outer.IsFixed(reference) && RunsEveryRound(nest, step)))
                && (element is null || ((assumeValid || leavesNoTrace || element.IsInRange(assumeZeroBased: true)) && !MayRejectValue(element)));
            if (!isSafe)
            {
                return $"if {step.Quote()} throws, other rounds would have run by then";
            }
        }

        return null;
    }

    private static bool IsIndex(Nest nest, Access write) => nest.Loops.Any(loop => loop.Index!.Variable.IsSameAs(write.Symbol));

    /// <summary>The write to the struct as a whole is listed as well.</summary>
    private static bool IsPartOfStruct(Access write) => write.Operation is IFieldReferenceOperation { Instance: { Type.IsValueType: true } and not IInstanceReferenceOperation };

    /// <summary>A store into a covariant array checks the type of each value.</summary>
    private static bool MayRejectValue(Element element) =>
        element.MayBeWritten && element.Operation.Type is { IsValueType: false } and not { IsSealed: true, TypeKind: TypeKind.Class } && !GridOrigins.IsMadeByNew(element.Buffer);

    /// <summary>Both orders start with the same round, so a null that every round meets stops both there.</summary>
    private static bool RunsEveryRound(Nest nest, IOperation step)
    {
        for (var inner = step; inner != nest.Inner.Operation.Body; inner = inner.Parent!)
        {
            bool isOptional = inner.Parent is IConditionalOperation or ICoalesceOperation or ICoalesceAssignmentOperation or IConditionalAccessOperation or ISwitchOperation or ISwitchExpressionOperation
                or ILoopOperation or IBinaryOperation { OperatorKind: BinaryOperatorKind.ConditionalAnd or BinaryOperatorKind.ConditionalOr };
            if (inner.Parent is ITryOperation || (isOptional && inner != inner.Parent!.ChildOperations.First()))
            {
                return false;
            }
        }

        return !nest.Body.Jumps.Exists(jump => jump.Syntax.SpanStart < step.Syntax.SpanStart);
    }
}
