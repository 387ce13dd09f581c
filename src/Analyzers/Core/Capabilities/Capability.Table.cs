namespace Headroom.Analyzers.Core;

// What rewrites need. A rule family adds its own entries in a part of this class beside this one.
// Static fields of different parts start in no fixed order, so a part uses only the entries that it declares.
internal sealed partial class Capability
{
    public static readonly Capability CSharp7 = Syntax(LanguageVersion.CSharp7);
    public static readonly Capability CSharp8 = Syntax(LanguageVersion.CSharp8);
    public static readonly Capability CSharp9 = Syntax(LanguageVersion.CSharp9);
    public static readonly Capability CSharp10 = Syntax(LanguageVersion.CSharp10);
    public static readonly Capability CSharp11 = Syntax(LanguageVersion.CSharp11);
    public static readonly Capability CSharp12 = Syntax(LanguageVersion.CSharp12);

    /// <summary>C# 13, which Roslyn 4.8 has no name for. It allows spans in async methods and iterators.</summary>
    public static readonly Capability CSharp13 = Syntax((LanguageVersion)1300);

    public static readonly Capability Spans =
        Api("System.MemoryExtensions", "AsSpan", core: 2.1, standard: 2.1).And(Syntax(LanguageVersion.CSharp7_3));
}
