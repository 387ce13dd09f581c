namespace Headroom.Analyzers.Rules.Simd;

/// <summary>What is known about an argument of an intrinsic.</summary>
/// <param name="Shape">
/// <c>v</c> for a vector, <c>h</c> for one of half the width, <c>p</c> for a pointer and <c>s</c> for a scalar.
/// </param>
internal sealed record Operand(char Shape, Lane Lane)
{
    /// <summary>The value of a scalar.</summary>
    public long? Constant { get; init; }

    /// <summary>The bytes of a constant vector.</summary>
    public IReadOnlyList<int>? Bytes { get; init; }

    /// <summary>Whether the constant vector is written in the call itself, where every JIT sees it.</summary>
    public bool IsInPlace { get; init; }

    /// <summary>Whether it is the same variable as the first argument.</summary>
    public bool RepeatsFirst { get; init; }

    /// <summary>For the result of a comparison, the size of the lanes that are all ones or all zeros. Else 0.</summary>
    public int MaskBits { get; init; }

    /// <summary>The bits that may be set in any of its bytes.</summary>
    public int PossibleBits { get; init; } = 0xFF;

    public bool IsZero => Bytes?.All(value => value == 0) == true;

    /// <summary>An argument of which only the type is known, or null if that holds no numbers.</summary>
    /// <param name="width">The width of the intrinsic's widest vector.</param>
    public static Operand? Of(ITypeSymbol type, int width)
    {
        char shape = Vectors.WidthOf(type) switch
        {
            0 => type is IPointerTypeSymbol ? 'p' : 's',
            var own => own == width ? 'v' : 'h',
        };
        return Lane.Of((type as INamedTypeSymbol)?.EnumUnderlyingType ?? type) is { } lane ? new(shape, lane) : null;
    }
}
