namespace Headroom.Analyzers.Analysis;

internal sealed partial class Capability
{
    /// <summary>Interpolation that formats in place. Without it, an interpolated string boxes its values and parses a format.</summary>
    public static readonly Capability FastInterpolation =
        Api("System.Runtime.CompilerServices.DefaultInterpolatedStringHandler", null, core: 6).And(Syntax(LanguageVersion.CSharp10));

    public static readonly Capability AsciiTests = Api("System.Char", "IsAsciiLetter", core: 7);

    /// <summary>The overloads of <c>Trim</c>, <c>Split</c> and <c>Contains</c> that take one character, and <c>Contains</c> with a comparison.</summary>
    public static readonly Capability CharOverloads = Api("System.String", "Contains", core: 2.1, standard: 2.1, overload: method => method.Parameters.Length == 2);

    /// <summary>Spans that the framework itself takes. Those of the System.Memory package are slower, and few methods accept them.</summary>
    public static readonly Capability TextSpans =
        Api("System.Int32", "Parse", core: 2.1, standard: 2.1, overload: method => method.Parameters[0].Type.IsSpan()).And(Syntax(LanguageVersion.CSharp7_3));

    /// <summary>The span overloads that came later, such as <c>Parse</c> with a provider and no style.</summary>
    public static readonly Capability LaterTextSpans = Api("System.ISpanParsable`1", null, core: 7).And(TextSpans);

    public static readonly Capability Utf8Literals = Api("System.ReadOnlySpan`1", null, core: 2.1, standard: 2.1).And(Syntax(LanguageVersion.CSharp11));

    public static readonly Capability CharSearchValues = Api("System.Buffers.SearchValues", "Create", core: 8).And(TextSpans);
}
