namespace Headroom.Analyzers.Core;

internal sealed partial class Capability
{
    public static readonly Capability CountBy = Api("System.Linq.Enumerable", "CountBy", core: 9);

    public static readonly Capability NullArgumentHelper = Api("System.ArgumentNullException", "ThrowIfNull", core: 6);

    /// <summary>The overloads for spans of <c>Encoding.GetString</c> and its kin, which came together.</summary>
    public static readonly Capability SpanReaders = Api("System.Convert", "TryToBase64Chars", core: 2.1, standard: 2.1)
        .And(Syntax(LanguageVersion.CSharp7_3));
}
