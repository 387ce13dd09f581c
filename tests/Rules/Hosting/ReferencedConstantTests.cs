extern alias Tasks;

using Tasks::Headroom.Tasks;

namespace Headroom.Tests.Hosting;

/// <summary>The constants of a referenced project that the build task takes to differ between builds.</summary>
public sealed class ReferencedConstantTests : IDisposable
{
    private readonly string _folder = Directory.CreateTempSubdirectory("headroom-constants-").FullName;

    [Theory]
    [InlineData("const int Size = 1;|#if A|int count;|#endif|const int Limit = 2;", "")]
    [InlineData("#if A|const int Size = 1;|#else|const int Size = 2;|#endif|const int Limit = 2;", "Size")]
    [InlineData("#if A|#if B|#endif|const int Size = 1, Limit = 2;|#endif", "Size Limit")]
    [InlineData("const int Size =|#if A|1|#else|2|#endif|;|const int Limit = 2;", "Size")]
    [InlineData("const int Size|#if A|= 1;|#else|= 2;|#endif", "Size")]
    [InlineData("const int Limit = Size * 2;|#if A|const int Size = 1;|#endif", "Size Limit")]
    [InlineData("const string Limit = \";\" + Size;|#if A|const string Size = \"\";|#endif", "Size Limit")]
    [InlineData("enum Kind { // }|#if A|Size,|#endif|Limit }", "Size Limit")]
    [InlineData("// the const of a build|#if A|int count;|#endif|const int Size = 1;", "")]
    public void A_constant_under_a_condition_varies(string code, string names) =>
        Assert.Equal(names, Varying(code, items: ""));

    [Fact]
    public void So_does_one_in_a_file_that_only_some_builds_compile() => Assert.Equal(
        "Size", Varying("const int Size = 1;", """<Compile Remove="Code.cs" Condition="'$(OS)' == 'Unix'" />"""));

    public void Dispose() => Directory.Delete(_folder, recursive: true);

    /// <remarks>A <c>|</c> stands for a line break.</remarks>
    private string Varying(string code, string items)
    {
        string project = Path.Combine(_folder, "Library.csproj");
        File.WriteAllText(project, $"""<Project Sdk="Microsoft.NET.Sdk"><ItemGroup>{items}</ItemGroup></Project>""");
        File.WriteAllText(Path.Combine(_folder, "Code.cs"), code.Replace('|', '\n'));
        var names = ConstantDeclaration.Varying(new ProjectCache().Constants(project));
        return string.Join(" ", new[] { "Size", "Limit" }.Where(names.Contains));
    }
}
