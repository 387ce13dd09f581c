namespace Headroom.Analyzers.Semantics;

/// <summary>The format providers that run none of the user's code.</summary>
internal static class Cultures
{
    /// <summary>Whether this is the invariant culture, or its format of numbers or dates.</summary>
    public static bool IsInvariant(IOperation provider) =>
        provider.WithoutImplicitConversions().Callee() is var member
        && (member.Is("System.Globalization.CultureInfo", "InvariantCulture")
            || member.Is("System.Globalization.NumberFormatInfo", "InvariantInfo")
            || member.Is("System.Globalization.DateTimeFormatInfo", "InvariantInfo"));

    /// <summary>Whether this is the culture that a call with no provider uses.</summary>
    public static bool IsCurrent(IOperation provider) =>
        provider.IsNullConstant()
        || provider.WithoutImplicitConversions().Callee().Is("System.Globalization.CultureInfo", "CurrentCulture");
}
