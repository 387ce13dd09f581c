using System.Diagnostics;
using System.Text;
using Headroom.Tool.Commands;

namespace Headroom.Package.Tests.Tool;

/// <summary>Runs the <c>headroom</c> command in a scratch folder.</summary>
internal static class Tools
{
    public const string Net10 = "<TargetFramework>net10.0</TargetFramework>";

    public static string Assembly => typeof(Cli).Assembly.Location;

    /// <summary>In this process, which spares starting the compiler each time.</summary>
    public static async Task<Result> HeadroomAsync(this Scratch folder, params string[] arguments)
    {
        var (output, errors) = (new MemoryStream(), new StringWriter());
        int exitCode = await Cli.RunAsync(arguments, new Terminal(folder.Folder, output, errors), null, default);
        return new(exitCode, Encoding.UTF8.GetString(output.ToArray()), errors.ToString());
    }

    /// <summary>Tests that run in the background ignore Ctrl-C and hang-ups, and a child would inherit that.</summary>
    public static Process StartHeadroom(this Scratch folder, params string[] arguments) => OperatingSystem.IsLinux()
        ? Shell.Start(folder.Folder, "env", ["--default-signal=INT,HUP", "dotnet", Assembly, .. arguments])
        : Shell.Start(folder.Folder, "dotnet", [Assembly, .. arguments]);

    /// <summary>The one line of a run that must have failed. A slow run also prints its progress.</summary>
    public static string Problem(this Result result)
    {
        Assert.Equal((1, ""), (result.ExitCode, result.Output));
        string[] lines = result.Errors.TrimEnd().Split(Environment.NewLine);
        return Assert.Single(lines, line => line is not [_, _, ':', _, _, ' ', ..]);
    }

    /// <summary>A file with one proven warning, HR1001.</summary>
    public static string Lookup(string name) => $$"""
        using System.Collections.Generic;

        public static class {{name}}
        {
            // Größe
            public static int Find(Dictionary<int, int> map) => map.ContainsKey(1) ? map[1] : 0;
        }
        """;
}
