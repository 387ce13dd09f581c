namespace Headroom.Analyzers.Core;

internal sealed partial class Capability
{
    /// <summary>Interpolation that formats in place. Without it, the values are boxed and a format is parsed.</summary>
    public static readonly Capability FastInterpolation =
        Api("System.Runtime.CompilerServices.DefaultInterpolatedStringHandler", null, core: 6)
            .And(Syntax(LanguageVersion.CSharp10));

    public static readonly Capability AsciiTests = Api("System.Char", "IsAsciiLetter", core: 7);

    /// <summary><c>Trim</c> and <c>Split</c> for one character, and <c>Contains</c> with a comparison.</summary>
    public static readonly Capability CharOverloads =
        Api("System.String", "Contains", core: 2.1, standard: 2.1, overload: method => method.Parameters.Length == 2);

    /// <summary>Spans that the framework itself takes. Few methods take those of the System.Memory package.</summary>
    public static readonly Capability TextSpans =
        Api("System.Int32", "Parse", core: 2.1, standard: 2.1, overload: method => method.Parameters[0].Type.IsSpan())
            .And(Syntax(LanguageVersion.CSharp7_3));

    /// <summary>The span overloads that came later, such as <c>Parse</c> with a provider and no style.</summary>
    public static readonly Capability LaterTextSpans = Api("System.ISpanParsable`1", null, core: 7).And(TextSpans);

    public static readonly Capability CaptureSpans =
        Api("System.Text.RegularExpressions.Capture", "ValueSpan", core: 6).And(TextSpans);

    /// <summary><c>text[start..]</c>.</summary>
    public static readonly Capability TextRanges =
        Api("System.Range", null, core: 3, standard: 2.1).And(Syntax(LanguageVersion.CSharp8));

    public static readonly Capability TextCount = Api("System.MemoryExtensions", "Count", core: 8).And(TextSpans);

    /// <summary>The <c>Split</c> of a span that is enumerated.</summary>
    public static readonly Capability SpanSplit =
        Api("System.MemoryExtensions+SpanSplitEnumerator`1", null, core: 9).And(TextRanges);

    /// <summary>The overload of <c>Create</c> for strings, and a collection expression to give it.</summary>
    public static readonly Capability StringSearchValues =
        Api("System.Buffers.SearchValues", "Create", core: 9, overload: method => method.Parameters.Length == 2)
            .And(Syntax(LanguageVersion.CSharp12));

    public static readonly Capability NullCheckCall = Api("System.ArgumentNullException", "ThrowIfNull", core: 6);

    public static readonly Capability Utf8Literals =
        Api("System.ReadOnlySpan`1", null, core: 2.1, standard: 2.1).And(Syntax(LanguageVersion.CSharp11));

    public static readonly Capability CharSearchValues =
        Api("System.Buffers.SearchValues", "Create", core: 8).And(TextSpans);
}
