namespace Headroom.Package.Tests;

/// <summary>The package's build task in real builds. The rules' tests have the many forms of project files.</summary>
public sealed class OtherBuildsTests(Feed feed) : IClassFixture<Feed>
{
    private const string Sort = """
        using System.Linq;

        public static class NAME
        {
            public static object Sort(int[] items) => items.OrderBy(x => x);
        }
        """;

    [Fact]
    public void Only_code_that_the_project_owns_and_every_build_can_take_is_reported()
    {
        const string Generator = """
            <Target Name="Generate" BeforeTargets="CoreCompile">
              <Copy SourceFiles="Made.txt" DestinationFiles="$(IntermediateOutputPath)Made.cs" />
              <ItemGroup><Compile Include="$(IntermediateOutputPath)Made.cs" /></ItemGroup>
            </Target>
            <ItemGroup><Compile Remove="*.Windows.cs" Condition="'$(Flavour)' != 'Windows'" /></ItemGroup>
            """;
        const string Net10 = "<TargetFramework>net10.0</TargetFramework>";
        var folder = feed.Folder();
        folder.Write("C#/App.csproj", feed.ProjectFile(Net10, more: Generator));
        folder.Write("C#/Own.cs", Sort.Replace("NAME", "Own"));
        folder.Write("C#/Linked.cs", Sort.Replace("NAME", "Linked"));
        folder.Write("C#/Made.txt", Sort.Replace("NAME", "Made"));
        folder.Write("C#/Clock.cs", "class Clock { }");
        folder.Write("C#/Clock.Windows.cs", "sealed class WindowsClock : Clock { }");
        folder.Write("Old/Old.csproj", feed.ProjectFile(
            "<TargetFramework>netstandard20</TargetFramework>",
            referencesPackage: false,
            """<ItemGroup><Compile Include="../C#/Linked.cs" /></ItemGroup>"""));

        // This one gets the analyzers through its reference, but not their targets file.
        folder.Write("Down/Down.cs", Sort.Replace("NAME", "Down"));
        folder.Write("Down/Down.csproj", feed.ProjectFile(
            $"{Net10}<TreatWarningsAsErrors>true</TreatWarningsAsErrors>",
            referencesPackage: false,
            """<ItemGroup><ProjectReference Include="../C#/App.csproj" /></ItemGroup>"""));

        string output = folder.Build("Down", $"-p:RestoreAdditionalProjectSources={feed.Source}").Succeeded();

        string warning = Assert.Single(output.Split('\n').Where(line => line.Contains("warning HR")).Distinct());
        Assert.Matches(@"Own\.cs\(\d+,\d+\): warning HR1004", warning);
        Assert.Contains($"{Feed.RepositoryUrl}/blob/HEAD/docs/rules/HR1004.md", warning);
    }

    [Fact]
    public void A_constant_that_a_project_further_down_varies_proves_nothing()
    {
        const string Net10 = "<TargetFramework>net10.0</TargetFramework>";
        var folder = feed.Folder();
        folder.Write("Core/Core.csproj", feed.ProjectFile(Net10, referencesPackage: false));
        folder.Write("Core/Sizes.cs", """
            public static class Sizes
            {
                public const int Fixed = 64;
            #if DEBUG
                public const int Block = 64;
            #else
                public const int Block = 128;
            #endif
            }
            """);
        folder.Write("Middle/Middle.csproj", feed.ProjectFile(Net10, referencesPackage: false, Reference("Core")));
        folder.Write("App/App.csproj", feed.ProjectFile(Net10, more: Reference("Middle")));
        foreach (string size in new[] { "Fixed", "Block" })
        {
            folder.Write($"App/{size}.cs", $$"""
                public static class {{size}}
                {
                    public static int[] Make()
                    {
                        var items = new int[64];
                        for (int i = 0; i < Sizes.{{size}}; i++) items[i] = 1;
                        return items;
                    }
                }
                """);
        }

        var warnings = folder.Build("App").Succeeded().Split('\n').Where(line => line.Contains("warning HR"));
        Assert.Matches(@"Fixed\.cs\(\d+,\d+\): warning HR4005", Assert.Single(warnings.Distinct()));

        static string Reference(string name) =>
            $"""<ItemGroup><ProjectReference Include="../{name}/{name}.csproj" /></ItemGroup>""";
    }
}
