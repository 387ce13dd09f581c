namespace Headroom.Package.Tests;

/// <summary>The real package in a temporary folder, and the scratch projects that use it. Each test class has its own, and so runs beside the others.</summary>
public sealed class Feed : IDisposable
{
    /// <summary>A version that no package cache holds.</summary>
    private const string Version = "0.0.1-test";

    private const string FileName = $"Headroom.Analyzers.{Version}.nupkg";

    /// <summary>Packed once, before any test starts, because <c>try.cs</c> uses the same Release build.</summary>
    private static readonly Lazy<byte[]> Packed = new(Pack);

    private readonly string _root = Directory.CreateTempSubdirectory("headroom-tests-").FullName;

    public Feed() => File.WriteAllBytes(Package, Packed.Value);

    public string Package => Path.Combine(_root, FileName);

    /// <summary>A project in a folder whose name has a space and a letter outside ASCII.</summary>
    public Scratch Project(string properties, bool referencesPackage = true, string more = "")
    {
        var project = new Scratch(Directory.CreateDirectory(Path.Combine(_root, $"prøject {Guid.NewGuid():N}")).FullName);
        project.Write("Scratch.csproj", $"""
            <Project Sdk="Microsoft.NET.Sdk">
              <PropertyGroup>
                {properties}
                <NuGetAudit>false</NuGetAudit>
                <UseAppHost>false</UseAppHost>
                <RestoreAdditionalProjectSources>{_root}</RestoreAdditionalProjectSources>
                <RestorePackagesPath>{_root}/packages</RestorePackagesPath>
                <RestoreAdditionalProjectFallbackFolders>{Shell.GlobalPackages}</RestoreAdditionalProjectFallbackFolders>
              </PropertyGroup>
              <ItemGroup Condition="{referencesPackage}">
                <PackageReference Include="Headroom.Analyzers" Version="{Version}" PrivateAssets="all" />
              </ItemGroup>
              {more}
            </Project>
            """);
        return project;
    }

    /// <summary>The program in <c>tests/Sample</c>, with warnings as errors.</summary>
    public Scratch Sample(string framework = "net10.0", bool referencesPackage = true, string more = "")
    {
        var project = Project(
            $"<OutputType>Exe</OutputType><TargetFramework>{framework}</TargetFramework><ImplicitUsings>enable</ImplicitUsings>"
                + "<Nullable>enable</Nullable><TreatWarningsAsErrors>true</TreatWarningsAsErrors>",
            referencesPackage,
            more);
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
            Directory.Delete(_root, recursive: true);
        }
    }

    private static byte[] Pack()
    {
        var folder = Directory.CreateTempSubdirectory("headroom-pack-");
        try
        {
            Shell.Run(Shell.Repository, "dotnet", "pack", "src/Package", "-c", "Release", "-o", folder.FullName, $"-p:PackageVersion={Version}").Succeeded();
            return File.ReadAllBytes(Path.Combine(folder.FullName, FileName));
        }
        finally
        {
            folder.Delete(recursive: true);
        }
    }
}
