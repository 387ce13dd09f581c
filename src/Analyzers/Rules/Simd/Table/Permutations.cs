namespace Headroom.Analyzers.Rules.Simd;

/// <summary>Writes any fixed rearrangement of the lanes of one or two vectors as calls of <c>Shuffle</c>.</summary>
internal static class Permutations
{
    /// <summary>The index that stands for a lane of zeros.</summary>
    public const int Zero = -1;

    /// <summary>Picks each lane of the result from the arguments laid end to end.</summary>
    /// <param name="source">From the index of a lane of the result to that of its source.</param>
    /// <param name="lane">What is moved, if that is not the call's own lane.</param>
    public static PortableEquivalent Permute(Instruction call, Func<int, int> source, Lane? lane = null)
    {
        lane ??= call.Lane;
        int count = call.Bits / lane.Bits;
        int[] indices = [.. Enumerable.Range(0, count).Select(i => Simplify(source(i), count, call))];
        string[] vectors = [$"_0{lane.From(call.Lane)}", $"_1{lane.From(call.Lane)}"];
        var shuffles = Shuffles(call, lane, vectors, indices);
        string view = call.Result.From(lane);
        string text = shuffles.Count switch
        {
            0 => call.Zero(call.Result),
            1 => shuffles[0] + view,
            _ when view.Length == 0 => string.Join(" | ", shuffles),
            _ => $"({string.Join(" | ", shuffles)}){view}",
        };
        return new(text)
        {
            IsSlower = shuffles.Count > 1 || (shuffles.Count == 1 && !IsAsFastAsIntrinsic(call, lane, indices)),
            AssumesLittleEndian = lane.Bits != call.Lane.Bits,
        };
    }

    /// <summary>A <see cref="Permute"/> that treats each 128 bits on their own, as most x86 instructions do.</summary>
    /// <param name="source">
    /// From the index of a lane in its 128 bits and the number of lanes in them, to an index into the two arguments'
    /// 128 bits laid end to end.
    /// </param>
    public static PortableEquivalent PermuteHalves(Instruction call, Func<int, int, int> source, Lane? lane = null)
    {
        int half = 128 / (lane ?? call.Lane).Bits;
        int count = half * call.Bits / 128;
        return Permute(call, InWholeVector, lane);

        int InWholeVector(int i)
        {
            int index = source(i % half, half);
            return index < 0 || index >= 2 * half ? Zero : (index / half * count) + (i / half * half) + (index % half);
        }
    }

    /// <summary>Combines each even lane with the odd one beside it, for one argument and then for the other.</summary>
    /// <param name="operation">An operator, or the name of a cross-platform method.</param>
    public static PortableEquivalent Pairwise(Instruction call, string operation)
    {
        string even = PermuteHalves(call, (i, _) => 2 * i).Text;
        string odd = PermuteHalves(call, (i, _) => (2 * i) + 1).Text;
        string text = operation is "+" or "-"
            ? $"{Grouped(even)} {operation} {Grouped(odd)}"
            : $"{call.Vector}.{operation}({even}, {odd})";
        return new(text) { IsSlower = true, Hazard = call.Lane.IsFloat ? Hazards.Reduction : null };

        static string Grouped(string lanes) => lanes.Contains('|') ? $"({lanes})" : lanes;
    }

    /// <summary>Leaves out an argument that is zero, or that is the first one again.</summary>
    private static int Simplify(int index, int count, Instruction call)
    {
        if (index < 0 || call.Operands[index / count].IsZero)
        {
            return Zero;
        }

        return call.Operands[index / count].RepeatsFirst ? index % count : index;
    }

    /// <summary>
    /// One shuffle for each vector that is used. An index out of range gives zero, so they can be or-ed.
    /// </summary>
    private static List<string> Shuffles(Instruction call, Lane lane, string[] vectors, int[] indices)
    {
        int count = indices.Length;
        var indexLane = lane.IsFloat ? lane.Signed : lane;
        int outOfRange = indexLane.IsSigned ? -1 : 255;
        bool IsIn(int vector, int index) => index != Zero && index / count == vector;
        return
        [
            .. from vector in Enumerable.Range(0, vectors.Length)
               where indices.Any(index => IsIn(vector, index))
               let own = indices.Select(index => IsIn(vector, index) ? index % count : outOfRange)
               select $"{call.Vector}.Shuffle({vectors[vector]}, {call.Constant(indexLane, own)})",
        ];
    }

    /// <summary>
    /// Whether the JIT makes one instruction of the shuffle, with no more operands than the original.
    /// </summary>
    private static bool IsAsFastAsIntrinsic(Instruction call, Lane lane, int[] indices) => lane.Bits switch
    {
        _ when call.Bits > 128 => false,
        8 => true,
        16 => false,
        _ => !indices.Contains(Zero),
    };
}
