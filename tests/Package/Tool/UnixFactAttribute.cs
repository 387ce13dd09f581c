namespace Headroom.Package.Tests.Tool;

/// <summary>A test of signals, file modes or symbolic links.</summary>
public sealed class UnixFactAttribute : FactAttribute
{
    public UnixFactAttribute() => Skip = OperatingSystem.IsWindows() ? "It needs Linux or macOS." : null;
}
