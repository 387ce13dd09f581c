namespace Headroom.Analyzers.Rules.Strings;

/// <summary>A set of characters. Those beyond ASCII are either all in it or all out.</summary>
/// <param name="Low">One bit for each of the characters 0 to 63.</param>
/// <param name="High">One bit for each of the characters 64 to 127.</param>
internal readonly record struct AsciiSet(ulong Low, ulong High, bool HasRest)
{
    private static readonly AsciiSet Digits = Range('0', '9');
    private static readonly AsciiSet Letters = Range('a', 'z') | Range('A', 'Z');

    private static readonly Dictionary<AsciiSet, string> Methods = new()
    {
        [Digits] = "IsAsciiDigit",
        [Range('a', 'z')] = "IsAsciiLetterLower",
        [Range('A', 'Z')] = "IsAsciiLetterUpper",
        [Letters] = "IsAsciiLetter",
        [Letters | Digits] = "IsAsciiLetterOrDigit",
        [Digits | Range('a', 'f')] = "IsAsciiHexDigitLower",
        [Digits | Range('A', 'F')] = "IsAsciiHexDigitUpper",
        [Digits | Range('a', 'f') | Range('A', 'F')] = "IsAsciiHexDigit",
    };

    /// <summary>The method of <c>char</c> that tests for this set, or its opposite if <see cref="HasRest"/>.</summary>
    public string? Method => Methods.TryGetValue(HasRest ? ~this : this, out string? name) ? name : null;

    public static AsciiSet operator |(AsciiSet a, AsciiSet b) =>
        new(a.Low | b.Low, a.High | b.High, a.HasRest | b.HasRest);

    public static AsciiSet operator &(AsciiSet a, AsciiSet b) => ~(~a | ~b);

    public static AsciiSet operator ~(AsciiSet set) => new(~set.Low, ~set.High, !set.HasRest);

    /// <summary>The characters <c>c</c> for which <c>c relation bound</c> holds. Null beyond ASCII.</summary>
    public static AsciiSet? Where(BinaryOperatorKind relation, long bound) => relation switch
    {
        _ when bound is < 0 or > 127 => null,
        BinaryOperatorKind.LessThan => Range(0, bound - 1),
        BinaryOperatorKind.LessThanOrEqual => Range(0, bound),
        BinaryOperatorKind.GreaterThan => ~Range(0, bound),
        BinaryOperatorKind.GreaterThanOrEqual => ~Range(0, bound - 1),
        BinaryOperatorKind.Equals => Range(bound, bound),
        BinaryOperatorKind.NotEquals => ~Range(bound, bound),
        _ => null,
    };

    private static AsciiSet Range(long first, long last) =>
        new(Bits(first, last), Bits(first - 64, last - 64), HasRest: false);

    private static ulong Bits(long first, long last) => LowestBits(last + 1) & ~LowestBits(first);

    private static ulong LowestBits(long count) => count switch
    {
        <= 0 => 0,
        >= 64 => ulong.MaxValue,
        _ => (1UL << (int)count) - 1,
    };
}
