using System.Numerics;

namespace Headroom.Analyzers.Semantics;

/// <summary>A set of the CPUs of a <see cref="CpuModel"/>, with one bit for each.</summary>
internal readonly record struct CpuSet(BigInteger Bits)
{
    public static CpuSet None => default;

    public bool IsEmpty => Bits.IsZero;

    public static CpuSet operator &(CpuSet left, CpuSet right) => new(left.Bits & right.Bits);

    public static CpuSet operator |(CpuSet left, CpuSet right) => new(left.Bits | right.Bits);

    public static CpuSet operator -(CpuSet left, CpuSet right) => new(left.Bits & ~right.Bits);

    public static CpuSet Of(int index) => new(BigInteger.One << index);

    public static CpuSet Union(IEnumerable<CpuSet> sets) => sets.Aggregate(None, (all, set) => all | set);

    public bool Overlaps(CpuSet other) => !(this & other).IsEmpty;

    public bool IsWithin(CpuSet other) => (this - other).IsEmpty;
}
