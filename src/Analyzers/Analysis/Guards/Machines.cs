using System.Numerics;

namespace Headroom.Analyzers.Analysis;

/// <summary>A set of the processors of a <see cref="MachineModel"/>, one bit for each.</summary>
internal readonly record struct Machines(BigInteger Bits)
{
    public static Machines None => default;

    public bool IsEmpty => Bits.IsZero;

    public static Machines operator &(Machines left, Machines right) => new(left.Bits & right.Bits);

    public static Machines operator |(Machines left, Machines right) => new(left.Bits | right.Bits);

    public static Machines operator -(Machines left, Machines right) => new(left.Bits & ~right.Bits);

    public bool Overlaps(Machines other) => !(this & other).IsEmpty;

    public bool IsWithin(Machines other) => (this - other).IsEmpty;
}

/// <summary>The machines on which a condition may be true, and those on which it may be false.</summary>
internal readonly record struct Outcome(Machines WhenTrue, Machines WhenFalse)
{
    /// <summary>Whether the machine alone decides the result.</summary>
    public bool IsDecided => !WhenTrue.Overlaps(WhenFalse);

    /// <summary>Whether some machine can only get one of the results.</summary>
    public bool DependsOnMachine => WhenTrue != WhenFalse && !WhenTrue.IsEmpty && !WhenFalse.IsEmpty;

    public static Outcome operator !(Outcome test) => new(test.WhenFalse, test.WhenTrue);

    public Outcome And(Outcome right) => new(WhenTrue & right.WhenTrue, WhenFalse | (WhenTrue & right.WhenFalse));

    public Outcome Or(Outcome right) => !(!this).And(!right);

    /// <summary>The outcome of a variable that holds either value.</summary>
    public Outcome Either(Outcome other) => new(WhenTrue | other.WhenTrue, WhenFalse | other.WhenFalse);
}
