namespace Headroom.Analyzers.Core;

internal sealed partial class Capability
{
    /// <summary>Spans that sort and search as a list does, ranges, and <c>stackalloc</c> as an argument.</summary>
    public static readonly Capability SpansForLists =
        Api("System.MemoryExtensions", "Sort", core: 5).And(Syntax(LanguageVersion.CSharp8));

    /// <summary><c>InlineArray2&lt;T&gt;</c> to <c>InlineArray16&lt;T&gt;</c>.</summary>
    public static readonly Capability InlineArrayTypes =
        Api("System.Runtime.CompilerServices.InlineArray16`1", null, core: 10).And(Syntax(LanguageVersion.CSharp12));

    public static readonly Capability GenericGetValues =
        Api("System.Enum", "GetValues", core: 5, overload: method => method.Arity == 1);
}
