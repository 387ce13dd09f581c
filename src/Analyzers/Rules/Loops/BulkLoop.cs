namespace Headroom.Analyzers.Rules.Loops;

[DiagnosticAnalyzer(LanguageNames.CSharp)]
internal sealed class BulkLoopAnalyzer() : OperationAnalyzer(Catalog.BulkLoop, OperationKind.Loop)
{
    protected override Finding? Match(IOperation operation, RuleContext context) => LoopClassifier.Classify(operation, context) as BulkFinding;
}

/// <summary>A loop, or a nest of loops, that fills, clears, copies, reverses or counts.</summary>
internal abstract record BulkFinding(Loop Loop, string Method) : Finding(Loop.Location, $"Use {Method}, which handles many elements at once");

/// <summary>What one statement of a loop does to a stretch over all rounds.</summary>
internal abstract record BulkCall(Stretch Stretch, string Method);

/// <param name="Value">Null to clear.</param>
internal sealed record FillCall(Stretch Stretch, IOperation? Value) : BulkCall(Stretch, Value is null ? "Clear" : "Fill");

internal sealed record CopyCall(Stretch Source, Stretch Stretch) : BulkCall(Stretch, Source.IsArray && Stretch.IsArray ? "Array.Copy" : "CopyTo");

internal sealed record ReverseCall(Stretch Stretch) : BulkCall(Stretch, "Reverse");

/// <param name="Seed">The declaration just before the loop that starts the counter at zero.</param>
internal sealed record CountCall(Stretch Stretch, ValueSet Values, IOperation Counter, IVariableDeclaratorOperation? Seed) : BulkCall(Stretch, "Count");

/// <param name="Scratch">Variables from outside the loop that only served it.</param>
internal sealed record BulkLoop(Sweep Sweep, CallGuard Guard, BulkCall[] Calls, IOperation[] Scratch) : BulkFinding(Sweep.Loop, Calls[0].Method)
{
    private const int MostCalls = 4;

    /// <summary>Whether <c>Array.Clear</c> has its overload for a whole array.</summary>
    public bool ClearsWholeArrays { get; private init; }

    public static BulkLoop? Match(Sweep sweep, RuleContext context)
    {
        var work = sweep.Work;
        if (sweep.Shape.Stop is not null || sweep.OtherTests.Any() || work.Count is 0 or > MostCalls)
        {
            return null;
        }

        var found = Reversal.Match(sweep, work, context) ?? (sweep.Converges ? null : Counting(sweep, work, context) ?? Storing(sweep, work, context));
        return found is null ? null : found with { Doubt = found.Guard.Doubt, ClearsWholeArrays = context.Supports(Capability.ArrayClearAll, sweep.Loop.Syntax) };
    }

    /// <summary>Whether every bit of the value is zero, which rules out -0.0 and 0.0m.</summary>
    public static bool IsAllZeroBits(IOperation value) => value switch
    {
        { ConstantValue: { HasValue: true, Value: var constant } } => constant switch
        {
            null or false => true,
            float or double => BitConverter.DoubleToInt64Bits(Convert.ToDouble(constant, null)) == 0,
            decimal number => decimal.GetBits(number).All(bits => bits == 0),
            _ => value.IntegerConstant() == 0,
        },
        IConversionOperation { OperatorMethod: null } conversion => conversion.GetConversion() is { IsDefaultLiteral: true } or { IsNullLiteral: true },
        IFieldReferenceOperation field => field.Field.Is("System.Numerics.Complex", "Zero"),
        _ => value is IDefaultValueOperation,
    };

    private static BulkLoop? Counting(Sweep sweep, List<IOperation> work, RuleContext context)
    {
        var (counter, test) = work.Count > 1 ? default : work[0] switch
        {
            IConditionalOperation branch => (LoopBody.OnlyStep(branch.WhenTrue) switch
            {
                IIncrementOrDecrementOperation { Kind: OperationKind.Increment, OperatorMethod: null } increment => increment.Target,
                var step => SelfUpdate.Read(step) is { Kind: BinaryOperatorKind.Add } add && add.Operand.IntegerConstant() == 1 ? add.Target : null,
            }, new Fact(branch.Condition, true)),
            var step when SelfUpdate.Read(step) is { Kind: BinaryOperatorKind.Add } add && add.Operand.WithoutWidening() is IConditionalOperation choice
                && (choice.WhenTrue.IntegerConstant(), choice.WhenFalse.IntegerConstant()) is (1, 0) or (0, 1) => (add.Target, new Fact(choice.Condition, choice.WhenTrue.IntegerConstant() == 1)),
            _ => default,
        };
        var reader = new ValueSetReader(sweep);
        if (counter is not { Type.SpecialType: SpecialType.System_Int32 or SpecialType.System_Int64 } || !Cursor.IsPlace(counter)
            || (Effects.Of(work).Throwers.Exists(step => step is IAssignmentOperation or IIncrementOrDecrementOperation or IBinaryOperation) && Cursor.SurvivesThrow(counter))
            || reader.ReadAny([test]) is not { IsOneValue: true } values || reader.Stretch is not { ElementType.TypeKind: not TypeKind.Enum } stretch
            || !context.Supports(Capability.CountValue, sweep.Loop.Syntax))
        {
            return null;
        }

        var seed = Surroundings.Seed(sweep.Loop, counter) is { } declared && Sums.Literal(declared.Initializer!.Value) == 0 ? declared : null;
        return new(sweep, CallGuard.For(sweep, [stretch], [.. values.Sources], Failure.Plain, [], context), [new CountCall(stretch, values, counter, seed)], []);
    }

    private static BulkLoop? Storing(Sweep sweep, List<IOperation> work, RuleContext context)
    {
        var (calls, needs) = (new List<BulkCall>(), new List<Precondition>());
        foreach (var step in work)
        {
            if (step is not ISimpleAssignmentOperation { IsRef: false } store || sweep.StretchOf(store.Target) is not { } target
                || (sweep.StretchOf(store.Value) is { } source ? Copy(sweep, source, target, needs, context) : (BulkCall?)Fill(sweep, store.Value, target, context)) is not { } call
                || calls.Exists(earlier => Interfere(earlier, call)))
            {
                return null;
            }

            calls.Add(call);
        }

        var stretches = calls.SelectMany(Touched).ToList();
        var failure = calls.Count > 1 ? Failure.AfterWrite : stretches.TrueForAll(stretch => !stretch.Buffer.Type.IsSpan()) ? Failure.RejectsNull : Failure.Plain;
        var values = calls.OfType<FillCall>().Select(fill => fill.Value).OfType<IOperation>().ToList();
        return calls.Count > 1 && (sweep.Shape.Temporaries.Count > 0 || values.Exists(value => Effects.Of(value).MayThrow) || stretches.Exists(MayBeCovariant))
            ? null
            : new(sweep, CallGuard.For(sweep, stretches, values, failure, needs, context), [.. calls], []);
    }

    private static Stretch[] Touched(BulkCall call) => call is CopyCall copy ? [copy.Source, copy.Stretch] : [call.Stretch];

    /// <summary>Whether running one statement's rounds before the other's may give another result.</summary>
    private static bool Interfere(BulkCall first, BulkCall second) =>
        new[] { (first, second), (second, first) }.Any(pair => Touched(pair.Item2).Any(other =>
            other.MayAlias(pair.Item1.Stretch) && !(other.IsInStepWith(pair.Item1.Stretch) && (other.SharesBuffer(pair.Item1.Stretch) || (other.IsArray && pair.Item1.Stretch.IsArray)))));

    private static FillCall? Fill(Sweep sweep, IOperation value, Stretch target, RuleContext context)
    {
        value = sweep.Shape.Resolve(value);
        bool clears = IsAllZeroBits(value);
        var capability = !target.IsArray ? Capability.Spans : clears ? null : Capability.ArrayFill;
        return (clears || (sweep.IsSteady(value) && !Sweep.MakesObject(value))) && (capability is null || context.Supports(capability, sweep.Loop.Syntax))
            ? new(target, clears ? null : value)
            : null;
    }

    private static CopyCall? Copy(Sweep sweep, Stretch source, Stretch target, List<Precondition> needs, RuleContext context)
    {
        bool usesSpans = source.Buffer.Type.IsSpan() || !target.IsArray;
        if (source.Stride != target.Stride || source.Coincides(target) || !source.ElementType.IsSameAs(target.ElementType)
            || (usesSpans && (!context.Supports(Capability.Spans, sweep.Loop.Syntax) || MayBeCovariant(source) || MayBeCovariant(target))))
        {
            return null;
        }

        // A call copies as if through a temporary. So does the loop, as long as it reads each element before it overwrites it.
        var (behind, ahead) = source.Stride > 0 ? (target.Low, source.Low) : (source.Low, target.Low);
        var (lead, facts) = ((ahead - behind).Opened().Folded(), sweep.FactsIfEntered.Assuming(0, ahead.Folded()));
        bool isSafeInPlace = facts.IsAtMost(0, lead) || facts.IsAtMost(sweep.Count.Folded(), lead * -1);
        if (source.SharesBuffer(target) && !isSafeInPlace)
        {
            needs.Add(new EitherOf(new SumTest(behind, BinaryOperatorKind.LessThanOrEqual, ahead), new SumTest(behind - ahead, BinaryOperatorKind.GreaterThanOrEqual, sweep.Count)));
            return lead.Value is null ? new(source, target) : null;
        }

        if (!source.SharesBuffer(target) && source.MayAlias(target) && (usesSpans || !isSafeInPlace))
        {
            needs.Add(new Disjoint(source.Buffer, target.Buffer));
        }

        if (!source.SharesBuffer(target) && MayBeCovariant(target))
        {
            needs.Add(new SameArrayType(source.Buffer, target.Buffer));
        }

        return new(source, target);
    }

    /// <summary>Whether the array may hold a narrower type than it is declared with, so that a store may fail.</summary>
    private static bool MayBeCovariant(Stretch stretch) =>
        stretch.IsArray && stretch.ElementType is { IsValueType: false } and ({ IsSealed: false } or { TypeKind: TypeKind.Delegate })
        && !(Buffers.Origin(stretch.Buffer) is IArrayCreationOperation creation && creation.Type.IsSameAs(stretch.Buffer.Type));
}
