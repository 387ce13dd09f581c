namespace Headroom.Analyzers.Rules.Simd;

/// <summary>The operations for which a vector path and its scalar fallback are not assumed to agree.</summary>
internal static class Hazards
{
    public const string Fused = "a fused multiply-add rounds once, and the fallback may round twice";
    public const string MinMax = "the fallback may treat NaN and negative zero differently in a minimum or maximum";
    public const string Conversion = "the fallback may convert NaN and values out of range differently";
    public const string Reduction = "the fallback adds floating-point values in another order";
    public const string Native = "the result of a Native or Estimate method depends on the processor";

    public static string OversizedShift(Instruction shift) =>
        $"{shift.Name} by {shift.Immediate} empties {shift.Lane.Bits}-bit lanes, "
        + "which looks like a mistake that the fallback may not share";
}
