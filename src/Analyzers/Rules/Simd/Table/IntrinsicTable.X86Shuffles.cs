using static Headroom.Analyzers.Rules.Simd.Permutations;

namespace Headroom.Analyzers.Rules.Simd;

internal static partial class IntrinsicTable
{
    private static PortableEquivalent? X86Shuffles(Instruction call) => (call.Name, call.Shape, call.Immediate) switch
    {
        ("Shuffle", "vv", _) => ByteShuffle(call),
        ("PermuteVar8x32", "vv", _) =>
            Slower(Since(10, $"Vector256.Shuffle(_0, _1 & {call.Broadcast(call.Operands[1].Lane, 7)})")),
        ("UnpackLow", "vv", _) when IsZeroExtension(call) =>
            LittleEndian($"{Widen(call, $"_0{call.Lane.Unsigned.From(call.Lane)}", "Lower")}.As{call.Lane.Name}()"),
        ("UnpackLow", "vv", _) => Slower(PermuteHalves(call, (i, n) => (i / 2) + (i % 2 * n))),
        ("UnpackHigh", "vv", _) => Slower(PermuteHalves(call, (i, n) => ((n + i) / 2) + (i % 2 * n))),
        ("Shuffle" or "Permute", "vs", { } order) when call.Lane.Bits == 32 =>
            PermuteHalves(call, (i, _) => Field(order, i)),
        ("Shuffle", "vvs", { } order) when call.Lane.Bits == 32 =>
            PermuteHalves(call, (i, _) => Field(order, i) + (i / 2 * 4)),
        ("Permute", "vs", { } order) => Permute(call, i => (i & ~1) + ((order >> i) & 1)),
        ("Shuffle", "vvs", { } order) => Permute(call, i => (i & ~1) + ((order >> i) & 1) + (i % 2 * call.Count)),
        ("ShuffleLow", "vs", { } order) => PermuteHalves(call, (i, _) => i < 4 ? Field(order, i) : i),
        ("ShuffleHigh", "vs", { } order) => PermuteHalves(call, (i, _) => i < 4 ? i : 4 + Field(order, i - 4)),
        ("Permute4x64", "vs", { } order) => Permute(call, i => Field(order, i)),
        ("Permute2x128", "vvs", { } order) => Permute(call, i => LaneOfChosenHalf(order, i), Lane.Int64),
        ("ShiftLeftLogical128BitLane", "vs", { } count) => PermuteHalves(call, (i, _) => i - count, Lane.Byte),
        ("ShiftRightLogical128BitLane", "vs", { } count) =>
            PermuteHalves(call, (i, n) => i + count < n ? i + count : Zero, Lane.Byte),
        ("AlignRight", "vvs", { } count) => PermuteHalves(call, (i, n) => (i + count) ^ n, Lane.Byte),
        ("MoveHighToLow", "vv", _) => Permute(call, i => i < 2 ? 6 + i : i),
        ("MoveLowToHigh", "vv", _) => Permute(call, i => i < 2 ? i : 2 + i),
        ("MoveScalar", "vv", _) => Permute(call, i => i == 0 ? call.Count : i),
        ("MoveScalar", "v", _) => Permute(call, i => i == 0 ? 0 : Zero),
        ("MoveAndDuplicate" or "MoveLowAndDuplicate" or "DuplicateEvenIndexed", "v", _) => Permute(call, i => i & ~1),
        ("MoveHighAndDuplicate" or "DuplicateOddIndexed", "v", _) => Permute(call, i => i | 1),
        _ => null,
    };

    private static bool IsZeroExtension(Instruction unpack) =>
        unpack is { Bits: 128, Lane: { IsFloat: false, Bits: < 64 } } && unpack.Operands[1].IsZero;

    /// <summary>One of the four two-bit fields of a control byte.</summary>
    private static int Field(int order, int index) => (order >> (2 * index)) & 3;

    /// <summary>Each four bits of the control byte choose one of four halves, or zero with their top bit.</summary>
    private static int LaneOfChosenHalf(int order, int index)
    {
        int choice = order >> (index / 2 * 4);
        return (choice & 8) == 0 ? (2 * (choice & 3)) + (index % 2) : Zero;
    }

    /// <summary>x86 ignores bits 4 to 6 of an index, and stays within its half.</summary>
    private static PortableEquivalent ByteShuffle(Instruction call)
    {
        var indices = call.Operands[1];
        bool areInRange = indices.Bytes?.All(index => index is < 16 or >= 128) ?? (indices.PossibleBits & 0x70) == 0;
        bool servesAsItIs = call.Bits == 128 && areInRange;
        if (indices is { IsInPlace: true, Bytes: { } bytes } && bytes.Count >= call.Count)
        {
            return servesAsItIs
                ? "Vector128.Shuffle(_0, _1)"
                : Permute(call, i => bytes[i] >= 128 ? Zero : (i & 16) + (bytes[i] & 15));
        }

        string control = servesAsItIs ? "_1" : $"_1 & {call.Vector}.Create((byte)0x8F){call.Lane.From(Lane.Byte)}";
        if (call.Bits > 128)
        {
            string upper = $"Vector128.Create({call.Lane.Literal(16)})";
            control = $"({control}) | Vector256.Create(Vector128<{call.Lane.Keyword}>.Zero, {upper})";
        }

        // A shuffle by a variable became vector code in .NET 10.
        return Slower(Since(10, $"{call.Vector}.Shuffle(_0, {control})"));
    }
}
