using Microsoft.CodeAnalysis.CSharp;

namespace Headroom.Tests.Hosting;

public sealed class FixEngineTests
{
    [Fact]
    public async Task Leaves_suppressed_and_generated_sites()
    {
        string text = await FixAsync("HR1004", """
            public static object Plain(int[] items) => items.OrderBy(a => a);
            #pragma warning disable HR1004
            public static object Disabled(int[] items) => items.OrderBy(b => b);
            #pragma warning restore HR1004
            [System.Diagnostics.CodeAnalysis.SuppressMessage("Performance", "HR1004")]
            public static object Suppressed(int[] items) => items.OrderBy(c => c);
            [System.CodeDom.Compiler.GeneratedCode("tool", "1")]
            public static object Generated(int[] items) => items.OrderBy(d => d);
            """);
        Assert.Equal(["b => b", "c => c", "d => d"], new[] { "a => a", "b => b", "c => c", "d => d" }.Where(text.Contains));
    }

    [Fact]
    public async Task Fixes_the_members_of_a_broken_file_that_have_no_error()
    {
        string text = await FixAsync("HR1004", """
            public static object Good(int[] items) => items.OrderBy(a => a);
            public static object Bad() { int[] items; return items.OrderBy(b => b); }
            """);
        Assert.DoesNotContain("a => a", text);
        Assert.Contains("b => b", text);
    }

    [Fact]
    public async Task Drops_only_the_edit_that_breaks_another_target()
    {
        var solution = Workspaces.Load(new("class Needed { }\nclass Free { }\nclass Idle { }") { IsWholeFile = true, Frameworks = ["net10.0", "net8.0"] });
        var project = solution.Projects.Last();
        solution = project.AddDocument("Only.cs", "sealed class Sub : Needed { }", filePath: "/fixture/Only.cs").Project.Solution;
        Assert.Equal("class Needed { }\nsealed class Free { }\nsealed class Idle { }", (await (await Product.FixAllAsync(solution, "HR2001")).TextsAsync())[0]);
    }

    [Fact]
    public async Task Drops_an_edit_that_breaks_a_friend()
    {
        var library = Workspaces.Load(new("[assembly: System.Runtime.CompilerServices.InternalsVisibleTo(\"Friend\")]\nclass Needed { }\nclass Free { }")
        {
            IsWholeFile = true,
            Settings = ["dotnet_code_quality.HR2001.ignore_internalsvisibleto = true"],
        }).Projects.Single();
        var solution = library.Solution.AddProject("Friend", "Friend", library.Language)
            .WithCompilationOptions(library.CompilationOptions!).WithMetadataReferences(library.MetadataReferences).AddProjectReference(new(library.Id))
            .AddDocument("Friend.cs", "sealed class Sub : Needed { }", filePath: "/fixture/Friend.cs").Project.Solution;
        Assert.EndsWith("\nclass Needed { }\nsealed class Free { }", (await (await Product.FixAllAsync(solution, "HR2001")).TextsAsync())[0]);
    }

    [Fact]
    public async Task Removes_a_using_that_the_fix_leaves_unused_and_no_other()
    {
        const string Source = "using System.IO;\nusing System.Text;\n\npublic static class C\n{\n    public static string F(string a) => new StringBuilder().Append(a).Append(\"!\").ToString();\n}\n";
        Assert.StartsWith("using System.IO;\n\npublic", await FixAsync("HR3001", Source));
        Assert.StartsWith("public", await FixAsync("HR3001", Source.Replace("using System.IO;\n", "")));
    }

    [Fact]
    public Task Follows_the_language_version_of_the_oldest_target() =>
        Contract.CheckAsync("HR1001", new("public static int F(Dictionary<int, int> d) => d.ContainsKey(1) ? d[1] : 0;") { Frameworks = ["net10.0", "netstandard2.0"], Language = LanguageVersion.CSharp6 });

    [Fact]
    public async Task Stops_when_cancelled()
    {
        var solution = Workspaces.Load("public static object F(int[] items) => items.OrderBy(a => a);");
        var action = await Product.LightbulbAsync(solution, Assert.Single(await Product.AnalyzeAsync(solution, "HR1004")));
        await Assert.ThrowsAnyAsync<OperationCanceledException>(() => action!.GetOperationsAsync(new CancellationToken(canceled: true)));
    }

    private static async Task<string> FixAsync(string id, Fixture fixture) => (await (await Product.FixAllAsync(Workspaces.Load(fixture), id)).TextsAsync())[0];
}
