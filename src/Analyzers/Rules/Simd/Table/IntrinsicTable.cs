namespace Headroom.Analyzers.Rules.Simd;

/// <summary>The one table from platform intrinsics to cross-platform forms. A form is exact whenever its entry matches.</summary>
internal static partial class IntrinsicTable
{
    public static Form? Find(Instruction call) => call.Set switch
    {
        "Sse" or "Sse2" or "Sse3" or "Ssse3" or "Sse41" or "Sse42" or "Avx" or "Avx2" or "Fma" or "Avx512F" or "Avx512BW" when call.Bits > 0 =>
            Shared(call) ?? X86Memory(call) ?? X86Arithmetic(call) ?? X86Masks(call) ?? X86Conversions(call) ?? X86Shuffles(call),
        "Sse42" or "Popcnt" or "Lzcnt" or "Bmi1" or "Bmi2" or "ArmBase" or "Crc32" => Scalar(call),
        "AdvSimd" when call.Bits == 128 => Shared(call) ?? Arm(call),
        _ => null,
    };

    /// <summary>Instructions that have the same name and meaning on both architectures.</summary>
    private static Form? Shared(Instruction c) => (c.Name, c.Shape) switch
    {
        ("LoadVector128" or "LoadVector256" or "LoadVector512", "p") => $"{c.V}.Load(_0)",
        ("Store", "pv") => "_1.Store(_0)",
        ("Add", "vv") => "_0 + _1",
        ("Subtract", "vv") => "_0 - _1",
        ("Multiply" or "MultiplyLow", "vv") when c.Result == c.Lane => "_0 * _1",
        ("Divide", "vv") => "_0 / _1",
        ("And", "vv") => "_0 & _1",
        ("Or", "vv") => "_0 | _1",
        ("Xor", "vv") => "_0 ^ _1",
        ("Sqrt", "v") => $"{c.V}.Sqrt(_0)",
        ("Min" or "Max", "vv") when !c.Lane.IsFloat => $"{c.V}.{c.Name}(_0, _1)",
        ("AddSaturate" or "SubtractSaturate", "vv") when c.Operands[1].Lane == c.Lane => Saturating(c),
        ("Abs", "v") => Absolute(c),
        ("CompareEqual", "vv") => $"{c.V}.Equals(_0, _1)",
        ("CompareGreaterThan" or "CompareGreaterThanOrEqual" or "CompareLessThan" or "CompareLessThanOrEqual", "vv") =>
            $"{c.V}.{c.Name.Substring("Compare".Length)}(_0, _1)",
        ("ShiftLeftLogical" or "ShiftRightLogical" or "ShiftRightArithmetic", "vs") => Shift(c),
        ("Floor" or "RoundToNegativeInfinity", "v") => $"{c.V}.Floor(_0)",
        ("Ceiling" or "RoundToPositiveInfinity", "v") => $"{c.V}.Ceiling(_0)",
        ("RoundToNearestInteger" or "RoundToNearest", "v") => new Form($"{c.V}.Round(_0)", Since: 9),
        ("RoundToZero", "v") => new Form($"{c.V}.Truncate(_0)", Since: 9),
        ("Extract", "vs") when c.Immediate < c.Count => "_0.GetElement(_1)",
        _ => null,
    };

    private static Form Saturating(Instruction c) =>
        c.Runtime >= 10 || c.Lane.IsSigned ? new Form($"{c.V}.{c.Name}(_0, _1)", Since: 10)
        : new Form(c.Name == "AddSaturate" ? $"{c.V}.Min(_0, ~_1) + _1" : $"{c.V}.Max(_0, _1) - _1").Slower;

    /// <summary>Before .NET 9 the software fallback of <c>Abs</c> throws for the smallest integer.</summary>
    private static Form Absolute(Instruction c) =>
        c.Runtime >= 9 || c.Lane.IsFloat
            ? new Form($"{c.V}.Abs(_0){c.Result.From(c.Lane)}", Since: c.Lane.IsFloat ? 7 : 9)
            : new Form($"{c.V}.Max(_0, -_0){c.Result.From(c.Lane)}").Slower;

    /// <summary>The processor shifts every bit out when the count is the lane's size or more, where .NET takes the count modulo that size.</summary>
    private static Form Shift(Instruction c)
    {
        string method = $"{c.V}.{(c.Name == "ShiftLeftLogical" ? "ShiftLeft" : c.Name)}";
        int size = c.Lane.Bits;
        return (c.Immediate, KeepsSign: c.Name == "ShiftRightArithmetic") switch
        {
            ({ } count, _) when count < size => $"{method}(_0, _1)",
            (not null, true) => $"{method}(_0, {size - 1})",
            (not null, false) => new Form(c.Zero()) { Hazard = $"{c.Name} by {c.Immediate} empties {size}-bit lanes, which looks like a mistake that the fallback may not share" },
            (null, true) => new Form($"{method}(_0, _1 < {size} ? _1 : {size - 1})").Slower,
            (null, false) => new Form($"_1 < {size} ? {method}(_0, _1) : {c.Zero()}").Slower,
        };
    }

    private static Form? Scalar(Instruction c) => (c.Name, c.Shape) switch
    {
        ("PopCount" or "LeadingZeroCount" or "TrailingZeroCount", "s") when !c.Lane.IsSigned =>
            $"{(c.Result == Lane.Int32 ? "" : $"({c.Result.Keyword})")}BitOperations.{c.Name}(_0)",
        ("Crc32" or "ComputeCrc32C", "ss") =>
            new Form(c.Lane.Bits == 32 ? "BitOperations.Crc32C(_0, _1)" : "(ulong)BitOperations.Crc32C(uint.CreateTruncating(_0), _1)", Since: 8),
        ("AndNot", "ss") => "~_0 & _1",
        ("ResetLowestSetBit", "s") => c.IsChecked ? "_0 & unchecked(_0 - 1)" : "_0 & (_0 - 1)",
        ("MultiplyNoFlags", "ssp") when c.Lane.Bits == 64 => "Math.BigMul(_0, _1, out *_2)",
        ("MultiplyNoFlags" or "MultiplyHigh", "ss") when c.Lane.Bits == 64 => "Math.BigMul(_0, _1, out _)",
        _ => null,
    };

    /// <summary>Picks each lane of the result from the arguments laid end to end. A negative index gives zero.</summary>
    /// <param name="lane">The size of what is moved, if that is not the call's own lane.</param>
    private static Form Permute(Instruction c, Func<int, int> source, Lane? lane = null)
    {
        lane ??= c.Lane;
        int count = c.Bits / lane.Bits;
        var second = c.Shape.StartsWith("vv", StringComparison.Ordinal) ? c.Operands[1] : null;
        int[] indices = [.. Enumerable.Range(0, count).Select(source).Select(index =>
            index < 0 || c.Operands[index / count].IsZero ? -1 : second is { RepeatsFirst: true } ? index % count : index)];

        // An index out of range gives zero, so the shuffles of two arguments can be or-ed.
        var indexLane = lane.IsFloat ? lane.Signed : lane;
        int none = indexLane.IsSigned ? -1 : 255;
        string[] parts = [.. Enumerable.Range(0, 2).Where(operand => indices.Any(index => index >= 0 && index / count == operand)).Select(operand =>
            $"{c.V}.Shuffle(_{operand}{lane.From(c.Lane)}, {c.Vector(indexLane, indices.Select(index => index >= 0 && index / count == operand ? index % count : none))})")];
        string back = c.Result.From(lane);
        return parts.Length switch
        {
            0 => c.Zero(c.Result),
            1 => new Form(parts[0] + back) { IsSlower = c.Bits > 128 || lane.Bits == 16 || (lane.Bits > 8 && indices.Contains(-1)) },
            _ => new Form(back.Length == 0 ? $"{parts[0]} | {parts[1]}" : $"({parts[0]} | {parts[1]}){back}").Slower,
        };
    }

    /// <summary>A <see cref="Permute"/> that treats each 128-bit half on its own, as most x86 instructions do.</summary>
    /// <param name="source">From a lane's place in its half and the lanes in a half, to an index into the two arguments' halves.</param>
    private static Form PermuteHalves(Instruction c, Func<int, int, int> source, Lane? lane = null)
    {
        int half = 128 / (lane ?? c.Lane).Bits;
        int count = half * c.Bits / 128;
        return Permute(c, i => source(i % half, half) is var index and >= 0 && index < 2 * half ? (index / half * count) + (i / half * half) + (index % half) : -1, lane);
    }

    /// <summary>Combines each even lane with the odd one beside it, first for one argument and then for the other.</summary>
    /// <param name="format">The operation, with <c>{0}</c> and <c>{1}</c> for the even and the odd lanes.</param>
    private static Form Pairwise(Instruction c, string format)
    {
        string Lanes(int first) => PermuteHalves(c, (i, _) => (2 * i) + first).Template is var lanes && lanes.Contains('|') && format[0] == '{' ? $"({lanes})" : lanes;
        return new Form(string.Format(null, format, Lanes(0), Lanes(1))) { Hazard = c.Lane.IsFloat ? Hazards.Reduction : null }.Slower;
    }
}
