using System.Diagnostics;
using System.Text.RegularExpressions;

namespace Headroom.Try;

/// <summary>Runs the <c>dotnet</c> command.</summary>
internal static partial class Dotnet
{
    /// <summary>Runs in the folder of <paramref name="file"/>, so that its <c>global.json</c> picks the SDK.</summary>
    /// <exception cref="TryException">With <paramref name="failure"/> and the first errors, if the command fails.</exception>
    public static void Run(string file, string[] arguments, string failure, Dictionary<string, string?> environment, CancellationToken cancellation)
    {
        var start = new ProcessStartInfo("dotnet", arguments) { WorkingDirectory = Path.GetDirectoryName(file), RedirectStandardOutput = true, RedirectStandardError = true };

        // dotnet run points these at its own SDK. A build node that outlived the command would keep its output open.
        start.Environment.Remove("MSBuildExtensionsPath");
        start.Environment.Remove("MSBuildSDKsPath");
        start.Environment["MSBUILDDISABLENODEREUSE"] = "1";
        foreach (var (name, value) in environment)
        {
            start.Environment[name] = value;
        }

        using var process = Process.Start(start)!;
        using var stop = cancellation.Register(static state => ((Process)state!).Kill(entireProcessTree: true), process);
        var errors = process.StandardError.ReadToEndAsync(CancellationToken.None);
        string[] lines = (process.StandardOutput.ReadToEnd() + errors.Result).Split('\n', StringSplitOptions.TrimEntries | StringSplitOptions.RemoveEmptyEntries);
        process.WaitForExit();
        cancellation.ThrowIfCancellationRequested();
        if (process.ExitCode != 0)
        {
            var telling = lines.Any(Error().IsMatch) ? lines.Where(line => Error().IsMatch(line)).Select(line => Project().Replace(line, "")).Distinct().Take(10) : lines.Take(20);
            throw new TryException($"{failure}\n  {string.Join("\n  ", telling)}");
        }
    }

    [GeneratedRegex(@"\berror\b[^:]*:")]
    private static partial Regex Error();

    [GeneratedRegex(@" \[[^\]]*\]$")]
    private static partial Regex Project();
}
