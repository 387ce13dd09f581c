using System.Text.Json.Nodes;
using System.Text.RegularExpressions;

namespace Headroom.Tool.Workspace;

/// <summary>The <c>dotnet</c> commands, run in a project's folder so that its <c>global.json</c> applies.</summary>
/// <param name="properties">The MSBuild properties that every command gets.</param>
internal sealed partial class Sdk(IReadOnlyDictionary<string, string> properties)
{
    /// <summary>Removes what <c>dotnet run</c> sets, which would force its own SDK on every project.</summary>
    public static void ForgetInheritedSdk()
    {
        Environment.SetEnvironmentVariable("MSBuildExtensionsPath", null);
        Environment.SetEnvironmentVariable("MSBuildSDKsPath", null);
        Environment.SetEnvironmentVariable("MSBUILD_EXE_PATH", null);
    }

    /// <summary>Makes a path one value for MSBuild, whatever characters it has.</summary>
    public static string Escape(string value) => Special().Replace(value, sign => $"%{(int)sign.ValueSpan[0]:X2}");

    /// <param name="verb"><c>restore</c> or <c>build</c>.</param>
    /// <exception cref="UserException">With the first error, if the command fails.</exception>
    public Task RunAsync(string verb, string file, CancellationToken cancellation, params string[] options) =>
        OutputAsync(verb, file, options, cancellation);

    /// <summary>The values of two or more properties of a project. It builds nothing.</summary>
    public async Task<JsonNode> EvaluateAsync(
        string file, string[] names, string[] options, CancellationToken cancellation)
    {
        string[] query = [.. options, "--no-restore", $"-getProperty:{string.Join(',', names)}"];
        string output = await OutputAsync("build", file, query, cancellation);
        return JsonNode.Parse(output[output.IndexOf('{')..])!["Properties"]!;
    }

    private async Task<string> OutputAsync(string verb, string file, string[] options, CancellationToken cancellation)
    {
        string[] command =
        [
            "dotnet", verb, file, "--disable-build-servers", "--verbosity", "quiet", .. options,
            .. properties.Select(property => $"-p:{property.Key}={property.Value}"),
        ];
        var launch = new Launch(Path.GetDirectoryName(file)!, command);
        launch.Variables["DOTNET_CLI_UI_LANGUAGE"] = "en";
        var result = await ChildProcess.RunGuardedAsync(launch, cancellation);
        return result.Succeeded
            ? result.Output
            : throw new UserException(
                $"{Path.GetFileName(file)} does not {verb}: {Cause($"{result.Output}\n{result.Errors}")}");
    }

    private static string Cause(string output)
    {
        if (MissingSdk().Match(output) is { Success: true } sdk)
        {
            return $"{sdk.Groups["file"]} asks for .NET SDK {sdk.Groups["version"]}, which is not installed.";
        }

        string[] lines = output.Split('\n', StringSplitOptions.TrimEntries | StringSplitOptions.RemoveEmptyEntries);
        return ProjectSuffix().Replace(lines.FirstOrDefault(Error().IsMatch) ?? string.Join(' ', lines.Take(3)), "");
    }

    [GeneratedRegex(@"Requested SDK version: (?<version>\S+)\s+global\.json file: (?<file>[^\r\n]+)")]
    private static partial Regex MissingSdk();

    [GeneratedRegex(@"\berror( \w+)? ?:")]
    private static partial Regex Error();

    [GeneratedRegex(@" \[[^\]]*\]$")]
    private static partial Regex ProjectSuffix();

    [GeneratedRegex("[%;,$@'\"]")]
    private static partial Regex Special();
}
