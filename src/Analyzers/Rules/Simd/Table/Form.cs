namespace Headroom.Analyzers.Rules.Simd;

/// <summary>A cross-platform expression that gives exactly the result of an intrinsic.</summary>
/// <param name="Template">C# in which <c>_0</c>, <c>_1</c> and <c>_2</c> stand for the arguments.</param>
/// <param name="Since">The first version of .NET on which it is exact and runs as vector code.</param>
internal sealed record Form(string Template, int Since = 7)
{
    /// <summary>Whether the intrinsic is faster on its own architecture, so that a port has to keep it there.</summary>
    public bool IsSlower { get; init; }

    /// <summary>Why scalar code may not give the same result as this instruction, or null if it is expected to.</summary>
    public string? Hazard { get; init; }

    public Form Slower => this with { IsSlower = true };

    /// <summary>The arguments in the order in which the template evaluates them, with repeats.</summary>
    public List<int> Order
    {
        get
        {
            var order = new List<int>();
            for (int i = 1; i < Template.Length; i++)
            {
                if (Template[i - 1] == '_' && char.IsDigit(Template[i]))
                {
                    order.Add(Template[i] - '0');
                }
            }

            return order;
        }
    }

    public static implicit operator Form(string template) => new(template);
}

/// <summary>The floating-point operations for which a vector path and its scalar fallback are not assumed to agree.</summary>
internal static class Hazards
{
    public const string Fused = "a fused multiply-add rounds once, and the fallback may round twice";
    public const string MinMax = "the fallback may treat NaN and negative zero differently in a minimum or maximum";
    public const string Conversion = "the fallback may convert NaN and values out of range differently";
    public const string Reduction = "the fallback adds floating-point values in another order";
    public const string Native = "the result of a Native or Estimate method depends on the processor";
}
