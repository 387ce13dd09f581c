namespace Headroom.Analyzers.Core;

internal sealed partial class Capability
{
    public static readonly Capability RowSpans =
        Api("System.Runtime.InteropServices.MemoryMarshal", "CreateSpan", core: 2.1, standard: 2.1)
            .And(Syntax(LanguageVersion.CSharp7_3));
}
