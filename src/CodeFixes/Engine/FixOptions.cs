namespace Headroom.CodeFixes.Engine;

/// <summary>What a <see cref="FixSession"/> looks at.</summary>
public sealed class FixOptions
{
    /// <summary>The ids of the rules to run, or null for all.</summary>
    public IReadOnlyCollection<string>? Rules { get; set; }

    /// <summary>Picks the files to search, or null for all. A fix may still have to edit another file.</summary>
    public Func<Document, bool>? IncludesFile { get; set; }

    public IProgress<FixProgress>? Progress { get; set; }

    /// <summary>The diagnostics of projects that the caller has compiled, which spares doing that again.</summary>
    public IReadOnlyDictionary<Project, ImmutableArray<Diagnostic>> KnownDiagnostics { get; set; } =
        ImmutableDictionary<Project, ImmutableArray<Diagnostic>>.Empty;
}

/// <summary>How many of a step's files are done. The last step to start is the one under way.</summary>
public readonly struct FixProgress(string step, int done, int total)
{
    public string Step => step;

    public int Done => done;

    public int Total => total;
}
