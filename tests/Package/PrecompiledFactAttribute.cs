using System.Runtime.InteropServices;

namespace Headroom.Package.Tests;

/// <summary>A test that needs a machine for which the package has native code.</summary>
public sealed class PrecompiledFactAttribute : FactAttribute
{
    public PrecompiledFactAttribute() => Skip = RuntimeInformation.RuntimeIdentifier == "linux-x64" ? null : "The package is precompiled for linux-x64 only.";
}
