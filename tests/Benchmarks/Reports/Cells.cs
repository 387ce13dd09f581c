using System.Globalization;
using Headroom.Benchmarks.Results;

namespace Headroom.Benchmarks.Reports;

/// <summary>Figures as text, the same in every culture.</summary>
internal static class Cells
{
    public const string NotMeasured = "not measured";

    public static string Size(int size) => size == 0 ? "" : Count(size);

    public static string Count(double count) => Format(count, 0);

    public static string Ratio(double gain) => Format(gain, Decimals(gain)) + "×";

    public static string Gain(CaseTiming? timing)
    {
        if (timing is null)
        {
            return NotMeasured;
        }

        if (double.IsNaN(timing.Error))
        {
            return Ratio(timing.Gain);
        }

        // Rounding an error down would claim more than was measured.
        int decimals = Decimals(timing.Gain);
        double scale = Math.Pow(10, decimals);
        double error = Math.Max(1, Math.Ceiling(Math.Round(timing.Error * scale, 6))) / scale;
        return $"{Ratio(timing.Gain)} ± {Format(error, decimals)}";
    }

    public static string Time(Change nanoseconds)
    {
        (double unit, string name) = Math.Min(nanoseconds.Before, nanoseconds.After) switch
        {
            >= 1e6 => (1e6, "ms"),
            >= 1e3 => (1e3, "µs"),
            _ => (1, "ns"),
        };
        string InUnit(double value) => Format(value / unit, value / unit < 100 ? 1 : 0);
        return $"{InUnit(nanoseconds.Before)} → {InUnit(nanoseconds.After)} {name}";
    }

    public static string Bytes(Change bytes) =>
        bytes.Before == bytes.After ? $"{Count(bytes.Before)} B" : $"{Count(bytes.Before)} → {Count(bytes.After)} B";

    private static int Decimals(double gain) => gain < 9.995 ? 2 : 1;

    private static string Format(double value, int decimals) =>
        value.ToString($"N{decimals}", CultureInfo.InvariantCulture);
}
