namespace Headroom.Package.Tests;

/// <summary>A test that needs SDK 8: beside the current one, or as <c>HEADROOM_DOTNET8</c> names it.</summary>
public sealed class Sdk8FactAttribute : FactAttribute
{
    public Sdk8FactAttribute()
    {
        if (!Shell.Run(Shell.Repository, Host, "--list-sdks").Output.Split('\n').Any(line => line.StartsWith("8.")))
        {
            Skip = "SDK 8 is not installed. Set HEADROOM_DOTNET8 to its dotnet command.";
        }
    }

    public static string Host =>
        Environment.GetEnvironmentVariable("HEADROOM_DOTNET8") is { Length: > 0 } host ? host : "dotnet";
}
