using static Headroom.Analyzers.Rules.Simd.Permutations;

namespace Headroom.Analyzers.Rules.Simd;

internal static partial class IntrinsicTable
{
    private static PortableEquivalent? Arm(Instruction call) => ArmArithmetic(call) ?? ArmMoves(call);

    private static PortableEquivalent? ArmArithmetic(Instruction call) => (call.Name, call.Shape) switch
    {
        ("Not", "v") => "~_0",
        ("Negate", "v") when !call.Lane.IsFloat => "-_0",
        ("Negate", "v") => Slower(Negated(call, "_0")),
        ("BitwiseClear", "vv") => "Vector128.AndNot(_0, _1)",
        ("OrNot", "vv") => "_0 | ~_1",
        ("BitwiseSelect", "vvv") => "Vector128.ConditionalSelect(_0, _1, _2)",
        ("CompareTest", "vv") when !call.Lane.IsFloat => Slower($"~Vector128.Equals(_0 & _1, {call.Zero()})"),
        ("Min" or "Max", "vv") => Since(9, $"Vector128.{call.Name}(_0, _1)") with { Hazard = Hazards.MinMax },
        ("MultiplyAdd", "vvv") => Slower("_0 + (_1 * _2)"),
        ("MultiplySubtract", "vvv") => Slower("_0 - (_1 * _2)"),
        ("FusedMultiplyAdd", "vvv") => Fused(call, "_1", "_2", "_0"),
        ("AbsoluteDifference", "vv") when !call.Lane.IsSigned =>
            Slower("Vector128.Max(_0, _1) - Vector128.Min(_0, _1)"),
        ("FusedAddRoundedHalving", "vv") when !call.Lane.IsSigned => Slower(Average(call)),
        ("AddAcross", "v") => "Vector64.CreateScalar(Vector128.Sum(_0))",
        ("AddPairwise", "vv") => Pairwise(call, "+"),
        ("MinPairwise", "vv") when !call.Lane.IsFloat => Pairwise(call, "Min"),
        ("MaxPairwise", "vv") when !call.Lane.IsFloat => Pairwise(call, "Max"),
        ("ConvertToSingle", "v") => "Vector128.ConvertToSingle(_0)",
        ("ConvertToInt32RoundToZero", "v") =>
            Since(9, "Vector128.ConvertToInt32(_0)") with { Hazard = Hazards.Conversion },
        ("ZeroExtendWideningUpper", "v") when !call.Lane.IsSigned => Widen(call, "_0", "Upper"),
        ("SignExtendWideningUpper", "v") when call.Lane.IsSigned => Widen(call, "_0", "Upper"),
        ("ZeroExtendWideningLower", "h") when !call.Lane.IsSigned => Widen(call, "_0.ToVector128Unsafe()", "Lower"),
        ("SignExtendWideningLower", "h") when call.Lane.IsSigned => Widen(call, "_0.ToVector128Unsafe()", "Lower"),
        _ => null,
    };

    private static PortableEquivalent? ArmMoves(Instruction call) => (call.Name, call.Shape) switch
    {
        ("DuplicateToVector128", "s") => "Vector128.Create(_0)",
        ("LoadAndReplicateToVector128", "p") => "Vector128.Create(*_0)",
        ("DuplicateSelectedScalarToVector128", "vs") when call.Immediate is { } index => Permute(call, _ => index),
        ("Insert", "vss") when call.Operands[1].Constant < call.Count => "_0.WithElement(_1, _2)",
        ("VectorTableLookup", "vv") => Since(call.Operands[1].IsInPlace ? 7 : 10, "Vector128.Shuffle(_0, _1)"),
        ("ExtractVector128", "vvs") when call.Immediate is { } first && first < call.Count =>
            Permute(call, i => first + i),
        ("ZipLow", "vv") => Permute(call, i => (i / 2) + (i % 2 * call.Count)),
        ("ZipHigh", "vv") => Permute(call, i => ((call.Count + i) / 2) + (i % 2 * call.Count)),
        ("UnzipEven", "vv") => Permute(call, i => 2 * i),
        ("UnzipOdd", "vv") => Permute(call, i => (2 * i) + 1),
        ("TransposeEven", "vv") => Permute(call, i => (i & ~1) + (i % 2 * call.Count)),
        ("TransposeOdd", "vv") => Permute(call, i => (i | 1) + (i % 2 * call.Count)),
        ("ReverseElement8", "v") => Slower(Permute(call, i => i ^ ((call.Lane.Bits / 8) - 1), Lane.Byte)),
        ("ReverseElement16", "v") => Slower(Permute(call, i => i ^ ((call.Lane.Bits / 16) - 1), Lane.UInt16)),
        ("ReverseElement32", "v") => Slower(Permute(call, i => i ^ 1, Lane.UInt32)),
        _ => null,
    };
}
