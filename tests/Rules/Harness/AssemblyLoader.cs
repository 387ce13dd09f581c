using System.Reflection;
using Microsoft.CodeAnalysis;

namespace Headroom.Tests.Harness;

/// <summary>Loads the SDK's own analyzers and generators into this process.</summary>
public sealed class AssemblyLoader(bool apart = false) : IAnalyzerAssemblyLoader
{
    public void AddDependencyLocation(string fullPath)
    {
    }

    /// <summary>Two versions of one assembly must be kept apart, but then cannot see their neighbours.</summary>
    public Assembly LoadFromPath(string fullPath) => apart ? Assembly.LoadFile(fullPath) : Assembly.LoadFrom(fullPath);
}
