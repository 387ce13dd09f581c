namespace Headroom.Analyzers.Rules.Simd;

/// <summary>A call of an intrinsic, as the table sees it.</summary>
/// <param name="Bits">The width of its vectors, or of their narrower counterparts when the call is being narrowed.</param>
/// <param name="Lane">The lane of the first parameter.</param>
/// <param name="Result">The lane of the result, or of the first parameter if there is no result.</param>
/// <param name="Runtime">The newest version of .NET whose APIs the site can use.</param>
internal sealed record Instruction(string Set, string Name, int Bits, Lane Lane, Lane Result, ImmutableArray<Operand> Operands, int Runtime, bool IsChecked)
{
    /// <summary>One letter for each parameter: <c>v</c> for a vector, <c>h</c> for a narrower one, <c>p</c> for a pointer and <c>s</c> for a scalar.</summary>
    public string Shape => new([.. Operands.Select(operand => operand.Shape)]);

    public string V => $"Vector{Bits}";

    public int Count => Bits / Lane.Bits;

    /// <summary>The value of the last argument, if it is known.</summary>
    public int? Immediate => (int?)Operands[Operands.Length - 1].Constant;

    /// <summary>Whether an argument is a known count, index or selector, and not data.</summary>
    public bool IsControl(int operand) =>
        Bits > 0 && operand > 0 && operand == ((Set, Name) == ("AdvSimd", "Insert") ? 1 : Operands.Length - 1) && Operands[operand].Constant is not null;

    public string Zero(Lane? lane = null) => $"{V}<{(lane ?? Lane).Keyword}>.Zero";

    public string Splat(Lane lane, long value) => $"{V}.Create({lane.Literal(value)})";

    /// <summary>A constant vector. The first element's type picks the overload.</summary>
    public string Vector(Lane lane, IEnumerable<int> values) =>
        $"{V}.Create({string.Join(", ", values.Select((value, i) => (i == 0 ? lane : Lane.Int32).Literal(value)))})";
}

/// <summary>What is known about an argument of an intrinsic.</summary>
internal sealed record Operand(char Shape, Lane Lane)
{
    public long? Constant { get; init; }

    public bool IsZero { get; init; }

    /// <summary>Whether it is the same variable as the first argument.</summary>
    public bool RepeatsFirst { get; init; }

    /// <summary>For the result of a comparison, the size in bits of the lanes that are all ones or all zeros, and otherwise 0.</summary>
    public int MaskBits { get; init; }

    /// <summary>The bytes of a constant vector.</summary>
    public IReadOnlyList<int>? Bytes { get; init; }

    /// <summary>Whether the constant is written in place, where every JIT sees it.</summary>
    public bool IsInPlace { get; init; }

    /// <summary>The bits that may be set in any of its bytes.</summary>
    public int PossibleBits { get; init; } = 0xFF;
}
