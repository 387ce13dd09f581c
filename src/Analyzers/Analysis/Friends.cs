namespace Headroom.Analyzers.Analysis;

internal static class Friends
{
    /// <summary>The names, without keys, of the assemblies that may see this one's internals.</summary>
    public static IEnumerable<string> Of(IAssemblySymbol assembly) =>
        assembly.GetAttributes()
            .Where(attribute => attribute.AttributeClass.Is("System.Runtime.CompilerServices.InternalsVisibleToAttribute"))
            .Select(attribute => (attribute.ConstructorArguments.FirstOrDefault().Value as string ?? "").Split(',')[0].Trim());
}
