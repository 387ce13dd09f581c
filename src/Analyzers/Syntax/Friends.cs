namespace Headroom.Analyzers.Syntax;

internal static class Friends
{
    private const string Attribute = "System.Runtime.CompilerServices.InternalsVisibleToAttribute";

    /// <summary>The names, without keys, of the assemblies that may see this one's internals.</summary>
    public static IEnumerable<string> Of(IAssemblySymbol assembly) =>
        assembly.GetAttributes()
            .Where(attribute => attribute.AttributeClass.Is(Attribute))
            .Select(attribute => attribute.ConstructorArguments.FirstOrDefault().Value as string ?? "")
            .Select(name => name.Split(',')[0].Trim());
}
