namespace Headroom.Analyzers.Rules.Loops;

/// <summary>Matches a loop that counts the elements that have one value, or those that do not.</summary>
internal static class CountLoops
{
    public static BulkLoop? Match(UnitStrideLoop loop, RuleContext context)
    {
        if (loop.Work.Count > 1 || CountingStep(loop.Work[0]) is not var (update, counted))
        {
            return null;
        }

        var counter = update.Target;
        if (counter.Type?.SpecialType is not (SpecialType.System_Int32 or SpecialType.System_Int64)
            || !counter.IsSimplePlace())
        {
            return null;
        }

        // After an overflow, a handler would see the counter at its limit.
        if ((update.IsChecked || loop.Loop.Operation.IsInCheckedContext()) && counter.SurvivesThrow())
        {
            return null;
        }

        // The call's sum is checked as the loop's place is, and not as its statement was.
        if (update.IsChecked != loop.Loop.Operation.IsInCheckedContext())
        {
            return null;
        }

        if (ValueSetReader.Read(loop, [counted]) is not (var range, { IsOneValue: true } values)
            || range.ElementType.TypeKind == TypeKind.Enum)
        {
            return null;
        }

        if (!context.Supports(Capability.CountValue, loop.Loop.Syntax)
            || CallGuard.For(new LoopWork(loop, [range]) { Values = values.Sources }, context) is not { } guard)
        {
            return null;
        }

        var declaration = Surroundings.ConstantBefore(loop.Loop, counter);
        bool startsAtZero = declaration is not null && Sums.Literal(declaration.Initializer!.Value) == 0;
        return new(loop, guard, [new CountCall(range, values, counter, startsAtZero ? declaration : null)]);
    }

    /// <summary>Reads <c>if (test) n++;</c> or <c>n += test ? 1 : 0;</c>.</summary>
    private static (SelfUpdate Update, Fact When)? CountingStep(IOperation step)
    {
        if (step is IConditionalOperation branch)
        {
            return SelfUpdate.Read(LoopBody.OnlyStep(branch.WhenTrue)) is { Step: 1 } increment
                ? (increment, new(branch.Condition, true))
                : null;
        }

        if (SelfUpdate.Read(step) is not { Kind: BinaryOperatorKind.Add } addition
            || addition.Operand?.WithoutWidening() is not IConditionalOperation choice)
        {
            return null;
        }

        return (choice.WhenTrue.IntegerConstant(), choice.WhenFalse.IntegerConstant()) switch
        {
            (1, 0) => (addition, new(choice.Condition, true)),
            (0, 1) => (addition, new(choice.Condition, false)),
            _ => null,
        };
    }
}
