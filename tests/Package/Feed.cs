namespace Headroom.Package.Tests;

/// <summary>
/// The real packages in a temporary folder, and the scratch projects that use them. Each test class has its own, and
/// so runs beside the others.
/// </summary>
public sealed class Feed : IDisposable
{
    /// <summary>A version that no package cache holds.</summary>
    public const string Version = "0.0.1-test";

    public const string RepositoryUrl = "https://example.org/headroom";

    /// <summary>Packed once for all classes, as both packages come from one Release build.</summary>
    private static readonly Lazy<Dictionary<string, byte[]>> Packed = new(Pack);

    private readonly Lazy<string> _source;

    public Feed() => _source = new(() =>
    {
        Directory.CreateDirectory(Path.Combine(Root, "feed"));
        foreach (var (name, bytes) in Packed.Value)
        {
            File.WriteAllBytes(Path.Combine(Root, "feed", name), bytes);
        }

        return Path.Combine(Root, "feed");
    });

    /// <summary>The folder that holds the packages.</summary>
    public string Source => _source.Value;

    public string Package => Path.Combine(Source, $"Headroom.Analyzers.{Version}.nupkg");

    private string Root { get; } = Directory.CreateTempSubdirectory("headroom-tests-").FullName;

    /// <summary>An empty folder whose name has a space and a letter outside ASCII.</summary>
    public Scratch Folder() =>
        new(Directory.CreateDirectory(Path.Combine(Root, $"prøject {Guid.NewGuid():N}")).FullName);

    public Scratch Project(string properties, bool referencesPackage = true, string more = "")
    {
        var project = Folder();
        project.Write("Scratch.csproj", ProjectFile(properties, referencesPackage, more));
        return project;
    }

    public string ProjectFile(string properties, bool referencesPackage = true, string more = "") => $"""
        <Project Sdk="Microsoft.NET.Sdk">
          <PropertyGroup>
            {properties}
            <NuGetAudit>false</NuGetAudit>
            <UseAppHost>false</UseAppHost>
            <RestoreAdditionalProjectSources>{(referencesPackage ? Source : "")}</RestoreAdditionalProjectSources>
            <RestorePackagesPath>{Root}/packages</RestorePackagesPath>
            <RestoreAdditionalProjectFallbackFolders>{Shell.GlobalPackages}</RestoreAdditionalProjectFallbackFolders>
          </PropertyGroup>
          <ItemGroup Condition="{referencesPackage}">
            <PackageReference Include="Headroom.Analyzers" Version="{Version}" />
          </ItemGroup>
          {more}
        </Project>
        """;

    /// <summary>The program in <c>tests/Sample</c>, with warnings as errors.</summary>
    public Scratch Sample(string framework = "net10.0", bool referencesPackage = true)
    {
        string properties = $"""
            <OutputType>Exe</OutputType>
            <TargetFramework>{framework}</TargetFramework>
            <ImplicitUsings>enable</ImplicitUsings>
            <Nullable>enable</Nullable>
            <TreatWarningsAsErrors>true</TreatWarningsAsErrors>
            """;
        var project = Project(properties, referencesPackage);
        foreach (string file in Directory.GetFiles(Path.Combine(Shell.Repository, "tests", "Sample"), "*.cs"))
        {
            project.Write(Path.GetFileName(file), File.ReadAllText(file));
        }

        return project;
    }

    public void Dispose()
    {
        // On Windows the compiler server keeps the analyzers open.
        if (!OperatingSystem.IsWindows())
        {
            Directory.Delete(Root, recursive: true);
        }
    }

    private static Dictionary<string, byte[]> Pack()
    {
        var folder = Directory.CreateTempSubdirectory("headroom-pack-");
        try
        {
            string[] options =
            [
                "-c", "Release", "-o", folder.FullName, "-p:RunAnalyzers=false", $"-p:PackageVersion={Version}",
                $"-p:RepositoryUrl={RepositoryUrl}",
            ];
            Shell.Run(Shell.Repository, "dotnet", ["pack", "src/Package", .. options]).Succeeded();
            Shell.Run(Shell.Repository, "dotnet", ["pack", "src/Tool", .. options]).Succeeded();
            return folder.GetFiles("*.nupkg").ToDictionary(file => file.Name, file => File.ReadAllBytes(file.FullName));
        }
        finally
        {
            folder.Delete(recursive: true);
        }
    }
}
