namespace Headroom.Analyzers.Rules.Strings;

/// <summary>The characters that pass a test. Those beyond ASCII are either all in it or all out.</summary>
internal readonly record struct AsciiSet(ulong Low, ulong High, bool HasRest)
{
    private static readonly AsciiSet Digits = Range('0', '9');
    private static readonly AsciiSet Letters = Range('a', 'z') | Range('A', 'Z');

    private static readonly (AsciiSet Set, string Name)[] Methods =
    [
        (Digits, "IsAsciiDigit"),
        (Range('a', 'z'), "IsAsciiLetterLower"),
        (Range('A', 'Z'), "IsAsciiLetterUpper"),
        (Letters, "IsAsciiLetter"),
        (Letters | Digits, "IsAsciiLetterOrDigit"),
        (Digits | Range('a', 'f'), "IsAsciiHexDigitLower"),
        (Digits | Range('A', 'F'), "IsAsciiHexDigitUpper"),
        (Digits | Range('a', 'f') | Range('A', 'F'), "IsAsciiHexDigit"),
    ];

    /// <summary>The method of <c>char</c> that tests for this set, or for its opposite if <see cref="HasRest"/>.</summary>
    public string? Method => (HasRest ? ~this : this) is var set ? Array.Find(Methods, method => method.Set.Low == set.Low && method.Set.High == set.High).Name : null;

    public static AsciiSet operator |(AsciiSet a, AsciiSet b) => new(a.Low | b.Low, a.High | b.High, a.HasRest | b.HasRest);

    public static AsciiSet operator &(AsciiSet a, AsciiSet b) => ~(~a | ~b);

    public static AsciiSet operator ~(AsciiSet set) => new(~set.Low, ~set.High, !set.HasRest);

    /// <summary>The characters <c>c</c> for which <c>c relation bound</c> holds, or null if the bound is no ASCII constant.</summary>
    public static AsciiSet? Where(BinaryOperatorKind relation, IOperation bound) => bound.IntegerConstant() is not (>= 0 and < 128 and long value) ? null : relation switch
    {
        BinaryOperatorKind.LessThan => Range(0, value - 1),
        BinaryOperatorKind.LessThanOrEqual => Range(0, value),
        BinaryOperatorKind.GreaterThan => ~Range(0, value),
        BinaryOperatorKind.GreaterThanOrEqual => ~Range(0, value - 1),
        BinaryOperatorKind.Equals => Range(value, value),
        BinaryOperatorKind.NotEquals => ~Range(value, value),
        _ => null,
    };

    private static AsciiSet Range(long first, long last) => new(Below(last + 1) & ~Below(first), Below(last + 1 - 64) & ~Below(first - 64), false);

    private static ulong Below(long count) => count <= 0 ? 0 : count >= 64 ? ulong.MaxValue : (1UL << (int)count) - 1;
}
