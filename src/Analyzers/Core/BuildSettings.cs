namespace Headroom.Analyzers.Core;

/// <summary>The settings of a project that a fix may rely on, and that may differ between its builds.</summary>
[Flags]
internal enum BuildSettings
{
    None = 0,

    /// <summary><c>CheckForOverflowUnderflow</c>.</summary>
    Overflow = 1,

    /// <summary><c>AllowUnsafeBlocks</c>.</summary>
    Unsafe = 2,

    Nullable = 4,

    /// <summary>The global usings, from items or from files.</summary>
    Usings = 8,

    /// <summary>The package references, which can add APIs to an old target.</summary>
    Packages = 16,

    /// <summary>What symbols such as <c>NETSTANDARD</c> mean, which a project may define for itself.</summary>
    FrameworkSymbols = 32,
}
