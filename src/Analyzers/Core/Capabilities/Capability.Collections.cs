namespace Headroom.Analyzers.Core;

internal sealed partial class Capability
{
    public static readonly Capability OutVariablesAnywhere = Syntax(LanguageVersion.CSharp7_3);

    /// <summary><c>TryAdd</c> and <c>Remove(key, out value)</c>, which came together.</summary>
    public static readonly Capability TryAdd =
        Api("System.Collections.Generic.Dictionary`2", "TryAdd", core: 2.0, standard: 2.1);

    public static readonly Capability EntryReferences =
        Api("System.Runtime.InteropServices.CollectionsMarshal", "GetValueRefOrAddDefault", core: 6)
            .And(Syntax(LanguageVersion.CSharp7_3));
}
