namespace Headroom.Analyzers.Core;

internal sealed partial class Capability
{
    /// <summary>C# 14, in which a method that is called on an array may be one for spans.</summary>
    public static readonly Capability ArraysAsSpans = Syntax((LanguageVersion)1400);

    public static readonly Capability SpanOfList =
        Api("System.Runtime.InteropServices.CollectionsMarshal", "AsSpan", core: 5)
            .And(Syntax(LanguageVersion.CSharp8));

    public static readonly Capability AlternateLookups =
        Api("System.Collections.Generic.Dictionary`2", "GetAlternateLookup", core: 9)
            .And(Syntax((LanguageVersion)1300));

    public static readonly Capability CombinedHashes = Api("System.HashCode", "Combine", core: 2.1, standard: 2.1);

    /// <summary>A runtime that, unlike older ones, never compares the <c>float</c> fields of structs as bits.</summary>
    public static readonly Capability FloatFieldEquality = Api("System.Half", null, core: 5);
}
