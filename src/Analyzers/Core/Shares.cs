using System.Globalization;

namespace Headroom.Analyzers.Core;

/// <summary>A member's part of a workload, each in per cent.</summary>
internal readonly record struct Shares(double Time, double Allocation, double Exceptions)
{
    /// <summary>A guess at the time to be gained, for ranking. Allocating and throwing take time too.</summary>
    public double Weight => Time + (Allocation / 4) + (Exceptions / 10);

    /// <summary>As in "12% of time and 40% of allocation".</summary>
    public override string ToString()
    {
        (double Share, string Of)[] parts = [(Time, "time"), (Allocation, "allocation"), (Exceptions, "exceptions")];
        return string.Join(" and ", parts.Where(part => part.Share >= 1).Select(part =>
            $"{part.Share.ToString("0", CultureInfo.InvariantCulture)}% of {part.Of}"));
    }
}
