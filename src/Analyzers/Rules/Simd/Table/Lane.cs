namespace Headroom.Analyzers.Rules.Simd;

/// <summary>The element type of a vector.</summary>
/// <param name="Name">The framework's name, as in <c>AsInt32</c>.</param>
internal sealed record Lane(string Keyword, string Name, int Bits, bool IsSigned, bool IsFloat = false)
{
    public static readonly Lane Byte = new("byte", "Byte", 8, IsSigned: false);
    public static readonly Lane SByte = new("sbyte", "SByte", 8, IsSigned: true);
    public static readonly Lane UInt16 = new("ushort", "UInt16", 16, IsSigned: false);
    public static readonly Lane Int16 = new("short", "Int16", 16, IsSigned: true);
    public static readonly Lane UInt32 = new("uint", "UInt32", 32, IsSigned: false);
    public static readonly Lane Int32 = new("int", "Int32", 32, IsSigned: true);
    public static readonly Lane UInt64 = new("ulong", "UInt64", 64, IsSigned: false);
    public static readonly Lane Int64 = new("long", "Int64", 64, IsSigned: true);
    public static readonly Lane Single = new("float", "Single", 32, IsSigned: true, IsFloat: true);
    public static readonly Lane Double = new("double", "Double", 64, IsSigned: true, IsFloat: true);

    /// <summary>In the order of <see cref="SpecialType"/>.</summary>
    private static readonly Lane[] Integers = [SByte, Byte, Int16, UInt16, Int32, UInt32, Int64, UInt64];

    public Lane Signed => Integer(Bits, signed: true);

    public Lane Unsigned => Integer(Bits, signed: false);

    public long Min => IsSigned ? -1L << (Bits - 1) : 0;

    /// <summary>The largest value of an integer lane of up to 32 bits.</summary>
    public long Max => (1L << (IsSigned ? Bits - 1 : Bits)) - 1;

    public static Lane Integer(int bits, bool signed) =>
        Integers.First(lane => lane.Bits == bits && lane.IsSigned == signed);

    /// <summary>The lane of a number, or of the elements of a vector, pointer, array or span.</summary>
    public static Lane? Of(ITypeSymbol? type) => type switch
    {
        IPointerTypeSymbol pointer => Of(pointer.PointedAtType),
        IArrayTypeSymbol array => Of(array.ElementType),
        INamedTypeSymbol { Arity: 1 } generic => Of(generic.TypeArguments[0]),
        { SpecialType: SpecialType.System_Char } => UInt16,
        { SpecialType: >= SpecialType.System_SByte and <= SpecialType.System_UInt64 and var integer } =>
            Integers[integer - SpecialType.System_SByte],
        { SpecialType: SpecialType.System_Single } => Single,
        { SpecialType: SpecialType.System_Double } => Double,
        _ => null,
    };

    /// <summary>A literal that has this type.</summary>
    public string Literal(long value)
    {
        string digits = value.ToString(System.Globalization.CultureInfo.InvariantCulture);
        return Keyword switch
        {
            "int" => digits,
            "uint" => digits + "u",
            "long" => digits + "L",
            "ulong" => digits + "UL",
            _ => $"({Keyword}){digits}",
        };
    }

    /// <summary>
    /// The call that views a vector of <paramref name="from"/> as one of this lane, if it is not one.
    /// </summary>
    public string From(Lane from) => from == this ? "" : $".As{Name}()";
}
