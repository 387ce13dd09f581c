namespace Headroom.Analyzers.Analysis;

internal sealed partial class Capability
{
    /// <summary>Interpolation that formats in place. Without it, an interpolated string boxes its values and parses a format.</summary>
    public static readonly Capability FastInterpolation =
        Api("System.Runtime.CompilerServices.DefaultInterpolatedStringHandler", null, core: 6).And(Syntax(LanguageVersion.CSharp10));
}
