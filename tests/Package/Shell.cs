using System.Diagnostics;
using System.Reflection;

namespace Headroom.Package.Tests;

public static class Shell
{
    public static string Repository => Folder("Repository");

    public static string GlobalPackages => Folder("Packages");

    public static Result Run(string folder, string program, params string[] arguments)
    {
        using var process = Start(folder, program, arguments);
        return Finish(process);
    }

    /// <summary>Starts a command as a user's shell would, without what the test host inherited from MSBuild.</summary>
    public static Process Start(string folder, string program, params string[] arguments)
    {
        var start = new ProcessStartInfo(program, arguments)
        {
            WorkingDirectory = folder,
            RedirectStandardOutput = true,
            RedirectStandardError = true,
        };
        foreach (string name in start.Environment.Keys.Where(IsInherited).ToList())
        {
            start.Environment.Remove(name);
        }

        start.Environment["MSBUILDDISABLENODEREUSE"] = "1";
        start.Environment["DOTNET_CLI_UI_LANGUAGE"] = "en";
        return Process.Start(start)!;
    }

    public static Result Finish(Process process)
    {
        var errors = process.StandardError.ReadToEndAsync();
        string output = process.StandardOutput.ReadToEnd();
        process.WaitForExit();
        return new(process.ExitCode, output, errors.Result);
    }

    private static bool IsInherited(string name) =>
        name.TrimStart('_').StartsWith("MSBuild", StringComparison.OrdinalIgnoreCase) || name == "DOTNET_HOST_PATH";

    private static string Folder(string key) => Path.GetFullPath(
        typeof(Shell).Assembly.GetCustomAttributes<AssemblyMetadataAttribute>().Single(item => item.Key == key).Value!);
}
