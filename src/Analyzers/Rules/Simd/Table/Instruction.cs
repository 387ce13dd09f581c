namespace Headroom.Analyzers.Rules.Simd;

/// <summary>A call of an intrinsic, as the table sees it.</summary>
/// <param name="Bits">The width of the vectors that its equivalent is to work on, or 0 if it has none.</param>
/// <param name="Result">The lane of the result, or of the first parameter if there is no result.</param>
/// <param name="Runtime">The newest version of .NET whose APIs the site can use.</param>
internal sealed record Instruction(
    string Set, string Name, int Bits, ImmutableArray<Operand> Operands, Lane Result, int Runtime)
{
    /// <summary>Whether its equivalent may be compiled with overflow checks.</summary>
    public bool IsChecked { get; init; }

    /// <inheritdoc cref="PortWidth.InHalves"/>
    public bool InHalves { get; init; }

    /// <summary>The lane of the first parameter.</summary>
    public Lane Lane => Operands[0].Lane;

    /// <summary>The <see cref="Operand.Shape"/> of each parameter.</summary>
    public string Shape => new([.. Operands.Select(operand => operand.Shape)]);

    /// <summary>The class that has the cross-platform methods for its width.</summary>
    public string Vector => $"Vector{Bits}";

    public int Count => Bits / Lane.Bits;

    /// <summary>The value of the last argument, if it is known.</summary>
    public int? Immediate => (int?)Operands.Last().Constant;

    /// <summary>Whether an argument is a known count, index or selector, and not data.</summary>
    public bool IsControl(int operand)
    {
        int position = (Set, Name) == ("AdvSimd", "Insert") ? 1 : Operands.Length - 1;
        return Bits > 0 && operand == Math.Max(1, position) && Operands[operand].Constant is not null;
    }

    /// <summary>The same instruction with nothing known of its vectors, whose equivalent serves any call.</summary>
    public Instruction ForAnyVectors() => this with
    {
        Operands = Operands.Select(known => new Operand(known.Shape, known.Lane) { Constant = known.Constant })
            .ToImmutableArray(),
    };

    public string Zero(Lane? lane = null) => $"{Vector}<{(lane ?? Lane).Keyword}>.Zero";

    public string Broadcast(Lane lane, long value) => $"{Vector}.Create({lane.Literal(value)})";

    /// <summary>A constant vector. The first element's type picks the overload.</summary>
    public string Constant(Lane lane, IEnumerable<int> values)
    {
        var literals = values.Select((value, i) => (i == 0 ? lane : Lane.Int32).Literal(value));
        return $"{Vector}.Create({string.Join(", ", literals)})";
    }
}
