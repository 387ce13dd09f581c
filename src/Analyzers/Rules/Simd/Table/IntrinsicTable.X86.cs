using static Headroom.Analyzers.Rules.Simd.Permutations;

namespace Headroom.Analyzers.Rules.Simd;

internal static partial class IntrinsicTable
{
    /// <summary>
    /// The comparisons behind <c>FloatComparisonMode</c>. Its upper sixteen differ only in signalling.
    /// </summary>
    private static readonly string?[] ComparisonModes =
    [
        "Equal", "LessThan", "LessThanOrEqual", "Unordered", "NotEqual", "NotLessThan", "NotLessThanOrEqual", "Ordered",
        null, "NotGreaterThanOrEqual", "NotGreaterThan", null, null, "GreaterThanOrEqual", "GreaterThan", null,
    ];

    private static PortableEquivalent? X86(Instruction call) =>
        X86Memory(call) ?? X86Arithmetic(call) ?? X86Masks(call) ?? X86Conversions(call) ?? X86Shuffles(call);

    private static PortableEquivalent? X86Memory(Instruction call) => (call.Name, call.Shape) switch
    {
        ("LoadDquVector128" or "LoadDquVector256", "p") => new PortableEquivalent($"{call.Vector}.Load(_0)"),
        ("LoadAlignedVector128" or "LoadAlignedVector256", "p") => $"{call.Vector}.LoadAligned(_0)",
        ("LoadAlignedVector128NonTemporal" or "LoadAlignedVector256NonTemporal", "p") =>
            $"{call.Vector}.LoadAlignedNonTemporal(_0)",
        ("StoreAligned" or "StoreAlignedNonTemporal", "pv") => $"_1.{call.Name}(_0)",
        ("LoadScalarVector128", "p") => "Vector128.CreateScalar(*_0)",
        ("StoreScalar", "pv") => "*_0 = _1.ToScalar()",
        ("BroadcastScalarToVector128" or "BroadcastScalarToVector256", "v" or "h") =>
            $"{call.Vector}.Create(_0.ToScalar())",
        ("BroadcastScalarToVector128" or "BroadcastScalarToVector256" or "LoadAndDuplicateToVector128", "p") =>
            $"{call.Vector}.Create(*_0)",
        ("BroadcastVector128ToVector256", "p") when call.Bits == 128 => "Vector128.Load(_0)",
        ("BroadcastVector128ToVector256", "p") => "Vector256.Create(Vector128.Load(_0), Vector128.Load(_0))",
        ("ConvertScalarToVector128Int32" or "ConvertScalarToVector128UInt32", "s") => "Vector128.CreateScalar(_0)",
        ("ConvertScalarToVector128Int64" or "ConvertScalarToVector128UInt64", "s") => "Vector128.CreateScalar(_0)",
        ("ConvertToInt32" or "ConvertToUInt32" or "ConvertToInt64" or "ConvertToUInt64", "v") when !call.Lane.IsFloat =>
            "_0.ToScalar()",
        ("Insert", "vss") when call.Immediate < call.Count => "_0.WithElement(_2, _1)",
        ("ExtractVector128", "vs") when call.Immediate is { } half => $"_0.Get{HalfName(half)}()",
        ("InsertVector128", "vhs") when call.Immediate is { } half => $"_0.With{HalfName(half)}(_1)",
        _ => null,
    };

    private static PortableEquivalent? X86Arithmetic(Instruction call) => (call.Name, call.Shape) switch
    {
        ("AndNot", "vv") => $"{call.Vector}.AndNot(_1, _0)",
        ("Multiply", "vv") => Slower(LittleEndian(EvenProducts(call))),
        ("MultiplyHigh", "vv") =>
            Slower($"{call.Vector}.Narrow({HighProducts(call, "Lower")}, {HighProducts(call, "Upper")})"),
        ("MultiplyAddAdjacent", "vv") when call.Lane == Lane.Int16 =>
            Slower(LittleEndian($"({EvenProducts(call)}) + ({OddShorts(call, "_0")} * {OddShorts(call, "_1")})")),
        ("Average", "vv") => Slower(Average(call)),
        ("Sign", "vv") => Slower(Sign(call)),
        ("Min", "vv") => FirstIf(call, "LessThan"),
        ("Max", "vv") => FirstIf(call, "GreaterThan"),
        ("HorizontalAdd", "vv") => Pairwise(call, "+"),
        ("HorizontalSubtract", "vv") => Pairwise(call, "-"),
        ("DotProduct", "vvs") when call is { Bits: 128, Immediate: { } mask } => DotProduct(call, mask),
        ("MultiplyAdd", "vvv") => Fused(call, "_0", "_1", "_2"),
        ("MultiplySubtract", "vvv") => Slower(Fused(call, "_0", "_1", Negated(call, "_2"))),
        ("MultiplyAddNegated", "vvv") => Slower(Fused(call, Negated(call, "_0"), "_1", "_2")),
        ("MultiplySubtractNegated", "vvv") => Slower(Fused(call, Negated(call, "_0"), "_1", Negated(call, "_2"))),
        _ => null,
    };

    private static PortableEquivalent? X86Masks(Instruction call) => (call.Name, call.Shape) switch
    {
        ("CompareNotEqual", "vv") => $"~{call.Vector}.Equals(_0, _1)",
        ("CompareNotGreaterThan" or "CompareNotGreaterThanOrEqual", "vv")
            or ("CompareNotLessThan" or "CompareNotLessThanOrEqual", "vv") =>
            $"~{call.Vector}.{call.Name.Substring("CompareNot".Length)}(_0, _1)",
        ("CompareOrdered", "vv") => Slower(NeitherIsNaN(call)),
        ("CompareUnordered", "vv") => Slower($"~({NeitherIsNaN(call)})"),
        ("Compare", "vvs") when call.Immediate is { } mode && ComparisonModes[mode % 16] is { } name =>
            Find(call with { Name = "Compare" + name, Operands = call.Operands.RemoveAt(2) }),
        ("MoveMask", "v") when call is { IsChecked: true, Count: 32 } =>
            "int.CreateTruncating(_0.ExtractMostSignificantBits())",
        ("MoveMask", "v") => "(int)_0.ExtractMostSignificantBits()",
        ("TestZ", "vv") => IsClear(call, "(_0 & _1)"),
        ("TestC", "vv") => IsClear(call, $"{call.Vector}.AndNot(_1, _0)"),
        ("BlendVariable", "vvv") => BlendVariable(call),
        ("Blend", "vvs") when call.Immediate is { } mask => Slower(Blend(call, mask)),
        _ => null,
    };

    private static PortableEquivalent? X86Conversions(Instruction call) =>
        (call.Name.Replace("Vector256", "Vector128"), call.Shape) switch
        {
            ("ConvertToVector128Single", "v") when call.Lane == Lane.Int32 => $"{call.Vector}.ConvertToSingle(_0)",
            ("ConvertToVector128Int32WithTruncation", "v") when call.Lane == Lane.Single => ToInt32(call, "_0"),
            ("ConvertToVector128Int32", "v") when call.Lane == Lane.Single =>
                ToInt32(call, $"{call.Vector}.Round(_0)") with { Since = 9 },
            ("ConvertToVector128Double", "v" or "h") when call.Lane == Lane.Single => Widened(call),
            ("ConvertToVector128Int16" or "ConvertToVector128Int32" or "ConvertToVector128Int64", "v" or "h")
                when !call.Lane.IsFloat => Widened(call),
            ("PackSignedSaturate", "vv") when call is { Runtime: >= 10, Bits: 128 } =>
                Slower(Since(10, "Vector128.NarrowWithSaturation(_0, _1)")),
            ("PackSignedSaturate" or "PackUnsignedSaturate", "vv") => Slower(Pack(call)),
            _ => null,
        };

    private static string HalfName(int index) => index % 2 == 0 ? "Lower" : "Upper";

    private static string EvenProducts(Instruction call) => $"{EvenLanes(call, "_0")} * {EvenLanes(call, "_1")}";

    /// <summary>The even lanes of an operand, extended to the lane of the result.</summary>
    private static string EvenLanes(Instruction call, string operand)
    {
        if (!call.Lane.IsSigned)
        {
            return $"({operand}.AsUInt64() & {call.Vector}.Create(0xFFFFFFFFUL))";
        }

        string atTop = $"{call.Vector}.ShiftLeft({operand}.As{call.Result.Name}(), {call.Lane.Bits})";
        return $"{call.Vector}.ShiftRightArithmetic({atTop}, {call.Lane.Bits})";
    }

    private static string OddShorts(Instruction call, string operand) =>
        $"{call.Vector}.ShiftRightArithmetic({operand}.AsInt32(), 16)";

    private static string HighProducts(Instruction call, string half) =>
        $"{call.Vector}.ShiftRightLogical({Widen(call, "_0", half)} * {Widen(call, "_1", half)}, 16)";

    private static string Sign(Instruction call)
    {
        string isNegative = $"{call.Vector}.LessThan(_1, {call.Zero()})";
        string isZero = $"{call.Vector}.Equals(_1, {call.Zero()})";
        return $"{call.Vector}.ConditionalSelect({isNegative}, -_0, {call.Vector}.AndNot(_0, {isZero}))";
    }

    /// <summary>
    /// x86 gives the second operand for a NaN or for two zeros, which <c>Min</c> and <c>Max</c> do not.
    /// </summary>
    private static PortableEquivalent FirstIf(Instruction call, string comparison) =>
        Slower($"{call.Vector}.ConditionalSelect({call.Vector}.{comparison}(_0, _1), _0, _1)") with
        {
            Hazard = Hazards.MinMax,
        };

    /// <summary>Spelled out, because <c>Dot</c> does not promise the instruction's order of additions.</summary>
    private static PortableEquivalent DotProduct(Instruction call, int mask)
    {
        string zero = call.Lane == Lane.Single ? "0f" : "0d";
        string Term(int i) => (mask & (16 << i)) == 0 ? zero : $"(_0 * _1).GetElement({i})";
        string sum = call.Count == 4 ? $"({Term(0)} + {Term(1)}) + ({Term(2)} + {Term(3)})" : $"{Term(0)} + {Term(1)}";
        int[] kept = [.. Enumerable.Range(0, call.Count).Select(i => -((mask >> i) & 1))];
        string masking = kept.Contains(0) ? $" & {call.Constant(call.Lane.Signed, kept)}.As{call.Lane.Name}()" : "";
        return Slower($"Vector128.Create({sum}){masking}") with { Hazard = Hazards.Reduction };
    }

    private static string NeitherIsNaN(Instruction call) =>
        $"{call.Vector}.Equals(_0, _0) & {call.Vector}.Equals(_1, _1)";

    /// <summary>The tests of floating-point vectors look at sign bits only.</summary>
    private static string IsClear(Instruction call, string vector) =>
        call.Lane.IsFloat ? $"{vector}.ExtractMostSignificantBits() == 0" : $"{vector} == {call.Zero()}";

    private static string Blend(Instruction call, int mask)
    {
        var takesFirst = Enumerable.Range(0, call.Count).Select(i => ((mask >> (i % 8)) & 1) - 1);
        string selector = call.Constant(call.Lane.Signed, takesFirst) + call.Lane.From(call.Lane.Signed);
        return $"{call.Vector}.ConditionalSelect({selector}, _0, _1)";
    }

    /// <summary>The instruction reads the top bit of a floating-point lane, and of each byte of an integer.</summary>
    private static PortableEquivalent BlendVariable(Instruction call)
    {
        var unit = call.Lane.IsFloat ? call.Lane.Signed : Lane.SByte;
        if (call.Operands[2].MaskBits >= unit.Bits)
        {
            return $"{call.Vector}.ConditionalSelect(_2, _1, _0)";
        }

        string selector = $"{call.Vector}.LessThan(_2{unit.From(call.Lane)}, {call.Zero(unit)}){call.Lane.From(unit)}";
        return Slower($"{call.Vector}.ConditionalSelect({selector}, _1, _0)");
    }

    /// <summary>x86 gives <c>int.MinValue</c> for NaN and for values out of range, where .NET saturates.</summary>
    private static PortableEquivalent ToInt32(Instruction call, string whole)
    {
        string vector = call.Vector;
        string fits = $"{vector}.LessThan({vector}.Abs(_0), {vector}.Create(2147483648f)).AsInt32()";
        string text =
            $"{vector}.ConditionalSelect({fits}, {vector}.ConvertToInt32({whole}), {vector}.Create(int.MinValue))";
        return Slower(text) with { Hazard = Hazards.Conversion };
    }

    private static PortableEquivalent Widened(Instruction call)
    {
        string vector = call.Shape == "h" ? "_0.ToVector256Unsafe()" : "_0";
        for (int bits = call.Lane.Bits; bits < call.Result.Bits; bits *= 2)
        {
            vector = Widen(call, vector, "Lower");
        }

        return new(call.Lane.IsSigned ? vector : $"{vector}.As{call.Result.Name}()")
        {
            IsSlower = call.Result.Bits > 2 * call.Lane.Bits,
        };
    }

    private static string Pack(Instruction call)
    {
        string least = call.Broadcast(call.Lane, call.Result.Min), most = call.Broadcast(call.Lane, call.Result.Max);
        string Clamped(string operand) => $"{call.Vector}.Min({call.Vector}.Max({operand}, {least}), {most})";
        string narrow = $"{call.Vector}.Narrow({Clamped("_0")}, {Clamped("_1")})";
        return call.Bits == 128
            ? narrow + call.Result.From(call.Result.Signed)
            : $"Vector256.Shuffle({narrow}.AsInt64(), Vector256.Create(0L, 2, 1, 3)).As{call.Result.Name}()";
    }
}
