namespace Headroom.Analyzers.Rules.Simd;

/// <summary>
/// The one table from intrinsics to their portable equivalents. An entry is chosen by the intrinsic's name and by the
/// <see cref="Operand.Shape"/> of its parameters, and is exact whenever it matches.
/// </summary>
internal static partial class IntrinsicTable
{
    public static PortableEquivalent? Find(Instruction call) => call.Set switch
    {
        _ when call is { InHalves: true, Bits: 256 } => InHalves(call),
        "Sse" or "Sse2" or "Sse3" or "Ssse3" or "Sse41" or "Sse42" when call.Bits > 0 => Shared(call) ?? X86(call),
        "Avx" or "Avx2" or "Fma" or "Avx512F" or "Avx512BW" when call.Bits > 0 => Shared(call) ?? X86(call),
        "Sse42" or "Popcnt" or "Lzcnt" or "Bmi1" or "Bmi2" or "ArmBase" or "Crc32" => Scalar(call),
        "AdvSimd" when call.Bits == 128 => Shared(call) ?? Arm(call),
        _ => null,
    };

    /// <summary>Instructions that have the same name and meaning on both architectures.</summary>
    private static PortableEquivalent? Shared(Instruction call) => (call.Name, call.Shape) switch
    {
        ("LoadVector128" or "LoadVector256" or "LoadVector512", "p") => $"{call.Vector}.Load(_0)",
        ("Store", "pv") => "_1.Store(_0)",
        ("Add", "vv") => "_0 + _1",
        ("Subtract", "vv") => "_0 - _1",
        ("Multiply" or "MultiplyLow", "vv") when call.Result == call.Lane => "_0 * _1",
        ("Divide", "vv") => "_0 / _1",
        ("And", "vv") => "_0 & _1",
        ("Or", "vv") => "_0 | _1",
        ("Xor", "vv") => "_0 ^ _1",
        ("Sqrt", "v") => $"{call.Vector}.Sqrt(_0)",
        ("Min" or "Max", "vv") when !call.Lane.IsFloat => $"{call.Vector}.{call.Name}(_0, _1)",
        ("AddSaturate" or "SubtractSaturate", "vv") when call.Operands[1].Lane == call.Lane => Saturating(call),
        ("Abs", "v") => Absolute(call),
        ("CompareEqual", "vv") => $"{call.Vector}.Equals(_0, _1)",
        ("CompareGreaterThan" or "CompareGreaterThanOrEqual" or "CompareLessThan" or "CompareLessThanOrEqual", "vv") =>
            $"{call.Vector}.{call.Name.Substring("Compare".Length)}(_0, _1)",
        ("ShiftLeftLogical" or "ShiftRightLogical" or "ShiftRightArithmetic", "vs") => Shift(call),
        ("Floor" or "RoundToNegativeInfinity", "v") => $"{call.Vector}.Floor(_0)",
        ("Ceiling" or "RoundToPositiveInfinity", "v") => $"{call.Vector}.Ceiling(_0)",
        ("RoundToNearestInteger" or "RoundToNearest", "v") => Since(9, $"{call.Vector}.Round(_0)"),
        ("RoundToZero", "v") => Since(9, $"{call.Vector}.Truncate(_0)"),
        ("Extract", "vs") when call.Immediate < call.Count => "_0.GetElement(_1)",
        _ => null,
    };

    private static PortableEquivalent? Scalar(Instruction call) => (call.Name, call.Shape) switch
    {
        ("PopCount" or "LeadingZeroCount" or "TrailingZeroCount", "s") when !call.Lane.IsSigned =>
            $"{(call.Result == Lane.Int32 ? "" : $"({call.Result.Keyword})")}BitOperations.{call.Name}(_0)",
        ("Crc32" or "ComputeCrc32C", "ss") when call.Lane.Bits == 32 => Since(8, "BitOperations.Crc32C(_0, _1)"),
        ("Crc32" or "ComputeCrc32C", "ss") => Since(8, "(ulong)BitOperations.Crc32C(uint.CreateTruncating(_0), _1)"),
        ("AndNot", "ss") => "~_0 & _1",
        ("ResetLowestSetBit", "s") => call.IsChecked ? "_0 & unchecked(_0 - 1)" : "_0 & (_0 - 1)",
        ("MultiplyNoFlags", "ssp") when call.Lane.Bits == 64 => "Math.BigMul(_0, _1, out *_2)",
        ("MultiplyNoFlags" or "MultiplyHigh", "ss") when call.Lane.Bits == 64 =>
            $"Math.BigMul(_0, _1, out {call.Lane.Keyword} _)",
        _ => null,
    };

    private static PortableEquivalent Since(int runtime, string text) => new(text, runtime);

    private static PortableEquivalent Slower(PortableEquivalent equivalent) => equivalent with { IsSlower = true };

    private static PortableEquivalent LittleEndian(string text) => new(text) { AssumesLittleEndian = true };

    private static PortableEquivalent Saturating(Instruction call)
    {
        if (call.Runtime >= 10 || call.Lane.IsSigned)
        {
            return Since(10, $"{call.Vector}.{call.Name}(_0, _1)");
        }

        return Slower(call.Name == "AddSaturate"
            ? $"{call.Vector}.Min(_0, ~_1) + _1"
            : $"{call.Vector}.Max(_0, _1) - _1");
    }

    /// <summary>Before .NET 9 the software fallback of <c>Abs</c> throws for the smallest integer.</summary>
    private static PortableEquivalent Absolute(Instruction call)
    {
        string view = call.Result.From(call.Lane);
        if (call.Lane.IsFloat)
        {
            return $"{call.Vector}.Abs(_0){view}";
        }

        return call.Runtime >= 9
            ? Since(9, $"{call.Vector}.Abs(_0){view}")
            : Slower($"{call.Vector}.Max(_0, -_0){view}");
    }

    /// <summary>
    /// A count of the lane's size or more shifts every bit out, where .NET takes it modulo that size.
    /// </summary>
    private static PortableEquivalent Shift(Instruction call)
    {
        string method = $"{call.Vector}.{(call.Name == "ShiftLeftLogical" ? "ShiftLeft" : call.Name)}";
        int size = call.Lane.Bits;
        return (call.Immediate, KeepsSign: call.Name == "ShiftRightArithmetic") switch
        {
            ({ } count, _) when count < size => $"{method}(_0, _1)",
            (not null, true) => $"{method}(_0, {size - 1})",
            (not null, false) => new PortableEquivalent(call.Zero()) { Hazard = Hazards.OversizedShift(call) },
            (null, true) => Slower($"{method}(_0, _1 < {size} ? _1 : {size - 1})"),
            (null, false) => Slower($"_1 < {size} ? {method}(_0, _1) : {call.Zero()}"),
        };
    }

    private static PortableEquivalent Fused(Instruction call, string left, string right, string addend) =>
        Since(9, $"{call.Vector}.FusedMultiplyAdd({left}, {right}, {addend})") with { Hazard = Hazards.Fused };

    /// <summary>Flips the sign bit, as <c>-x</c> does not for zero on every version of .NET.</summary>
    private static string Negated(Instruction call, string operand) =>
        $"{operand} ^ {call.Vector}.Create({(call.Lane.Bits == 32 ? "-0f" : "-0d")})";

    private static string Widen(Instruction call, string operand, string half) =>
        call.Runtime >= 8 ? $"{call.Vector}.Widen{half}({operand})" : $"{call.Vector}.Widen({operand}).{half}";

    private static string Average(Instruction call) => $"(_0 | _1) - {call.Vector}.ShiftRightLogical(_0 ^ _1, 1)";
}
