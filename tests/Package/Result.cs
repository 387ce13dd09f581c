namespace Headroom.Package.Tests;

public sealed record Result(int ExitCode, string Output, string Errors)
{
    /// <summary>The standard output of a command that must have succeeded.</summary>
    public string Succeeded()
    {
        Assert.True(ExitCode == 0, Output + Errors);
        return Output;
    }

    /// <summary>All that a command printed, which must have failed.</summary>
    public string Failed()
    {
        Assert.True(ExitCode != 0, Output + Errors);
        return Output + Errors;
    }
}
