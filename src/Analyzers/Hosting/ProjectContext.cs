using System.Collections.Concurrent;
using System.Runtime.CompilerServices;

namespace Headroom.Analyzers.Hosting;

/// <summary>What all rules share about one compilation: its settings, its targets and facts that are worked out on demand.</summary>
internal sealed class ProjectContext
{
    private static readonly ConditionalWeakTable<Compilation, ConditionalWeakTable<AnalyzerOptions, ProjectContext>> Known = new();

    private readonly ConcurrentDictionary<Type, object> _shared = new();

    private ProjectContext(Compilation compilation, AnalyzerOptions options)
    {
        Compilation = compilation;
        Settings = new Settings(options.AnalyzerConfigOptionsProvider);
        Targets = new Targets(compilation, Settings);
    }

    public Compilation Compilation { get; }

    public Settings Settings { get; }

    public Targets Targets { get; }

    /// <inheritdoc cref="Analysis.Friends.Of"/>
    public string[] Friends => field ??= [.. Analysis.Friends.Of(Compilation.Assembly)];

    public static ProjectContext For(Compilation compilation, AnalyzerOptions options) =>
        Known.GetOrCreateValue(compilation).GetValue(options, _ => new ProjectContext(compilation, options));

    /// <summary>The compilation's one instance of <typeparamref name="T"/>, such as an index. It must be safe for concurrent use.</summary>
    public T Shared<T>(Func<ProjectContext, T> create)
        where T : class =>
        (T)(_shared.TryGetValue(typeof(T), out var known) ? known : _shared.GetOrAdd(typeof(T), create(this)));
}
