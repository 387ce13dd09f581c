using System.Diagnostics;
using System.Reflection;

namespace Headroom.Package.Tests;

public sealed record Result(int ExitCode, string Output)
{
    /// <summary>The output of a command that must have succeeded.</summary>
    public string Succeeded()
    {
        Assert.True(ExitCode == 0, Output);
        return Output;
    }

    public string Failed()
    {
        Assert.True(ExitCode != 0, Output);
        return Output;
    }
}

public static class Shell
{
    public static string Repository => Folder("Repository");

    public static string GlobalPackages => Folder("Packages");

    /// <summary>Runs a command as a user's shell would, without what the test host inherited from MSBuild.</summary>
    public static Result Run(string folder, string program, params string[] arguments)
    {
        var start = new ProcessStartInfo(program, arguments) { WorkingDirectory = folder, RedirectStandardOutput = true, RedirectStandardError = true };
        foreach (string name in start.Environment.Keys.Where(IsInherited).ToList())
        {
            start.Environment.Remove(name);
        }

        start.Environment["MSBUILDDISABLENODEREUSE"] = "1";
        start.Environment["DOTNET_CLI_UI_LANGUAGE"] = "en";
        using var process = Process.Start(start)!;
        var errors = process.StandardError.ReadToEndAsync();
        string output = process.StandardOutput.ReadToEnd() + errors.Result;
        process.WaitForExit();
        return new(process.ExitCode, output);
    }

    private static bool IsInherited(string name) => name.TrimStart('_').StartsWith("MSBuild", StringComparison.OrdinalIgnoreCase) || name == "DOTNET_HOST_PATH";

    private static string Folder(string key) =>
        Path.GetFullPath(typeof(Shell).Assembly.GetCustomAttributes<AssemblyMetadataAttribute>().Single(folder => folder.Key == key).Value!);
}
