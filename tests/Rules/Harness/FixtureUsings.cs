namespace Headroom.Tests.Harness;

/// <summary>Makes fixtures that have other usings than the common ones.</summary>
public sealed class FixtureUsings(params string[] namespaces)
{
    /// <param name="source">Members of <c>Fixture</c>, or whole types if that class is among them.</param>
    public Fixture Around(string source)
    {
        string types = new Fixture(source).Text.Split("\n\n", count: 2)[1];
        return $"{string.Concat(namespaces.Select(name => $"using {name};\n"))}\n{types}";
    }
}
