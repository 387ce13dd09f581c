namespace Headroom.Analyzers.Rules.Simd;

internal static partial class IntrinsicTable
{
    /// <summary>The comparisons behind <c>FloatComparisonMode</c>, whose upper sixteen values differ only in signalling.</summary>
    private static readonly string?[] ComparisonModes =
    [
        "Equal", "LessThan", "LessThanOrEqual", "Unordered", "NotEqual", "NotLessThan", "NotLessThanOrEqual", "Ordered",
        null, "NotGreaterThanOrEqual", "NotGreaterThan", null, null, "GreaterThanOrEqual", "GreaterThan", null,
    ];

    private static Form? X86Memory(Instruction c) => (c.Name, c.Shape) switch
    {
        ("LoadDquVector128" or "LoadDquVector256", "p") => new Form($"{c.V}.Load(_0)"),
        ("LoadAlignedVector128" or "LoadAlignedVector256", "p") => $"{c.V}.LoadAligned(_0)",
        ("LoadAlignedVector128NonTemporal" or "LoadAlignedVector256NonTemporal", "p") => $"{c.V}.LoadAlignedNonTemporal(_0)",
        ("StoreAligned" or "StoreAlignedNonTemporal", "pv") => $"_1.{c.Name}(_0)",
        ("LoadScalarVector128", "p") => "Vector128.CreateScalar(*_0)",
        ("StoreScalar", "pv") => "*_0 = _1.ToScalar()",
        ("BroadcastScalarToVector128" or "BroadcastScalarToVector256", "v" or "h") => $"{c.V}.Create(_0.ToScalar())",
        ("BroadcastScalarToVector128" or "BroadcastScalarToVector256" or "LoadAndDuplicateToVector128", "p") => $"{c.V}.Create(*_0)",
        ("BroadcastVector128ToVector256", "p") => c.Bits == 128 ? "Vector128.Load(_0)" : "Vector256.Create(Vector128.Load(_0), Vector128.Load(_0))",
        ("ConvertScalarToVector128Int32" or "ConvertScalarToVector128UInt32" or "ConvertScalarToVector128Int64" or "ConvertScalarToVector128UInt64", "s") =>
            "Vector128.CreateScalar(_0)",
        ("ConvertToInt32" or "ConvertToUInt32" or "ConvertToInt64" or "ConvertToUInt64", "v") when !c.Lane.IsFloat => "_0.ToScalar()",
        ("Insert", "vss") when c.Immediate < c.Count => "_0.WithElement(_2, _1)",
        ("ExtractVector128", "vs") when c.Immediate is { } half => half % 2 == 0 ? "_0.GetLower()" : "_0.GetUpper()",
        ("InsertVector128", "vhs") when c.Immediate is { } half => half % 2 == 0 ? "_0.WithLower(_1)" : "_0.WithUpper(_1)",
        _ => null,
    };

    private static Form? X86Arithmetic(Instruction c) => (c.Name, c.Shape) switch
    {
        ("AndNot", "vv") => $"{c.V}.AndNot(_1, _0)",
        ("Multiply", "vv") => new Form($"{EvenLanes(c, "_0")} * {EvenLanes(c, "_1")}").Slower,
        ("MultiplyHigh", "vv") => new Form($"{c.V}.Narrow({HighProducts(c, "Lower")}, {HighProducts(c, "Upper")})").Slower,
        ("MultiplyAddAdjacent", "vv") when c.Lane == Lane.Int16 =>
            new Form($"({EvenLanes(c, "_0")} * {EvenLanes(c, "_1")}) + ({c.V}.ShiftRightArithmetic(_0.AsInt32(), 16) * {c.V}.ShiftRightArithmetic(_1.AsInt32(), 16))").Slower,
        ("Average", "vv") => new Form($"(_0 | _1) - {c.V}.ShiftRightLogical(_0 ^ _1, 1)").Slower,
        ("Sign", "vv") => new Form($"{c.V}.ConditionalSelect({c.V}.LessThan(_1, {c.Zero()}), -_0, {c.V}.AndNot(_0, {c.V}.Equals(_1, {c.Zero()})))").Slower,
        ("Min" or "Max", "vv") =>
            new Form($"{c.V}.ConditionalSelect({c.V}.{(c.Name == "Min" ? "LessThan" : "GreaterThan")}(_0, _1), _0, _1)") { Hazard = Hazards.MinMax }.Slower,
        ("HorizontalAdd", "vv") => Pairwise(c, "{0} + {1}"),
        ("HorizontalSubtract", "vv") => Pairwise(c, "{0} - {1}"),
        ("DotProduct", "vvs") when c is { Bits: 128, Immediate: { } mask } => DotProduct(c, mask),
        ("MultiplyAdd", "vvv") => Fused(c, "_0", "_1", "_2"),
        ("MultiplySubtract", "vvv") => Fused(c, "_0", "_1", Negated(c, "_2")),
        ("MultiplyAddNegated", "vvv") => Fused(c, Negated(c, "_0"), "_1", "_2"),
        ("MultiplySubtractNegated", "vvv") => Fused(c, Negated(c, "_0"), "_1", Negated(c, "_2")),
        _ => null,
    };

    private static Form? X86Masks(Instruction c) => (c.Name, c.Shape) switch
    {
        ("CompareNotEqual", "vv") => $"~{c.V}.Equals(_0, _1)",
        ("CompareNotGreaterThan" or "CompareNotGreaterThanOrEqual" or "CompareNotLessThan" or "CompareNotLessThanOrEqual", "vv") =>
            $"~{c.V}.{c.Name.Substring("CompareNot".Length)}(_0, _1)",
        ("CompareOrdered", "vv") => new Form($"{c.V}.Equals(_0, _0) & {c.V}.Equals(_1, _1)").Slower,
        ("CompareUnordered", "vv") => new Form($"~({c.V}.Equals(_0, _0) & {c.V}.Equals(_1, _1))").Slower,
        ("Compare", "vvs") when c.Immediate is { } mode && ComparisonModes[mode % 16] is { } name =>
            Find(c with { Name = "Compare" + name, Operands = c.Operands.RemoveAt(2) }),
        ("MoveMask", "v") => c.IsChecked && c.Count == 32 ? "int.CreateTruncating(_0.ExtractMostSignificantBits())" : "(int)_0.ExtractMostSignificantBits()",
        ("TestZ", "vv") => IsClear(c, "(_0 & _1)"),
        ("TestC", "vv") => IsClear(c, $"{c.V}.AndNot(_1, _0)"),
        ("BlendVariable", "vvv") => BlendVariable(c),
        ("Blend", "vvs") when c.Immediate is { } mask =>
            new Form($"{c.V}.ConditionalSelect({c.Vector(c.Lane.Signed, Enumerable.Range(0, c.Count).Select(i => ((mask >> (i % 8)) & 1) - 1))}{c.Lane.From(c.Lane.Signed)}, _0, _1)").Slower,
        _ => null,
    };

    private static Form? X86Conversions(Instruction c) => (c.Name.Replace("Vector256", "Vector128"), c.Shape) switch
    {
        ("ConvertToVector128Single", "v") when c.Lane == Lane.Int32 => $"{c.V}.ConvertToSingle(_0)",
        ("ConvertToVector128Int32WithTruncation", "v") when c.Lane == Lane.Single => ToInt32(c, "_0"),
        ("ConvertToVector128Int32", "v") when c.Lane == Lane.Single => ToInt32(c, $"{c.V}.Round(_0)") with { Since = 9 },
        ("ConvertToVector128Double", "v" or "h") when c.Lane == Lane.Single => Widened(c),
        ("ConvertToVector128Int16" or "ConvertToVector128Int32" or "ConvertToVector128Int64", "v" or "h") when !c.Lane.IsFloat => Widened(c),
        ("PackSignedSaturate", "vv") when c is { Runtime: >= 10, Bits: 128 } => new Form("Vector128.NarrowWithSaturation(_0, _1)", Since: 10).Slower,
        ("PackSignedSaturate" or "PackUnsignedSaturate", "vv") => Pack(c),
        _ => null,
    };

    private static Form? X86Shuffles(Instruction c) => (c.Name, c.Shape, c.Immediate) switch
    {
        ("Shuffle", "vv", _) => ByteShuffle(c),
        ("PermuteVar8x32", "vv", _) =>
            new Form($"Vector256.Shuffle(_0, _1 & {c.Splat(c.Operands[1].Lane, 7)})", Since: 10).Slower,
        ("UnpackLow", "vv", _) when c is { Bits: 128, Lane: { IsFloat: false, Bits: < 64 } } && c.Operands[1].IsZero =>
            $"{Widen(c, $"_0{c.Lane.Unsigned.From(c.Lane)}", "Lower")}.As{c.Lane.Name}()",
        ("UnpackLow", "vv", _) => PermuteHalves(c, (i, n) => (i / 2) + (i % 2 * n)).Slower,
        ("UnpackHigh", "vv", _) => PermuteHalves(c, (i, n) => ((n + i) / 2) + (i % 2 * n)).Slower,
        ("Shuffle" or "Permute", "vs", { } order) when c.Lane.Bits == 32 => PermuteHalves(c, (i, _) => Field(order, i)),
        ("Shuffle", "vvs", { } order) when c.Lane.Bits == 32 => PermuteHalves(c, (i, _) => Field(order, i) + (i / 2 * 4)),
        ("Permute", "vs", { } order) => Permute(c, i => (i & ~1) + ((order >> i) & 1)),
        ("Shuffle", "vvs", { } order) => Permute(c, i => (i & ~1) + ((order >> i) & 1) + (i % 2 * c.Count)),
        ("ShuffleLow", "vs", { } order) => PermuteHalves(c, (i, _) => i < 4 ? Field(order, i) : i),
        ("ShuffleHigh", "vs", { } order) => PermuteHalves(c, (i, _) => i < 4 ? i : 4 + Field(order, i - 4)),
        ("Permute4x64", "vs", { } order) => Permute(c, i => Field(order, i)),
        ("Permute2x128", "vvs", { } order) => Permute(c, i => order >> (i / 2 * 4) is var pick && (pick & 8) == 0 ? (2 * (pick & 3)) + (i % 2) : -1, Lane.Int64),
        ("ShiftLeftLogical128BitLane", "vs", { } count) => PermuteHalves(c, (i, _) => i - count, Lane.Byte),
        ("ShiftRightLogical128BitLane", "vs", { } count) => PermuteHalves(c, (i, n) => i + count < n ? i + count : -1, Lane.Byte),
        ("AlignRight", "vvs", { } count) => PermuteHalves(c, (i, n) => (i + count) ^ n, Lane.Byte),
        ("MoveHighToLow", "vv", _) => Permute(c, i => i < 2 ? 6 + i : i),
        ("MoveLowToHigh", "vv", _) => Permute(c, i => i < 2 ? i : 2 + i),
        ("MoveScalar", "vv", _) => Permute(c, i => i == 0 ? c.Count : i),
        ("MoveScalar", "v", _) => Permute(c, i => i == 0 ? 0 : -1),
        ("MoveAndDuplicate" or "MoveLowAndDuplicate" or "DuplicateEvenIndexed", "v", _) => Permute(c, i => i & ~1),
        ("MoveHighAndDuplicate" or "DuplicateOddIndexed", "v", _) => Permute(c, i => i | 1),
        _ => null,
    };

    private static int Field(int order, int index) => (order >> (2 * index)) & 3;

    /// <summary>The even lanes of an operand, extended to the lane of the result.</summary>
    private static string EvenLanes(Instruction c, string operand) =>
        c.Lane.IsSigned
            ? $"{c.V}.ShiftRightArithmetic({c.V}.ShiftLeft({operand}.As{c.Result.Name}(), {c.Lane.Bits}), {c.Lane.Bits})"
            : $"({operand}.AsUInt64() & {c.V}.Create(0xFFFFFFFFUL))";

    private static string Widen(Instruction c, string operand, string half) => c.Runtime >= 8 ? $"{c.V}.Widen{half}({operand})" : $"{c.V}.Widen({operand}).{half}";

    private static string HighProducts(Instruction c, string half) => $"{c.V}.ShiftRightLogical({Widen(c, "_0", half)} * {Widen(c, "_1", half)}, 16)";

    private static Form Widened(Instruction c)
    {
        string vector = c.Shape == "h" ? "_0.ToVector256Unsafe()" : "_0";
        for (int bits = c.Lane.Bits; bits < c.Result.Bits; bits *= 2)
        {
            vector = Widen(c, vector, "Lower");
        }

        return new Form(c.Lane.IsSigned ? vector : $"{vector}.As{c.Result.Name}()") { IsSlower = c.Result.Bits > 2 * c.Lane.Bits };
    }

    private static string Negated(Instruction c, string operand) => $"{operand} ^ {c.V}.Create({(c.Lane.Bits == 32 ? "-0f" : "-0d")})";

    private static Form Fused(Instruction c, string left, string right, string addend) =>
        new($"{c.V}.FusedMultiplyAdd({left}, {right}, {addend})", Since: 9) { Hazard = Hazards.Fused, IsSlower = (left + addend).Contains('^') };

    /// <summary>Spelled out, because <c>Dot</c> does not promise the instruction's order of additions.</summary>
    private static Form DotProduct(Instruction c, int mask)
    {
        string Term(int i) => (mask & (16 << i)) == 0 ? (c.Count == 4 ? "0f" : "0d") : $"(_0 * _1).GetElement({i})";
        string sum = c.Count == 4 ? $"({Term(0)} + {Term(1)}) + ({Term(2)} + {Term(3)})" : $"{Term(0)} + {Term(1)}";
        int[] kept = [.. Enumerable.Range(0, c.Count).Select(i => -((mask >> i) & 1))];
        return new Form($"Vector128.Create({sum}){(kept.Contains(0) ? $" & {c.Vector(c.Lane.Signed, kept)}.As{c.Lane.Name}()" : "")}") { Hazard = Hazards.Reduction }.Slower;
    }

    /// <summary>The tests of floating-point vectors look at sign bits only.</summary>
    private static Form IsClear(Instruction c, string vector) => c.Lane.IsFloat ? $"{vector}.ExtractMostSignificantBits() == 0" : $"{vector} == {c.Zero()}";

    /// <summary>The instruction reads the top bit of each floating-point lane, and of each byte of any integer lane.</summary>
    private static Form BlendVariable(Instruction c)
    {
        var unit = c.Lane.IsFloat ? c.Lane.Signed : Lane.SByte;
        return c.Operands[2].MaskBits >= unit.Bits
            ? $"{c.V}.ConditionalSelect(_2, _1, _0)"
            : new Form($"{c.V}.ConditionalSelect({c.V}.LessThan(_2{unit.From(c.Lane)}, {c.Zero(unit)}){c.Lane.From(unit)}, _1, _0)").Slower;
    }

    /// <summary>x86 gives <c>int.MinValue</c> for NaN and for values out of range, where .NET saturates.</summary>
    private static Form ToInt32(Instruction c, string whole) =>
        new Form($"{c.V}.ConditionalSelect({c.V}.LessThan({c.V}.Abs(_0), {c.V}.Create(2147483648f)).AsInt32(), {c.V}.ConvertToInt32({whole}), {c.V}.Create(int.MinValue))")
        {
            Hazard = Hazards.Conversion,
        }.Slower;

    private static Form Pack(Instruction c)
    {
        string Clamped(string operand) => $"{c.V}.Min({c.V}.Max({operand}, {c.Splat(c.Lane, c.Result.Min)}), {c.Splat(c.Lane, c.Result.Max)})";
        string narrow = $"{c.V}.Narrow({Clamped("_0")}, {Clamped("_1")})";
        return new Form(c.Bits == 128
            ? narrow + c.Result.From(c.Result.Signed)
            : $"Vector256.Shuffle({narrow}.AsInt64(), Vector256.Create(0L, 2, 1, 3)).As{c.Result.Name}()").Slower;
    }

    /// <summary>x86 ignores bits 4 to 6 of an index and stays within its half. Shuffles by a variable became vector code in .NET 10.</summary>
    private static Form ByteShuffle(Instruction c)
    {
        var indices = c.Operands[1];
        bool agree = c.Bits == 128 && (indices.Bytes?.All(index => index is < 16 or >= 128) ?? (indices.PossibleBits & 0x70) == 0);
        if (indices is { IsInPlace: true, Bytes: { } bytes } && bytes.Count >= c.Count)
        {
            return agree ? "Vector128.Shuffle(_0, _1)" : Permute(c, i => bytes[i] >= 128 ? -1 : (i & 16) + (bytes[i] & 15));
        }

        string masked = $"_1 & {c.V}.Create((byte)0x8F){c.Lane.From(Lane.Byte)}";
        string index = agree ? "_1" : c.Bits == 128 ? masked : $"({masked}) | Vector256.Create(Vector128<{c.Lane.Keyword}>.Zero, Vector128.Create({c.Lane.Literal(16)}))";
        return new Form($"{c.V}.Shuffle(_0, {index})", Since: 10).Slower;
    }
}
