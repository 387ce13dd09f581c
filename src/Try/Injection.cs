namespace Headroom.Try;

/// <summary>Builds and formats a target with Headroom's analyzers added from outside.</summary>
internal sealed class Injection(string folder, Target target, bool includeGenerated, CancellationToken cancellation)
{
    private const string Hook = "CustomAfterMicrosoftCommonTargets";

    private string Logs => Path.Combine(folder, "logs");

    /// <summary>The source files of the last build.</summary>
    public IEnumerable<string> Sources => Directory.GetFiles(Logs, "*.sources").SelectMany(File.ReadLines).Distinct().Where(IsKept);

    /// <summary>Builds the analyzers and lays them out beside the build files. The compiler server tells versions apart by their folder.</summary>
    public void Prepare(string repository)
    {
        string project = Path.Combine(repository, "src", "CodeFixes", "Headroom.CodeFixes.csproj");
        Dotnet.Run(project, ["build", project, "-c", "Release"], "Headroom itself does not build.", [], cancellation);
        string[] files =
        [
            .. Directory.GetFiles(Path.Combine(repository, "src", "CodeFixes", "bin", "Release", "netstandard2.0"), "Headroom.*.dll"),
            .. Directory.GetFiles(Path.Combine(repository, "src", "Package", "build")),
            Path.Combine(repository, "src", "Try", "Inject.targets"),
        ];
        Directory.CreateDirectory(Logs);
        foreach (string file in files)
        {
            File.Copy(file, Path.Combine(folder, Path.GetFileName(file)));
        }

        File.WriteAllText(Path.Combine(folder, "Try.globalconfig"), includeGenerated ? "is_global = true\ngenerated_code = false\n" : "is_global = true\n");
    }

    public List<Finding> Build(string failure)
    {
        Array.ForEach(Directory.GetFiles(Logs), File.Delete);
        foreach (string file in target.Files)
        {
            Run(file, ["build", file, "--no-incremental"], $"{target.Relative(file)} {failure}");
        }

        return Sources.Any()
            ? [.. Directory.GetFiles(Logs, "*.sarif").SelectMany(Finding.Read).Distinct().Where(finding => finding.Path is null || IsKept(finding.Path))]
            : throw new TryException($"The build compiled no C# with Headroom added. A project that sets {Hook} itself needs a reference to the package instead.");
    }

    public void Format(IEnumerable<string> rules)
    {
        string[] generated = includeGenerated ? ["--include-generated"] : [];
        foreach (string file in target.Files)
        {
            Run(file, ["format", "analyzers", file, "--no-restore", "--severity", "info", .. generated, "--diagnostics", .. rules], "dotnet format failed.");
        }
    }

    /// <summary>False for what the build itself writes.</summary>
    private bool IsKept(string path) => !target.Relative(path).Split(Path.DirectorySeparatorChar).Contains("obj");

    private void Run(string file, string[] arguments, string failure) =>
        Dotnet.Run(
            file,
            arguments,
            failure,
            new()
            {
                [Hook] = Path.Combine(folder, "Inject.targets"),
                ["HeadroomTryChained"] = Environment.GetEnvironmentVariable(Hook),
                ["HeadroomTryProject"] = Target.IsProject(file) ? file : "",
            },
            cancellation);
}
