namespace Headroom.Analyzers.Rules.Simd;

internal static partial class IntrinsicTable
{
    private static Form? Arm(Instruction c) => (c.Name, c.Shape) switch
    {
        ("Not", "v") => "~_0",
        ("Negate", "v") when !c.Lane.IsFloat => "-_0",
        ("Negate", "v") => new Form(Negated(c, "_0")).Slower,
        ("BitwiseClear", "vv") => "Vector128.AndNot(_0, _1)",
        ("OrNot", "vv") => "_0 | ~_1",
        ("BitwiseSelect", "vvv") => "Vector128.ConditionalSelect(_0, _1, _2)",
        ("CompareTest", "vv") when !c.Lane.IsFloat => new Form($"~Vector128.Equals(_0 & _1, {c.Zero()})").Slower,
        ("Min" or "Max", "vv") => new Form($"Vector128.{c.Name}(_0, _1)", Since: 9) { Hazard = Hazards.MinMax },
        ("MultiplyAdd", "vvv") => new Form("_0 + (_1 * _2)").Slower,
        ("MultiplySubtract", "vvv") => new Form("_0 - (_1 * _2)").Slower,
        ("FusedMultiplyAdd", "vvv") => Fused(c, "_1", "_2", "_0"),
        ("AbsoluteDifference", "vv") when !c.Lane.IsSigned => new Form("Vector128.Max(_0, _1) - Vector128.Min(_0, _1)").Slower,
        ("FusedAddRoundedHalving", "vv") when !c.Lane.IsSigned => new Form("(_0 | _1) - Vector128.ShiftRightLogical(_0 ^ _1, 1)").Slower,
        ("AddAcross", "v") => "Vector64.CreateScalar(Vector128.Sum(_0))",
        ("AddPairwise", "vv") => Pairwise(c, "{0} + {1}"),
        ("MinPairwise" or "MaxPairwise", "vv") when !c.Lane.IsFloat => Pairwise(c, $"Vector128.{c.Name.Substring(0, 3)}({{0}}, {{1}})"),
        ("DuplicateToVector128", "s") => "Vector128.Create(_0)",
        ("LoadAndReplicateToVector128", "p") => "Vector128.Create(*_0)",
        ("DuplicateSelectedScalarToVector128", "vs") when c.Immediate is { } index => Permute(c, _ => index),
        ("Insert", "vss") when c.Operands[1].Constant < c.Count => "_0.WithElement(_1, _2)",
        ("ConvertToSingle", "v") => "Vector128.ConvertToSingle(_0)",
        ("ConvertToInt32RoundToZero", "v") => new Form("Vector128.ConvertToInt32(_0)", Since: 9) { Hazard = Hazards.Conversion },
        ("ZeroExtendWideningUpper" or "SignExtendWideningUpper", "v") when c.Lane.IsSigned == (c.Name[0] == 'S') => Widen(c, "_0", "Upper"),
        ("ZeroExtendWideningLower" or "SignExtendWideningLower", "h") when c.Lane.IsSigned == (c.Name[0] == 'S') => Widen(c, "_0.ToVector128Unsafe()", "Lower"),
        ("VectorTableLookup", "vv") => new Form("Vector128.Shuffle(_0, _1)", Since: c.Operands[1].IsInPlace ? 7 : 10),
        ("ExtractVector128", "vvs") when c.Immediate is { } first && first < c.Count => Permute(c, i => first + i),
        ("ZipLow", "vv") => Permute(c, i => (i / 2) + (i % 2 * c.Count)),
        ("ZipHigh", "vv") => Permute(c, i => ((c.Count + i) / 2) + (i % 2 * c.Count)),
        ("UnzipEven", "vv") => Permute(c, i => 2 * i),
        ("UnzipOdd", "vv") => Permute(c, i => (2 * i) + 1),
        ("TransposeEven", "vv") => Permute(c, i => (i & ~1) + (i % 2 * c.Count)),
        ("TransposeOdd", "vv") => Permute(c, i => (i | 1) + (i % 2 * c.Count)),
        ("ReverseElement8", "v") => Permute(c, i => i ^ ((c.Lane.Bits / 8) - 1), Lane.Byte).Slower,
        ("ReverseElement16", "v") => Permute(c, i => i ^ ((c.Lane.Bits / 16) - 1), Lane.UInt16).Slower,
        ("ReverseElement32", "v") => Permute(c, i => i ^ 1, Lane.UInt32).Slower,
        _ => null,
    };
}
