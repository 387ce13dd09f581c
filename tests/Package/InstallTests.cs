using System.IO.Compression;
using System.Text;

namespace Headroom.Package.Tests;

public sealed class InstallTests(Feed feed) : IClassFixture<Feed>
{
    private const string Strict = "<TreatWarningsAsErrors>true</TreatWarningsAsErrors>";

    private const string Lookup = """
        using System.Collections.Generic;
        using System.Linq;

        class Größe
        {
            public int Price(Dictionary<string, int> prices, string item)
            {
                if (prices.ContainsKey(item)) // é
                {
                    return prices[item];
                }

                return prices.Values.OrderBy(x => x).First();
            }
        }
        """;

    [Fact]
    public void Package_is_a_development_dependency_with_a_readme_and_no_library()
    {
        using var package = ZipFile.OpenRead(feed.Package);
        string manifest = new StreamReader(package.GetEntry("Headroom.Analyzers.nuspec")!.Open()).ReadToEnd();
        Assert.Contains("<developmentDependency>true</developmentDependency>", manifest);
        Assert.Contains("<readme>README.md</readme>", manifest);
        Assert.DoesNotContain("<dependency ", manifest);
        Assert.Equal(
            [
                "analyzers/dotnet/cs/Headroom.Analyzers.dll",
                "analyzers/dotnet/cs/Headroom.CodeFixes.dll",
                "build/Headroom.Tasks.dll",
            ],
            package.Entries.Select(entry => entry.FullName).Where(name => name.EndsWith(".dll")).Order());
    }

    [Fact]
    public void Plain_format_clears_every_warning_and_keeps_the_output() => AssertFixesSample(feed.Sample());

    [Sdk8Fact]
    public void Sdk_8_loads_reports_and_fixes()
    {
        var project = feed.Sample("net8.0") with { Host = Sdk8FactAttribute.Host };
        project.Write("global.json", """{ "sdk": { "version": "8.0.100", "rollForward": "latestFeature" } }""");
        Assert.StartsWith("8.", project.Dotnet("--version").Succeeded());
        AssertFixesSample(project);
    }

    [Theory]
    [InlineData("net10.0;netstandard2.0")]
    [InlineData("netstandard2.0;net10.0")]
    public void Fixes_suit_every_target(string frameworks)
    {
        var project = feed.Project($"<TargetFrameworks>{frameworks}</TargetFrameworks>{Strict}");
        project.Write("Shared.cs", Lookup);
        project.Write("Split.cs", """
            using System.Linq;

            public static class Split
            {
            #if NET
                public static object Sort(int[] items) => items.OrderBy(recent => recent);
            #else
                public static object Sort(int[] items) => items.OrderBy(old => old);
            #endif
            }
            """);

        project.Dotnet("format").Succeeded();

        Assert.DoesNotContain("warning", project.Build().Succeeded());
        Assert.Contains("TryGetValue", project.Read("Shared.cs"));
        Assert.Contains("OrderBy(x => x)", project.Read("Shared.cs"));
        Assert.Contains("items.Order();", project.Read("Split.cs"));
        Assert.Contains("OrderBy(old => old)", project.Read("Split.cs"));
    }

    [Fact]
    public void Files_of_a_CSharp_7_3_project_come_back_in_the_form_that_they_had()
    {
        static byte[] Bytes(Encoding encoding, string text) => [.. encoding.GetPreamble(), .. encoding.GetBytes(text)];
        var plain = new UTF8Encoding(false);
        Func<string, byte[]>[] forms =
        [
            text => Bytes(plain, text),
            text => Bytes(plain, text + "\n"),
            text => Bytes(plain, text.Replace("\n", "\r\n")),
            text => Bytes(plain, text.Replace("{\n", "{\r\n")),
            text => Bytes(plain, text.Replace("    ", "\t")),
            text => Bytes(Encoding.UTF8, text),
            text => Bytes(Encoding.Unicode, text.Replace("\n", "\r\n")),
            text => Bytes(Encoding.BigEndianUnicode, text),
        ];
        var project = feed.Project(
            $"<TargetFramework>netstandard2.0</TargetFramework><LangVersion>7.3</LangVersion>{Strict}");
        for (int i = 0; i < forms.Length; i++)
        {
            File.WriteAllBytes(project[$"größe {i}.cs"], forms[i](Lookup.Replace("Größe", $"Größe{i}")));
        }

        project.Dotnet("format", "analyzers").Succeeded();

        string first = project.Read("größe 0.cs");
        Assert.Contains("sealed class", first);
        Assert.Contains("TryGetValue", first);
        Assert.All(forms.Index(), form => Assert.Equal(
            form.Item(first.Replace("Größe0", $"Größe{form.Index}")),
            File.ReadAllBytes(project[$"größe {form.Index}.cs"])));
        Assert.DoesNotContain("warning", project.Build().Succeeded());
    }

    private static void AssertFixesSample(Scratch project)
    {
        string warnings = project.Build().Succeeded();
        string[] rules = ["HR1001", "HR1004", "HR2001", "HR3001", "HR4003"];
        Assert.All(rules, rule => Assert.Contains($"warning {rule}", warnings));
        string output = project.RunProgram();

        project.Dotnet("format", "--no-restore").Succeeded();

        Assert.DoesNotContain("warning", project.Build().Succeeded());
        Assert.Equal(output, project.RunProgram());
        Assert.Contains("restock();\n            return prices[item];", project.Read("Shop.cs"));
        Assert.Empty(Directory.GetFiles(project["bin"], "Headroom*", SearchOption.AllDirectories));
        project.Dotnet("format", "--no-restore", "--verify-no-changes").Succeeded();
    }
}
