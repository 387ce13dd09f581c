using System.Reflection;

namespace Headroom.Tests.Harness;

/// <summary>Folders that the build records in the test assembly.</summary>
public static class Folders
{
    public static string Repository => Named("Repository");

    /// <summary>The reference assemblies of <c>net10.0</c>, <c>net8.0</c> or <c>netstandard2.0</c>.</summary>
    public static string References(string framework) => Named(framework);

    private static string Named(string key) =>
        Path.GetFullPath(typeof(Folders).Assembly.GetCustomAttributes<AssemblyMetadataAttribute>()
            .Single(folder => folder.Key == key).Value!);
}
